package tickscope;

/** A state's tick, score and avatar, which can be read without loading the state. */
public final class Summary implements Immutable {
    public static final int PLAYING = 0;
    public static final int WON = 1;

    // The first three fields say where the state is in the engine's record of simulations.
    private static final int STEP = 0;
    private static final int DECISION = 2;
    private static final int TICK = 3;
    private static final int OUTCOME = 4;
    private static final int SCORE = 5;
    private static final int SLOTS = 6;
    private static final int COLLISIONS = 7;
    private static final int AVATAR_TYPE = 8;
    private static final int X = 9;
    private static final int Y = 10;
    private static final int SPEED = 11;
    private static final int ORIENTATION_X = 12;
    private static final int ORIENTATION_Y = 13;
    private static final int HEALTH = 14;
    private static final int MAX_HEALTH = 15;
    private static final int HEALTH_LIMIT = 16;
    private static final int ALIVE = 17;
    private static final int LISTED_RESOURCES = 18;
    private static final int RESOURCES = 19;

    private final long[] fields;

    private Summary(long[] fields) {
        this.fields = fields;
    }

    static Summary read(Level level) {
        long[] fields = new long[RESOURCES + level.resourceTypes.length];
        Engine.summarise(fields);
        return new Summary(fields);
    }

    /** Advances the engine's working state, which this must be the summary of. */
    Summary after(int action) {
        long[] next = fields.clone();
        if (!Engine.advance(action, next)) {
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

    public int outcome() {
        return (int) fields[OUTCOME];
    }

    public long score() {
        return fields[SCORE];
    }

    public int avatarType() {
        return (int) fields[AVATAR_TYPE];
    }

    public int x() {
        return (int) fields[X];
    }

    public int y() {
        return (int) fields[Y];
    }

    public double speed() {
        return Double.longBitsToDouble(fields[SPEED]);
    }

    public double orientationX() {
        return Double.longBitsToDouble(fields[ORIENTATION_X]);
    }

    public double orientationY() {
        return Double.longBitsToDouble(fields[ORIENTATION_Y]);
    }

    public int health() {
        return (int) fields[HEALTH];
    }

    public int maxHealth() {
        return (int) fields[MAX_HEALTH];
    }

    public int healthLimit() {
        return (int) fields[HEALTH_LIMIT];
    }

    public boolean isAlive() {
        return fields[ALIVE] != 0;
    }

    public int amount(int resource) {
        return (int) fields[RESOURCES + resource];
    }

    /** GVGAI goes on listing a resource that has been spent. */
    public boolean lists(int resource) {
        return amount(resource) != 0 || (resource < Long.SIZE && (fields[LISTED_RESOURCES] >>> resource & 1) != 0);
    }

    @Override
    public int bytes() {
        return Long.BYTES * fields.length;
    }
}
