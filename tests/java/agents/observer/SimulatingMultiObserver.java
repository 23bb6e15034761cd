package observer;

import core.game.StateObservationMulti;
import java.util.Arrays;
import java.util.Random;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;
import tracks.multiPlayer.tools.heuristics.SimpleStateHeuristic;
import tracks.multiPlayer.tools.heuristics.WinScoreHeuristic;

/** Also reports on simulated states of a game for two. */
public class SimulatingMultiObserver extends MultiObserver {
    public SimulatingMultiObserver(StateObservationMulti state, ElapsedCpuTimer timer, int playerID) {
        super(state, timer, playerID);
    }

    @Override
    int lastTick() {
        return 25;
    }

    @Override
    void observe(String call, StateObservationMulti state) {
        if (!call.matches("\\d+") || state.getGameTick() % 12 != 0) {
            return;
        }
        Random random = new Random(state.getGameTick() + seat);
        StateObservationMulti parent = seededCopy(state, random);
        advance(parent, 5, random);
        StateObservationMulti child = seededCopy(parent, random);
        for (int step = 0; step < 3; step++) {
            advance(child, 2, random);
            advance(parent, 2, random);
            readAll(child);
        }
        readAll(parent);
        report.print(call + " copies-" + seat);

        StateObservationMulti ending = seededCopy(state, random);
        for (int step = 0; step < 6; step++) {
            advance(ending, 20, random);
            report.line("heuristics").numbers(
                    new WinScoreHeuristic(ending).evaluateState(ending, seat),
                    new SimpleStateHeuristic(ending).evaluateState(ending, seat));
        }
        readAll(ending.copy());
        report.print(call + " ending-" + seat);
    }

    private static StateObservationMulti seededCopy(StateObservationMulti state, Random random) {
        StateObservationMulti copy = state.copy();
        copy.setNewSeed(random.nextInt());
        return copy;
    }

    private static void advance(StateObservationMulti state, int ticks, Random random) {
        ACTIONS[] moves = new ACTIONS[state.getNoPlayers()];
        Arrays.fill(moves, ACTIONS.ACTION_NIL);
        for (int tick = 0; tick < ticks; tick++) {
            for (int player = 0; player < moves.length; player++) {
                moves[player] = Observer.wander(state.getAvailableActions(player), moves[player], random);
            }
            state.advance(moves);
        }
    }
}
