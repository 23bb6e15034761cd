package probed;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Its explain() draws on its generator, and fails from the third tick. */
public class Explaining extends AbstractPlayer {
    final Random random = new Random();
    StateObservation latest;
    int asked;

    public Explaining(StateObservation state, ElapsedCpuTimer timer) {}

    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        latest = state;
        return state.getAvailableActions().get(random.nextInt(4));
    }

    public Map<?, ? extends Number> explain() {
        random.nextInt();
        latest.advance(Types.ACTIONS.ACTION_NIL);
        Map<Object, Number> figures = new HashMap<>();
        figures.put(Types.ACTIONS.ACTION_RIGHT, 0.5);
        figures.put(Types.ACTIONS.ACTION_UP, -1);
        figures.put("asked", ++asked);
        figures.put(latest.getGameTick() > 2 ? new int[0] : latest.getAvatarPosition(), 7);
        return figures;
    }
}
