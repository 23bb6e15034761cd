package observer;

import core.game.Event;
import core.game.Observation;
import core.game.StateObservation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ontology.Types.ACTIONS;
import tools.Vector2d;

/** Reads states, and keeps a digest of all that it read. With -Dobserver.verbose=true it prints that too. */
final class Report {
    private static final boolean VERBOSE = Boolean.getBoolean("observer.verbose");

    private final StringBuilder text = new StringBuilder();
    private int digest;

    /** Starts a line. */
    Report line(String name) {
        digest = mix(name.hashCode());
        if (VERBOSE) {
            text.append("\n  ").append(name);
        }
        return this;
    }

    Report word(Object value) {
        String word = String.valueOf(value);
        digest = mix(word.hashCode());
        if (VERBOSE) {
            text.append(' ').append(word);
        }
        return this;
    }

    Report numbers(double... values) {
        for (double value : values) {
            // Adding zero makes -0.0 into 0.0, which it equals.
            digest = mix(Double.hashCode(value + 0.0));
            if (VERBOSE) {
                text.append(' ').append(value == (long) value ? Long.toString((long) value) : Double.toString(value));
            }
        }
        return this;
    }

    private int mix(int value) {
        return Integer.rotateLeft((digest ^ value) * 0x9E3779B1, 13) + 1;
    }

    Report vector(Vector2d vector) {
        return vector == null ? word(null) : numbers(vector.x, vector.y);
    }

    /** Prints the label and the digest, and starts again. */
    void print(String label) {
        System.out.println(label + " " + Integer.toHexString(digest) + text);
        digest = 0;
        text.setLength(0);
    }

    void all(StateObservation state) {
        facts(state);
        events(state);
        grid(state.getObservationGrid());
        lists(state);
        lists(state, state.getAvatarPosition());
    }

    void facts(StateObservation state) {
        line("game").numbers(state.getGameTick(), state.getGameScore(), state.getNoPlayers());
        word(state.getGameWinner()).word(state.isGameOver()).word(state.getGameState());
        line("world").numbers(state.getWorldDimension().width, state.getWorldDimension().height, state.getBlockSize());
        line("avatar").numbers(state.getAvatarType(), state.getAvatarSpeed()).word(state.isAvatarAlive());
        line("position").vector(state.getAvatarPosition());
        line("orientation").vector(state.getAvatarOrientation());
        line("health").numbers(
                state.getAvatarHealthPoints(), state.getAvatarMaxHealthPoints(), state.getAvatarLimitHealthPoints());
        line("last action").word(state.getAvatarLastAction());
        for (List<ACTIONS> actions : List.of(
                state.getAvailableActions(), state.getAvailableActions(false), state.getAvailableActions(true))) {
            line("actions").word(actions);
        }
        for (Map.Entry<Integer, Integer> held : state.getAvatarResources().entrySet()) {
            line("resource").numbers(held.getKey(), held.getValue());
        }
    }

    void events(StateObservation state) {
        for (Event event : state.getEventsHistory()) {
            line("event").numbers(event.gameStep, event.activeTypeId, event.passiveTypeId);
            numbers(event.activeSpriteId, event.passiveSpriteId).word(event.fromAvatar).vector(event.position);
        }
    }

    void grid(ArrayList<Observation>[][] grid) {
        line("grid").numbers(grid.length, grid[0].length);
        for (int x = 0; x < grid.length; x++) {
            for (int y = 0; y < grid[x].length; y++) {
                for (Observation sprite : grid[x][y]) {
                    line("cell").numbers(x, y).sprite(sprite);
                }
            }
        }
    }

    void lists(StateObservation state) {
        list("npc", state.getNPCPositions());
        list("immovable", state.getImmovablePositions());
        list("movable", state.getMovablePositions());
        list("resource", state.getResourcesPositions());
        list("portal", state.getPortalsPositions());
        list("from avatar", state.getFromAvatarSpritesPositions());
    }

    void lists(StateObservation state, Vector2d reference) {
        list("sorted npc", state.getNPCPositions(reference));
        list("sorted immovable", state.getImmovablePositions(reference));
        list("sorted movable", state.getMovablePositions(reference));
        list("sorted resource", state.getResourcesPositions(reference));
        list("sorted portal", state.getPortalsPositions(reference));
        list("sorted from avatar", state.getFromAvatarSpritesPositions(reference));
    }

    void list(String name, ArrayList<Observation>[] types) {
        line(name).word(types == null ? null : types.length);
        for (int i = 0; types != null && i < types.length; i++) {
            for (Observation sprite : types[i]) {
                line(name).numbers(i).sprite(sprite);
            }
        }
    }

    private void sprite(Observation sprite) {
        word("is").numbers(sprite.category, sprite.itype, sprite.obsID);
        word("at").vector(sprite.position);
        word("from").vector(sprite.reference).numbers(sprite.sqDist);
    }
}
