package core.player;

import core.game.StateObservation;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** The base class of an agent for two-player games. Its constructor takes act's arguments and its player's number. */
public abstract class AbstractMultiPlayer extends Player {
    /** The game loop never calls this one. */
    @Override
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        return Types.ACTIONS.ACTION_NIL;
    }
}
