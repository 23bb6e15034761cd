package core.game;

import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Arrays;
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
 *
 * <p>A method that names no player is about the agent's own. To an AbstractMultiPlayer it is about
 * player 0 from either seat, as in GVGAI.
 */
public class ForwardModel {
    static final Types.ACTIONS[] ACTIONS = Types.ACTIONS.values();

    private final Simulation simulation;
    private final int defaultPlayer;
    private final Types.ACTIONS[] lastActions;
    /** GVGAI counts a real tick as it begins, so {@code result} sees one less. */
    private int tickOffset;
    private boolean hasGivenUp;
    private boolean isCopy;

    private ObservationTable observations;
    private EventHistory events;
    /** For each player, its actions without NIL and with it. */
    private ArrayList<Types.ACTIONS>[] actionLists;

    private ForwardModel(Simulation simulation, Types.ACTIONS[] lastActions) {
        this.simulation = simulation;
        this.lastActions = lastActions;
        defaultPlayer = simulation.isMultiPlayer ? 0 : simulation.level.seat;
    }

    static ForwardModel ofRealGame(Simulation simulation, int[] lastActions) {
        Types.ACTIONS[] actions = new Types.ACTIONS[lastActions.length];
        for (int player = 0; player < actions.length; player++) {
            actions[player] = ACTIONS[lastActions[player]];
        }
        ForwardModel model = new ForwardModel(simulation, actions);
        model.hasGivenUp = lastActions[simulation.level.seat] == Referee.ESCAPE;
        return model;
    }

    void showTickBefore() {
        tickOffset = -1;
    }

    public final ForwardModel copy() {
        ForwardModel copy = new ForwardModel(simulation.copy(), lastActions.clone());
        copy.tickOffset = tickOffset;
        copy.hasGivenUp = hasGivenUp;
        copy.isCopy = true;
        return copy;
    }

    /** The opponent of an AbstractPlayer moves at random. Player 1 of an AbstractMultiPlayer does nothing. */
    public final void advance(Types.ACTIONS action) {
        if (simulation.isMultiPlayer) {
            advance(new Types.ACTIONS[] {action});
        } else if (!hasEnded()) {
            play(action.ordinal(), Simulation.AT_RANDOM);
        }
    }

    /** By player. One who is left out does nothing. */
    public final void advance(Types.ACTIONS[] actions) {
        if (actions.length > getNoPlayers()) {
            throw noSuchPlayer(actions.length - 1);
        }
        if (!hasEnded()) {
            int seat = simulation.level.seat;
            play(actionOf(seat, actions), actionOf(1 - seat, actions));
        }
    }

    public void setNewSeed(int seed) {
        simulation.seed(seed);
    }

    public int getNoPlayers() {
        return lastActions.length;
    }

    public double getGameScore() {
        return getGameScore(defaultPlayer);
    }

    public double getGameScore(int player) {
        return summary().score(checked(player));
    }

    public int getGameTick() {
        return summary().tick() + tickOffset;
    }

    public Types.WINNER getGameWinner() {
        return winStateOf(defaultPlayer);
    }

    public Types.WINNER[] getMultiGameWinner() {
        Types.WINNER[] states = new Types.WINNER[getNoPlayers()];
        for (int player = 0; player < states.length; player++) {
            states[player] = winStateOf(player);
        }
        return states;
    }

    public boolean isGameOver() {
        return hasEnded() && !hasGivenUp;
    }

    /** The game ends for all players at once. */
    public boolean isMultiGameOver() {
        return isGameOver();
    }

    public Dimension getWorldDimension() {
        Level level = simulation.level;
        return new Dimension(level.columns * level.blockSize, level.rows * level.blockSize);
    }

    public int getBlockSize() {
        return simulation.level.blockSize;
    }

    public Vector2d getAvatarPosition() {
        return getAvatarPosition(defaultPlayer);
    }

    public Vector2d getAvatarPosition(int player) {
        return hasEnded() ? Types.NIL : new Vector2d(summary().x(checked(player)), summary().y(player));
    }

    public double getAvatarSpeed() {
        return getAvatarSpeed(defaultPlayer);
    }

    public double getAvatarSpeed(int player) {
        return hasEnded() ? 0 : summary().speed(checked(player));
    }

    public Vector2d getAvatarOrientation() {
        return getAvatarOrientation(defaultPlayer);
    }

    public Vector2d getAvatarOrientation(int player) {
        if (hasEnded()) {
            return Types.NIL;
        }
        return new Vector2d(summary().orientationX(checked(player)), summary().orientationY(player));
    }

    /** The first versions of GVGAI have only this. */
    public ArrayList<Types.ACTIONS> getAvatarActions() {
        return getAvatarActions(false);
    }

    public ArrayList<Types.ACTIONS> getAvatarActions(boolean includeNil) {
        return getAvatarActions(defaultPlayer, includeNil);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public ArrayList<Types.ACTIONS> getAvatarActions(int player, boolean includeNil) {
        if (hasEnded()) {
            return new ArrayList<>();
        }
        if (actionLists == null) {
            actionLists = new ArrayList[getNoPlayers() * 2];
        }
        int index = 2 * checked(player) + (includeNil ? 1 : 0);
        if (actionLists[index] == null) {
            int[][] byType = includeNil ? simulation.level.actionsWithNil : simulation.level.actions;
            actionLists[index] = listActions(byType[summary().avatarType(player)]);
        }
        return actionLists[index];
    }

    public HashMap<Integer, Integer> getAvatarResources() {
        return getAvatarResources(defaultPlayer);
    }

    public HashMap<Integer, Integer> getAvatarResources(int player) {
        checked(player);
        HashMap<Integer, Integer> amounts = new HashMap<>();
        int[] types = simulation.level.resourceTypes;
        for (int resource = 0; resource < types.length; resource++) {
            if (summary().lists(player, resource)) {
                amounts.put(types[resource], summary().amount(player, resource));
            }
        }
        return amounts;
    }

    public Types.ACTIONS getAvatarLastAction() {
        return getAvatarLastAction(defaultPlayer);
    }

    public Types.ACTIONS getAvatarLastAction(int player) {
        return lastActions[checked(player)];
    }

    public int getAvatarType() {
        return getAvatarType(defaultPlayer);
    }

    public int getAvatarType(int player) {
        return summary().avatarType(checked(player));
    }

    public int getAvatarHealthPoints() {
        return getAvatarHealthPoints(defaultPlayer);
    }

    public int getAvatarHealthPoints(int player) {
        return summary().health(checked(player));
    }

    public int getAvatarMaxHealthPoints() {
        return getAvatarMaxHealthPoints(defaultPlayer);
    }

    public int getAvatarMaxHealthPoints(int player) {
        return summary().maxHealth(checked(player));
    }

    public int getAvatarLimitHealthPoints() {
        return getAvatarLimitHealthPoints(defaultPlayer);
    }

    public int getAvatarLimitHealthPoints(int player) {
        return summary().healthLimit(checked(player));
    }

    public boolean isAvatarAlive() {
        return isAvatarAlive(defaultPlayer);
    }

    public boolean isAvatarAlive(int player) {
        return summary().isAlive(checked(player));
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
        return summary().outcome(0) != Summary.PLAYING;
    }

    private Types.WINNER winStateOf(int player) {
        if (!isGameOver()) {
            return Types.WINNER.NO_WINNER;
        }
        return summary().outcome(player) == Summary.WON ? Types.WINNER.PLAYER_WINS : Types.WINNER.PLAYER_LOSES;
    }

    /** GVGAI does not look at that of a dead avatar, which may be null. */
    private int actionOf(int player, Types.ACTIONS[] actions) {
        boolean isPlayed = player < actions.length && summary().isAlive(player);
        return (isPlayed ? actions[player] : Types.ACTIONS.ACTION_NIL).ordinal();
    }

    private void play(int action, int reply) {
        Summary before = summary();
        simulation.advance(action, reply);
        for (int player = 0; player < lastActions.length; player++) {
            int played = player == simulation.level.seat ? action : reply;
            if (before.isAlive(player)) {
                lastActions[player] = ACTIONS[played == Simulation.AT_RANDOM ? summary().action(player) : played];
            }
            if (actionLists != null && summary().avatarType(player) != before.avatarType(player)) {
                Arrays.fill(actionLists, 2 * player, 2 * player + 2, null);
            }
        }
        if (observations != null) {
            observations.follow();
        }
        if (events != null) {
            events.follow(simulation.latestCollision());
        }
    }

    private int checked(int player) {
        if (player < 0 || player >= getNoPlayers()) {
            throw noSuchPlayer(player);
        }
        return player;
    }

    /** Of the class that GVGAI throws. */
    private RuntimeException noSuchPlayer(int player) {
        String players = getNoPlayers() == 1 ? "one player, whose number is 0" : "two players, numbered 0 and 1";
        return new ArrayIndexOutOfBoundsException(
                "There is no player " + player + ". This game is for " + players + ".");
    }

    private ObservationTable observations() {
        if (observations == null) {
            observations = new ObservationTable(simulation, !isCopy);
        }
        return observations;
    }

    private static ArrayList<Types.ACTIONS> listActions(int[] numbers) {
        ArrayList<Types.ACTIONS> list = new ArrayList<>(ACTIONS.length);
        for (int number : numbers) {
            list.add(ACTIONS[number]);
        }
        return list;
    }
}
