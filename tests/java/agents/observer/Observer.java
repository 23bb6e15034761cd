package observer;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.List;
import java.util.Random;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** Reports all that it is told of the real game. It moves at random, never simulates, and gives up in the end. */
public class Observer extends AbstractPlayer {
    final Report report = new Report();

    private final Random moves = new Random(1);
    private ACTIONS move = ACTIONS.ACTION_NIL;

    public Observer(StateObservation state, ElapsedCpuTimer timer) {
        observe("constructor", state);
    }

    @Override
    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        int tick = state.getGameTick();
        move = wander(state.getAvailableActions(true), move, moves);
        observe(Integer.toString(tick), state);
        if (tick == lastTick()) {
            return ACTIONS.ACTION_ESCAPE;
        }
        // USE, which not every avatar has, and null both stand for NIL where they cannot be played.
        return tick % 17 == 5 ? ACTIONS.ACTION_USE : tick % 17 == 11 ? null : move;
    }

    @Override
    public void result(StateObservation state, ElapsedCpuTimer timer) {
        observe("result", state);
    }

    int lastTick() {
        return 150;
    }

    void observe(String call, StateObservation state) {
        report.line("player").numbers(getPlayerID()).word(getLastAction());
        report.all(state);
        report.print(call + " real");
    }

    /** Often the same move again, to get away from the start. */
    static ACTIONS wander(List<ACTIONS> actions, ACTIONS last, Random random) {
        if (actions.isEmpty()) {
            return ACTIONS.ACTION_NIL;
        }
        return random.nextBoolean() && actions.contains(last) ? last : actions.get(random.nextInt(actions.size()));
    }
}
