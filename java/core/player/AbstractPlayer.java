package core.player;

import core.game.StateObservationMulti;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** The base class of an agent for one-player games. Its constructor takes the same two arguments as act. */
public abstract class AbstractPlayer extends Player {
    /** The game loop never calls this one. */
    @Override
    public Types.ACTIONS act(StateObservationMulti state, ElapsedCpuTimer timer) {
        return Types.ACTIONS.ACTION_NIL;
    }
}
