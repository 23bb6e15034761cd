package core.game;

import java.awt.Dimension;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.TreeSet;
import ontology.Types;
import tools.Vector2d;

/**
 * A game's state, as an agent reads and simulates it. All the work is the forward model's, because
 * a project that holds a copy of GVGAI runs with its own version of this class.
 */
public class StateObservation {
    /** Null, except in GVGAI's learning track. */
    public Types.GAMESTATES currentGameState;

    protected ForwardModel model;

    int playerID;

    public StateObservation(ForwardModel model, int playerID) {
        this.model = model;
        this.playerID = playerID;
    }

    public StateObservation(ForwardModel model) {
        this(model, 0);
    }

    /** A state of its own, with fresh randomness. */
    public StateObservation copy() {
        return new StateObservation(model.copy(), playerID);
    }

    /** Plays one tick. Does nothing once the game is over. */
    public void advance(Types.ACTIONS action) {
        model.advance(action);
    }

    public void setNewSeed(int seed) {
        model.setNewSeed(seed);
    }

    public Types.GAMESTATES getGameState() {
        return currentGameState;
    }

    public ArrayList<Types.ACTIONS> getAvailableActions() {
        return model.getAvatarActions(false);
    }

    public ArrayList<Types.ACTIONS> getAvailableActions(boolean includeNIL) {
        return model.getAvatarActions(includeNIL);
    }

    public int getNoPlayers() {
        return model.getNoPlayers();
    }

    public double getGameScore() {
        return model.getGameScore();
    }

    public int getGameTick() {
        return model.getGameTick();
    }

    public Types.WINNER getGameWinner() {
        return model.getGameWinner();
    }

    public boolean isGameOver() {
        return model.isGameOver();
    }

    /** The level's size in pixels. */
    public Dimension getWorldDimension() {
        return model.getWorldDimension();
    }

    /** A cell's side in pixels. */
    public int getBlockSize() {
        return model.getBlockSize();
    }

    /** In pixels, or Types.NIL once the game is over. */
    public Vector2d getAvatarPosition() {
        return model.getAvatarPosition();
    }

    public double getAvatarSpeed() {
        return model.getAvatarSpeed();
    }

    public Vector2d getAvatarOrientation() {
        return model.getAvatarOrientation();
    }

    /** Amounts, by the number of the resource's type. */
    public HashMap<Integer, Integer> getAvatarResources() {
        return model.getAvatarResources();
    }

    public Types.ACTIONS getAvatarLastAction() {
        return model.getAvatarLastAction();
    }

    public int getAvatarType() {
        return model.getAvatarType();
    }

    public int getAvatarHealthPoints() {
        return model.getAvatarHealthPoints();
    }

    public int getAvatarMaxHealthPoints() {
        return model.getAvatarMaxHealthPoints();
    }

    public int getAvatarLimitHealthPoints() {
        return model.getAvatarLimitHealthPoints();
    }

    public boolean isAvatarAlive() {
        return model.isAvatarAlive();
    }

    /** The sprites in each cell, as grid[x][y]. One between cells is in all that it touches. */
    public ArrayList<Observation>[][] getObservationGrid() {
        return model.getObservationGrid();
    }

    /** Every event since the game began, oldest first. */
    public TreeSet<Event> getEventsHistory() {
        return model.getEventsHistory();
    }

    /** Its name in the fork of GVGAI that holds the competition's agents. */
    public TreeSet<Event> getHistoricEventsHistory() {
        return getEventsHistory();
    }

    // Each of the following gives one list for each sprite type of a category, or null if no type
    // of it has been seen. With a reference, each list is sorted by distance from that point.

    public ArrayList<Observation>[] getNPCPositions() {
        return model.getNPCPositions(null);
    }

    public ArrayList<Observation>[] getNPCPositions(Vector2d reference) {
        return model.getNPCPositions(reference);
    }

    public ArrayList<Observation>[] getImmovablePositions() {
        return model.getImmovablePositions(null);
    }

    public ArrayList<Observation>[] getImmovablePositions(Vector2d reference) {
        return model.getImmovablePositions(reference);
    }

    public ArrayList<Observation>[] getMovablePositions() {
        return model.getMovablePositions(null);
    }

    public ArrayList<Observation>[] getMovablePositions(Vector2d reference) {
        return model.getMovablePositions(reference);
    }

    public ArrayList<Observation>[] getResourcesPositions() {
        return model.getResourcesPositions(null);
    }

    public ArrayList<Observation>[] getResourcesPositions(Vector2d reference) {
        return model.getResourcesPositions(reference);
    }

    public ArrayList<Observation>[] getPortalsPositions() {
        return model.getPortalsPositions(null);
    }

    public ArrayList<Observation>[] getPortalsPositions(Vector2d reference) {
        return model.getPortalsPositions(reference);
    }

    public ArrayList<Observation>[] getFromAvatarSpritesPositions() {
        return model.getFromAvatarSpPositions(null);
    }

    public ArrayList<Observation>[] getFromAvatarSpritesPositions(Vector2d reference) {
        return model.getFromAvatarSpPositions(reference);
    }

    /** Always false. GVGAI withdrew this comparison, and prints a notice to say so. */
    public boolean equiv(Object other) {
        System.out.println("StateObservation.equiv() is deprecated, and always returns false.");
        return false;
    }

    /** Whether all is in the same place, whatever the tick and score. Some courses add this. */
    public boolean equalPosition(Object object) {
        if (!(object instanceof StateObservation)) {
            return false;
        }
        StateObservation other = (StateObservation) object;
        return getGameWinner() == other.getGameWinner()
                && getAvatarSpeed() == other.getAvatarSpeed()
                && getAvatarPosition().equals(other.getAvatarPosition())
                && getAvatarResources().equals(other.getAvatarResources())
                && model.equalObservations(other.model);
    }
}
