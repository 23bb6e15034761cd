package hoarder;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.List;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Keeps all that it makes for as long as it has time. */
public class Agent extends AbstractPlayer {
    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    @Override
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        List<long[]> kept = new ArrayList<>();
        while (timer.remainingTimeMillis() > 5) {
            kept.add(new long[10_000]);
        }
        return kept.isEmpty() ? Types.ACTIONS.ACTION_NIL : Types.ACTIONS.ACTION_UP;
    }
}
