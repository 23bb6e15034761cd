package tickscope;

/** A state's tick, scores and avatars, which can be read without loading the state. */
public final class Summary implements Immutable {
    public static final int PLAYING = 0;
    public static final int WON = 1;

    // The first three fields say where the state is in the engine's record of simulations.
    private static final int STEP = 0;
    private static final int DECISION = 2;
    private static final int TICK = 3;
    private static final int SLOTS = 4;
    private static final int COLLISIONS = 5;
    private static final int PLAYERS = 6;

    // From there on, each player has these.
    private static final int OUTCOME = 0;
    private static final int SCORE = 1;
    private static final int ACTION = 2;
    private static final int AVATAR_TYPE = 3;
    private static final int X = 4;
    private static final int Y = 5;
    private static final int SPEED = 6;
    private static final int ORIENTATION_X = 7;
    private static final int ORIENTATION_Y = 8;
    private static final int HEALTH = 9;
    private static final int MAX_HEALTH = 10;
    private static final int HEALTH_LIMIT = 11;
    private static final int ALIVE = 12;
    private static final int LISTED_RESOURCES = 13;
    private static final int RESOURCES = 14;

    private final long[] fields;

    private Summary(long[] fields) {
        this.fields = fields;
    }

    static Summary read(Level level) {
        long[] fields = new long[PLAYERS + level.players * (RESOURCES + level.resourceTypes.length)];
        Engine.summarise(fields);
        return new Summary(fields);
    }

    /** Advances the engine's working state, which this must be the summary of. */
    Summary after(int action, int reply) {
        long[] next = fields.clone();
        if (!Engine.advance(action, reply, next)) {
            throw new GameLimitError();
        }
        return new Summary(next);
    }

    /** Its latest in the record of {@link #decision}. Below 0 if it has none. */
    long step() {
        return fields[STEP];
    }

    long decision() {
        return fields[DECISION];
    }

    int slots() {
        return (int) fields[SLOTS];
    }

    int collisions() {
        return (int) fields[COLLISIONS];
    }

    public int tick() {
        return (int) fields[TICK];
    }

    public int outcome(int player) {
        return (int) field(player, OUTCOME);
    }

    public long score(int player) {
        return field(player, SCORE);
    }

    /** What the player did in the latest tick. One that its avatar lacks is NIL. */
    public int action(int player) {
        return (int) field(player, ACTION);
    }

    public int avatarType(int player) {
        return (int) field(player, AVATAR_TYPE);
    }

    public int x(int player) {
        return (int) field(player, X);
    }

    public int y(int player) {
        return (int) field(player, Y);
    }

    public double speed(int player) {
        return Double.longBitsToDouble(field(player, SPEED));
    }

    public double orientationX(int player) {
        return Double.longBitsToDouble(field(player, ORIENTATION_X));
    }

    public double orientationY(int player) {
        return Double.longBitsToDouble(field(player, ORIENTATION_Y));
    }

    public int health(int player) {
        return (int) field(player, HEALTH);
    }

    public int maxHealth(int player) {
        return (int) field(player, MAX_HEALTH);
    }

    public int healthLimit(int player) {
        return (int) field(player, HEALTH_LIMIT);
    }

    public boolean isAlive(int player) {
        return field(player, ALIVE) != 0;
    }

    public int amount(int player, int resource) {
        return (int) field(player, RESOURCES + resource);
    }

    /** GVGAI goes on listing a resource that has been spent. */
    public boolean lists(int player, int resource) {
        return amount(player, resource) != 0
                || (resource < Long.SIZE && (field(player, LISTED_RESOURCES) >>> resource & 1) != 0);
    }

    /** A second player has the second half of the players' fields. */
    private long field(int player, int field) {
        return fields[PLAYERS + player * (fields.length - PLAYERS) / 2 + field];
    }

    @Override
    public int bytes() {
        return Long.BYTES * fields.length;
    }
}
