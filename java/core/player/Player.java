package core.player;

import core.game.StateObservation;
import core.game.StateObservationMulti;
import java.awt.Graphics2D;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** What the game loop calls. An agent extends {@link AbstractPlayer} or {@link AbstractMultiPlayer}. */
public abstract class Player {
    private int playerID;
    private Types.ACTIONS lastAction;

    /** Chooses this tick's action, before the timer runs out. */
    public abstract Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer);

    /** An AbstractMultiPlayer is asked with this instead. */
    public abstract Types.ACTIONS act(StateObservationMulti state, ElapsedCpuTimer timer);

    /** Called once, when the game is over. */
    public void result(StateObservation state, ElapsedCpuTimer timer) {}

    /** An AbstractMultiPlayer is told with this instead. */
    public void resultMulti(StateObservationMulti state, ElapsedCpuTimer timer) {}

    /** Paints over the board, in the game's pixels. */
    public void draw(Graphics2D graphics) {}

    /** Called once, after the constructor. */
    public void setup(String actionFile, int seed, boolean isHuman) {}

    /** Called with each action that is played. */
    public final void logAction(Types.ACTIONS action) {
        lastAction = action;
    }

    /** The action of the tick before, or null on the first. */
    public Types.ACTIONS getLastAction() {
        return lastAction;
    }

    public boolean isHuman() {
        return false;
    }

    public int getPlayerID() {
        return playerID;
    }

    public void setPlayerID(int id) {
        playerID = id;
    }
}
