package observer;

import core.game.Event;
import core.game.Observation;
import core.game.StateObservation;
import java.util.ArrayList;
import java.util.Random;
import java.util.TreeSet;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** Also reports on simulated states. What GVGAI tells depends on what was read before, so the order varies. */
public class SimulatingObserver extends Observer {
    public SimulatingObserver(StateObservation state, ElapsedCpuTimer timer) {
        super(state, timer);
    }

    @Override
    int lastTick() {
        return 36;
    }

    @Override
    void observe(String call, StateObservation state) {
        super.observe(call, state);
        if (call.matches("\\d+") && state.getGameTick() % 12 != 0) {
            return;
        }
        Random random = new Random(state.getGameTick());
        readGridFirst(seededCopy(state, random), random);
        report.print(call + " grid-first");
        readListsFirst(seededCopy(state, random), random);
        report.print(call + " lists-first");
        readOnlyAtTheEnd(seededCopy(state, random), random);
        report.print(call + " unread");
        holdAcrossAdvances(seededCopy(state, random), random);
        report.print(call + " held");
        copyCopies(seededCopy(state, random), random);
        report.print(call + " copies");
        returnAfterOthers(seededCopy(state, random), random);
        report.print(call + " revisited");
        standStill(seededCopy(state, random));
        report.print(call + " still");
        playToTheEnd(seededCopy(state, random), random);
        report.print(call + " ending");
        useHelpers(seededCopy(state, random), random);
        report.print(call + " helpers");

        // The given state is the agent's own, and advancing it leaves the real game alone.
        state.setNewSeed(random.nextInt());
        advance(state, 2, random);
        report.all(state);
        report.print(call + " given");
    }

    private void readGridFirst(StateObservation state, Random random) {
        for (int step = 0; step < 4; step++) {
            advance(state, 1, random);
            report.all(state);
        }
    }

    private void readListsFirst(StateObservation state, Random random) {
        for (int step = 0; step < 3; step++) {
            report.lists(state, new Vector2d(random.nextInt(300), random.nextInt(300)));
            advance(state, 1 + step, random);
        }
        report.grid(state.getObservationGrid());
        report.lists(state, null);
    }

    private void readOnlyAtTheEnd(StateObservation state, Random random) {
        advance(state, 12, random);
        report.all(state);
    }

    private void holdAcrossAdvances(StateObservation state, Random random) {
        Vector2d position = state.getAvatarPosition();
        ArrayList<Observation>[] npcs = state.getNPCPositions(position);
        ArrayList<Observation>[] movables = state.getMovablePositions();
        ArrayList<Observation>[][] grid = state.getObservationGrid();
        TreeSet<Event> events = state.getEventsHistory();
        for (int step = 0; step < 2; step++) {
            advance(state, 3, random);
            report.line("held").vector(position).numbers(events.size());
            report.list("held npc", npcs);
            report.list("held movable", movables);
            report.grid(grid);
        }
    }

    private void copyCopies(StateObservation parent, Random random) {
        advance(parent, 5, random);
        StateObservation child = seededCopy(parent, random);
        advance(parent, 2, random);
        report.all(child);
        advance(child, 3, random);
        report.all(seededCopy(child, random));
        report.all(parent);
    }

    private void returnAfterOthers(StateObservation state, Random random) {
        advance(state, 2, random);
        report.grid(state.getObservationGrid());
        for (int other = 0; other < 130; other++) {
            state.copy().getPortalsPositions();
        }
        advance(state, 2, random);
        report.all(state);
    }

    private void standStill(StateObservation state) {
        for (ACTIONS action : new ACTIONS[] {ACTIONS.ACTION_NIL, ACTIONS.ACTION_ESCAPE}) {
            state.advance(action);
            report.facts(state);
            report.lists(state);
        }
    }

    private void playToTheEnd(StateObservation state, Random random) {
        advance(state, 120, random);
        report.all(state);
        state.advance(ACTIONS.ACTION_NIL);
        report.facts(state);
        report.all(state.copy());
    }

    private void useHelpers(StateObservation state, Random random) {
        for (int step = 0; step < 5; step++) {
            Helpers.rate(state, report);
            advance(state, 10, random);
        }
        Helpers.tryAll(random, report);
    }

    private static StateObservation seededCopy(StateObservation state, Random random) {
        StateObservation copy = state.copy();
        copy.setNewSeed(random.nextInt());
        return copy;
    }

    private static void advance(StateObservation state, int ticks, Random random) {
        ACTIONS move = ACTIONS.ACTION_NIL;
        for (int tick = 0; tick < ticks; tick++) {
            move = wander(state.getAvailableActions(true), move, random);
            state.advance(move);
        }
    }
}
