package tickscope;

import java.util.Arrays;

/** An event, linked to all those before it, so that states share their history. */
public final class Collision implements Immutable {
    // As `Collision` in engine/core/layout.pxd.
    private static final int FROM_AVATAR = 0;
    private static final int ACTIVE_TYPE = 1;
    private static final int PASSIVE_TYPE = 2;
    private static final int ACTIVE_ID = 3;
    private static final int PASSIVE_ID = 4;
    private static final int X = 5;
    private static final int Y = 6;
    private static final int FIELDS = 8; // The last is the player.

    /** Null for the first of a game. */
    public final Collision previous;
    public final int index;
    public final int tick;
    public final boolean fromAvatar;
    public final int activeType;
    public final int passiveType;
    public final int activeId;
    public final int passiveId;
    public final int x;
    public final int y;

    private Collision(Collision previous, int tick, int[] fields, int start) {
        this.previous = previous;
        this.tick = tick;
        index = previous == null ? 0 : previous.index + 1;
        fromAvatar = fields[start + FROM_AVATAR] != 0;
        activeType = fields[start + ACTIVE_TYPE];
        passiveType = fields[start + PASSIVE_TYPE];
        activeId = fields[start + ACTIVE_ID];
        passiveId = fields[start + PASSIVE_ID];
        x = fields[start + X];
        y = fields[start + Y];
    }

    /** Adds those of the working state's last tick in GVGAI's order, and returns the last. */
    static Collision append(Collision latest, Summary summary, boolean ofAllPlayers) {
        int count = summary.collisions();
        if (count == 0) {
            return latest;
        }
        int[] fields = new int[FIELDS * count];
        int told = Engine.collisions(ofAllPlayers, fields);
        if (told < count) {
            fields = Arrays.copyOf(fields, FIELDS * told);
        }
        for (int next = firstAfter(-1, fields); next >= 0; next = firstAfter(rank(fields, next), fields)) {
            latest = new Collision(latest, summary.tick() - 1, fields, next);
        }
        return latest;
    }

    private static int firstAfter(long done, int[] fields) {
        int first = -1;
        for (int start = 0; start < fields.length; start += FIELDS) {
            long rank = rank(fields, start);
            if (rank > done && (first < 0 || rank < rank(fields, first))) {
                first = start;
            }
        }
        return first;
    }

    /** Those of the avatar's creations come first, and then by type. Of two with the same, one is kept. */
    private static long rank(int[] fields, int start) {
        long group = fields[start + FROM_AVATAR] != 0 ? 0 : 1;
        return group << 32 | (long) fields[start + PASSIVE_TYPE] << 16 | fields[start + ACTIVE_TYPE];
    }
}
