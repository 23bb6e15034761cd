package core.game;

import java.awt.Dimension;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.TreeSet;
import ontology.Types;
import tickscope.Level;
import tickscope.Referee;
import tickscope.Simulation;
import tickscope.Summary;
import tools.Vector2d;

/**
 * What a {@link StateObservation} asks, answered from tickscope's engine.
 *
 * <p>Each state has its own observations, events and lists, which an agent may change, and which
 * follow the state as it advances. They are only made if the agent asks for them.
 */
public class ForwardModel {
    private final Simulation simulation;
    private Types.ACTIONS lastAction;
    /** GVGAI counts a real tick as it begins, so {@code result} sees one less. */
    private int tickOffset;
    private boolean hasGivenUp;
    private boolean isCopy;

    private ObservationTable observations;
    private EventHistory events;
    private ArrayList<Types.ACTIONS> actions;
    private ArrayList<Types.ACTIONS> actionsWithNil;

    private ForwardModel(Simulation simulation, Types.ACTIONS lastAction) {
        this.simulation = simulation;
        this.lastAction = lastAction;
    }

    static ForwardModel ofRealGame(Simulation simulation, int lastAction) {
        ForwardModel model = new ForwardModel(simulation, Types.ACTIONS.values()[lastAction]);
        model.hasGivenUp = lastAction == Referee.ESCAPE;
        return model;
    }

    void showTickBefore() {
        tickOffset = -1;
    }

    public final ForwardModel copy() {
        ForwardModel copy = new ForwardModel(simulation.copy(), lastAction);
        copy.tickOffset = tickOffset;
        copy.hasGivenUp = hasGivenUp;
        copy.isCopy = true;
        return copy;
    }

    public final void advance(Types.ACTIONS action) {
        if (hasEnded()) {
            return;
        }
        Summary before = summary();
        simulation.advance(action.ordinal());
        if (before.isAlive()) {
            lastAction = action;
        }
        if (summary().avatarType() != before.avatarType()) {
            actions = null;
            actionsWithNil = null;
        }
        if (observations != null) {
            observations.follow();
        }
        if (events != null) {
            events.follow(simulation.latestCollision());
        }
    }

    public void setNewSeed(int seed) {
        simulation.seed(seed);
    }

    public int getNoPlayers() {
        return 1;
    }

    public double getGameScore() {
        return summary().score();
    }

    public int getGameTick() {
        return summary().tick() + tickOffset;
    }

    public Types.WINNER getGameWinner() {
        if (!isGameOver()) {
            return Types.WINNER.NO_WINNER;
        }
        return summary().outcome() == Summary.WON ? Types.WINNER.PLAYER_WINS : Types.WINNER.PLAYER_LOSES;
    }

    public boolean isGameOver() {
        return hasEnded() && !hasGivenUp;
    }

    public Dimension getWorldDimension() {
        Level level = simulation.level;
        return new Dimension(level.columns * level.blockSize, level.rows * level.blockSize);
    }

    public int getBlockSize() {
        return simulation.level.blockSize;
    }

    public Vector2d getAvatarPosition() {
        return hasEnded() ? Types.NIL : new Vector2d(summary().x(), summary().y());
    }

    public double getAvatarSpeed() {
        return hasEnded() ? 0 : summary().speed();
    }

    public Vector2d getAvatarOrientation() {
        return hasEnded() ? Types.NIL : new Vector2d(summary().orientationX(), summary().orientationY());
    }

    /** The first versions of GVGAI have only this. */
    public ArrayList<Types.ACTIONS> getAvatarActions() {
        return getAvatarActions(false);
    }

    public ArrayList<Types.ACTIONS> getAvatarActions(boolean includeNil) {
        if (hasEnded()) {
            return new ArrayList<>();
        }
        if (includeNil) {
            if (actionsWithNil == null) {
                actionsWithNil = listActions(simulation.level.actionsWithNil);
            }
            return actionsWithNil;
        }
        if (actions == null) {
            actions = listActions(simulation.level.actions);
        }
        return actions;
    }

    public HashMap<Integer, Integer> getAvatarResources() {
        HashMap<Integer, Integer> amounts = new HashMap<>();
        int[] types = simulation.level.resourceTypes;
        for (int resource = 0; resource < types.length; resource++) {
            if (summary().lists(resource)) {
                amounts.put(types[resource], summary().amount(resource));
            }
        }
        return amounts;
    }

    public Types.ACTIONS getAvatarLastAction() {
        return lastAction;
    }

    public int getAvatarType() {
        return summary().avatarType();
    }

    public int getAvatarHealthPoints() {
        return summary().health();
    }

    public int getAvatarMaxHealthPoints() {
        return summary().maxHealth();
    }

    public int getAvatarLimitHealthPoints() {
        return summary().healthLimit();
    }

    public boolean isAvatarAlive() {
        return summary().isAlive();
    }

    public ArrayList<Observation>[][] getObservationGrid() {
        return observations().grid();
    }

    public TreeSet<Event> getEventsHistory() {
        if (events == null) {
            events = new EventHistory(simulation.latestCollision());
        }
        return events;
    }

    /** Its name in a well-known fork. */
    public TreeSet<Event> getHistoricEventsHistory() {
        return getEventsHistory();
    }

    public ArrayList<Observation>[] getNPCPositions(Vector2d reference) {
        return observations().positions(Types.TYPE_NPC, reference);
    }

    public ArrayList<Observation>[] getImmovablePositions(Vector2d reference) {
        return observations().positions(Types.TYPE_STATIC, reference);
    }

    public ArrayList<Observation>[] getMovablePositions(Vector2d reference) {
        return observations().positions(Types.TYPE_MOVABLE, reference);
    }

    public ArrayList<Observation>[] getResourcesPositions(Vector2d reference) {
        return observations().positions(Types.TYPE_RESOURCE, reference);
    }

    public ArrayList<Observation>[] getPortalsPositions(Vector2d reference) {
        return observations().positions(Types.TYPE_PORTAL, reference);
    }

    public ArrayList<Observation>[] getFromAvatarSpPositions(Vector2d reference) {
        return observations().positions(Types.TYPE_FROMAVATAR, reference);
    }

    /** Whether both have the same sprites in the same places, as older copies of GVGAI ask. */
    public boolean equalObservations(ForwardModel other) {
        return simulation.digest() == other.simulation.digest();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    /** It agrees with {@link #equalObservations}, for the courses that keep states in a set. */
    @Override
    public int hashCode() {
        return Long.hashCode(simulation.digest());
    }

    private Summary summary() {
        return simulation.summary();
    }

    private boolean hasEnded() {
        return summary().outcome() != Summary.PLAYING;
    }

    private ObservationTable observations() {
        if (observations == null) {
            observations = new ObservationTable(simulation, !isCopy);
        }
        return observations;
    }

    private ArrayList<Types.ACTIONS> listActions(int[][] byType) {
        Types.ACTIONS[] all = Types.ACTIONS.values();
        ArrayList<Types.ACTIONS> list = new ArrayList<>(all.length);
        for (int action : byType[summary().avatarType()]) {
            list.add(all[action]);
        }
        return list;
    }
}
