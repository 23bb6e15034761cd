package core.game;

import java.util.ArrayList;
import java.util.HashMap;
import ontology.Types;
import tools.Vector2d;

/** A state that tells of each player. As in GVGAI, the methods that it inherits are about player 0. */
public class StateObservationMulti extends StateObservation {
    public StateObservationMulti(ForwardModel model, int playerID) {
        super(model, playerID);
    }

    @Override
    public StateObservationMulti copy() {
        return new StateObservationMulti(model.copy(), playerID);
    }

    /** Plays one tick, with an action for each player. Does nothing once the game is over. */
    public void advance(Types.ACTIONS[] actions) {
        model.advance(actions);
    }

    /** With NIL. */
    public ArrayList<Types.ACTIONS> getAvailableActions(int playerID) {
        return model.getAvatarActions(playerID, true);
    }

    /** By player. */
    public Types.WINNER[] getMultiGameWinner() {
        return model.getMultiGameWinner();
    }

    public double getGameScore(int playerID) {
        return model.getGameScore(playerID);
    }

    public Vector2d getAvatarPosition(int playerID) {
        return model.getAvatarPosition(playerID);
    }

    public double getAvatarSpeed(int playerID) {
        return model.getAvatarSpeed(playerID);
    }

    public Vector2d getAvatarOrientation(int playerID) {
        return model.getAvatarOrientation(playerID);
    }

    public HashMap<Integer, Integer> getAvatarResources(int playerID) {
        return model.getAvatarResources(playerID);
    }

    public Types.ACTIONS getAvatarLastAction(int playerID) {
        return model.getAvatarLastAction(playerID);
    }

    public int getAvatarType(int playerID) {
        return model.getAvatarType(playerID);
    }

    public int getAvatarHealthPoints(int playerID) {
        return model.getAvatarHealthPoints(playerID);
    }

    public int getAvatarMaxHealthPoints(int playerID) {
        return model.getAvatarMaxHealthPoints(playerID);
    }

    public int getAvatarLimitHealthPoints(int playerID) {
        return model.getAvatarLimitHealthPoints(playerID);
    }

    public boolean isAvatarAlive(int playerID) {
        return model.isAvatarAlive(playerID);
    }
}
