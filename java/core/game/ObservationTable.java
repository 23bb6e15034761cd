package core.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import ontology.Types;
import tickscope.Level;
import tickscope.Simulation;
import tickscope.Sprites;
import tools.Vector2d;

/**
 * One state's observations: a single object for each sprite, which the lists and the grid share.
 *
 * <p>GVGAI makes them all with each copy, and updates them with each tick. Here a type's are made
 * when they are first asked for, and are then as if they had been there all along.
 *
 * <p>They take far more memory than the state does, and a search may keep 100,000 states. So only
 * the copies that were used last keep theirs, and any other makes new ones if it is asked again.
 */
final class ObservationTable {
    /** A ring, with an entry for each time that the agent has turned to another state. */
    private static final ObservationTable[] RECENT = new ObservationTable[128];
    private static int newestEntry;

    private final Simulation simulation;
    private final Level level;
    /** In the order of their ids. Null for a type that nobody has asked for. */
    private final Observation[][] byType;
    /** For each type a bit for each category that lists it, even when it has no sprites left. */
    private int[] categories;
    private ObservationGrid grid;
    private final boolean isPermanent;
    private int entry;

    ObservationTable(Simulation simulation, boolean isPermanent) {
        this.simulation = simulation;
        this.isPermanent = isPermanent;
        level = simulation.level;
        byType = new Observation[level.typeCount()][];
    }

    /** After a call to the agent, so that a checkpoint need not hold them. */
    static void emptyRecent() {
        for (ObservationTable table : RECENT) {
            if (table != null) {
                table.empty();
            }
        }
        Arrays.fill(RECENT, null);
    }

    /** A list for each type of a category, or null if it has no type. */
    ArrayList<Observation>[] positions(int category, Vector2d reference) {
        noteUse();
        Sprites now = simulation.sprites();
        noteCategories(now);
        int typeCount = 0;
        for (int bits : categories) {
            typeCount += bits >> category & 1;
        }
        if (typeCount == 0) {
            return null;
        }
        ArrayList<Observation>[] lists = ObservationGrid.newLists(typeCount);
        for (int type = 0, next = 0; next < typeCount; type++) {
            if ((categories[type] >> category & 1) != 0) {
                lists[next++] = list(type, holderOf(type, now), reference);
            }
        }
        return lists;
    }

    /** The order within a cell is that of arrival, so this goes over the ticks since the copy. */
    ArrayList<Observation>[][] grid() {
        noteUse();
        if (grid != null) {
            return grid.cells;
        }
        Observation[][] listed = byType.clone();
        grid = new ObservationGrid(level);
        for (int type = 0; type < byType.length; type++) {
            byType[type] = null;
            if (!level.isHidden[type]) {
                update(type, holderOf(type, simulation.spritesAtOrigin()), listed[type]);
            }
        }
        Sprites before = simulation.spritesAtOrigin();
        for (Sprites tick : simulation.spritesOnTheWay()) {
            catchUp(before, tick, listed);
            before = tick;
        }
        return grid.cells;
    }

    /** After a tick. */
    void follow() {
        if (isPermanent || RECENT[entry] == this) {
            noteUse();
            updateAll(simulation.sprites());
        }
    }

    private void noteUse() {
        if (isPermanent || RECENT[newestEntry] == this) {
            return;
        }
        newestEntry = (newestEntry + 1) % RECENT.length;
        ObservationTable oldest = RECENT[newestEntry];
        if (oldest != null && oldest != this && oldest.entry == newestEntry) {
            oldest.empty();
        }
        RECENT[newestEntry] = this;
        entry = newestEntry;
    }

    private void empty() {
        Arrays.fill(byType, null);
        grid = null;
    }

    private Sprites holderOf(int type, Sprites sprites) {
        return level.isScenery[type] ? level.scenery : sprites;
    }

    private void noteCategories(Sprites now) {
        if (categories == null) {
            categories = new int[byType.length];
            for (int type = 0; type < byType.length; type++) {
                Sprites sprites = holderOf(type, simulation.spritesAtOrigin());
                noteCategories(type, sprites, level.isScenery[type] ? 1 : Integer.MAX_VALUE);
            }
        }
        for (int type = 0; type < byType.length; type++) {
            if (categories[type] == 0) {
                noteCategories(type, now, 1); // Of a type that is new since the copy, GVGAI asks one.
            }
        }
    }

    private void noteCategories(int type, Sprites sprites, int most) {
        int count = level.isHidden[type] ? 0 : Math.min(most, sprites.count(type));
        for (int i = 0; i < count; i++) {
            categories[type] |= 1 << sprites.category(sprites.first(type) + i);
        }
    }

    private ArrayList<Observation> list(int type, Sprites sprites, Vector2d reference) {
        Vector2d from = reference == null ? Types.NIL : reference;
        if (byType[type] == null) {
            byType[type] = new Observation[sprites.count(type)];
        } else if (byType[type].length < sprites.count(type)) { // No tick brings in a type that is never updated.
            byType[type] = Arrays.copyOf(byType[type], sprites.count(type));
        }
        Observation[] observations = byType[type];
        ArrayList<Observation> list = new ArrayList<>(observations.length);
        for (int i = 0; i < observations.length; i++) {
            int sprite = sprites.first(type) + i;
            Vector2d position = new Vector2d(sprites.x(sprite), sprites.y(sprite));
            if (observations[i] == null) {
                observations[i] = new Observation(type, sprites.id(sprite), position, from, sprites.category(sprite));
            } else {
                observations[i].update(type, sprites.id(sprite), position, from, sprites.category(sprite));
            }
            list.add(observations[i]);
        }
        if (reference != null) {
            Collections.sort(list);
        }
        return list;
    }

    private void updateAll(Sprites now) {
        for (int type : level.updateOrder) {
            if (isDue(type)) {
                update(type, holderOf(type, now), null);
            }
        }
        dropDead(now);
    }

    /** The agent cannot have changed an observation between these two ticks, so resting types are skipped. */
    private void catchUp(Sprites before, Sprites now, Observation[][] listed) {
        for (int type : level.updateOrder) {
            if (isDue(type) && (byType[type] == null || !now.hasSame(type, before))) {
                update(type, holderOf(type, now), listed[type]);
            }
        }
        dropDead(now);
    }

    /** That is all that a tick does for the types that it does not update, as in GVGAI. */
    private void dropDead(Sprites now) {
        for (int type : level.neverUpdated) {
            if (byType[type] == null || byType[type].length == 0 || level.isScenery[type]) {
                continue;
            }
            int living = 0;
            for (Observation observation : byType[type]) {
                if (living < now.count(type) && observation.obsID == now.id(now.first(type) + living)) {
                    byType[type][living++] = observation;
                } else {
                    leave(observation);
                }
            }
            byType[type] = Arrays.copyOf(byType[type], living);
        }
    }

    /** With a grid, a tick brings in the hidden types too, as in GVGAI. */
    private boolean isDue(int type) {
        return byType[type] == null ? grid != null : !level.isScenery[type];
    }

    /** `listed` are those that the agent has been given already, which must be used again. */
    private void update(int type, Sprites sprites, Observation[] listed) {
        Observation[] before = byType[type] == null ? new Observation[0] : byType[type];
        Observation[] after = new Observation[sprites.count(type)];
        int old = 0;
        int known = 0;
        for (int i = 0; i < after.length; i++) {
            int sprite = sprites.first(type) + i;
            int id = sprites.id(sprite);
            while (old < before.length && before[old].obsID != id) {
                leave(before[old++]);
            }
            while (listed != null && known < listed.length && listed[known].obsID < id) {
                known++;
            }
            if (old < before.length) {
                after[i] = before[old++];
                move(after[i], sprites.x(sprite), sprites.y(sprite));
                continue;
            }
            Vector2d position = new Vector2d(sprites.x(sprite), sprites.y(sprite));
            if (listed != null && known < listed.length && listed[known].obsID == id) {
                after[i] = listed[known];
                after[i].position = position;
            } else {
                after[i] = new Observation(type, id, position, Types.NIL, sprites.category(sprite));
            }
            enter(after[i]);
        }
        while (old < before.length) {
            leave(before[old++]);
        }
        byType[type] = after;
    }

    private void move(Observation observation, int x, int y) {
        if (observation.position.x != x || observation.position.y != y) {
            leave(observation);
            observation.position = new Vector2d(x, y);
            enter(observation);
        }
    }

    private void enter(Observation observation) {
        if (grid != null) {
            grid.add(observation);
        }
    }

    private void leave(Observation observation) {
        if (grid != null) {
            grid.remove(observation);
        }
    }
}
