package tickscope;

import java.util.Arrays;

/**
 * A state in a Java agent's hands: the state that it was copied from, and the steps since.
 *
 * <p>The engine holds one at a time, and any other is found again by replaying its steps. So a copy
 * costs almost nothing, and a rollout that is thrown away is never saved.
 */
public final class Simulation {
    /** As an opponent's reply: the engine draws one. */
    public static final int AT_RANDOM = -1;

    /** A step is an action and a reply, a byte each, or else a seed with this bit set. */
    private static final long SEED = Long.MIN_VALUE;
    private static final Object ENGINE = Engine.class;

    private static Simulation loaded;

    public final Level level;
    /** Whether its agent knows of several players. One that does not is told of its own avatar alone. */
    public final boolean isMultiPlayer;
    private final SavedState origin;
    private long[] steps = new long[2];
    private int stepCount;
    private Summary summary;
    private Collision latestCollision;
    private Sprites sprites;

    /** The latest saved state on its way, and how many of its steps that includes. */
    private SavedState saved;
    private int stepsSaved;
    /** It was taken up again after another, so it is worth saving the next time that it makes way. */
    private boolean isInterleaved;

    private Simulation(Level level, boolean isMultiPlayer, SavedState origin, Collision latestCollision) {
        this.level = level;
        this.isMultiPlayer = isMultiPlayer;
        this.origin = origin;
        this.latestCollision = latestCollision;
        saved = origin;
        summary = origin.summary;
        add(SEED | Seeds.forCopy());
    }

    /** Takes over the working state, which Python has just set. */
    static Simulation root(Level level, boolean isMultiPlayer, Collision latestCollision) {
        forgetLoaded();
        return new Simulation(level, isMultiPlayer, new SavedState(Summary.read(level), null), latestCollision);
    }

    /** For when the working state, or the simulation that it belongs to, is changed from outside. */
    static void forgetLoaded() {
        loaded = null;
    }

    public Summary summary() {
        return summary;
    }

    /** Null if the game has had none. */
    public Collision latestCollision() {
        return latestCollision;
    }

    public boolean hasAdvanced() {
        return summary != origin.summary;
    }

    /** The same position with fresh luck. */
    public Simulation copy() {
        synchronized (ENGINE) {
            if (saved.summary != summary) {
                load();
                save();
            }
            return new Simulation(level, isMultiPlayer, saved, latestCollision);
        }
    }

    /** The action is that of the level's seat. In a game for one the reply is ignored. */
    public void advance(int action, int reply) {
        synchronized (ENGINE) {
            load();
            Clock.noteCall(!hasAdvanced());
            loaded = null; // In case the tick fails half-way.
            summary = summary.after(action, reply);
            loaded = this;
            add((reply & 0xFF) << Byte.SIZE | action);
            sprites = null;
            latestCollision = Collision.append(latestCollision, summary, isMultiPlayer);
        }
    }

    public void seed(long seed) {
        synchronized (ENGINE) {
            add(SEED | seed);
            if (loaded == this) {
                Engine.seed(SEED | seed);
            }
        }
    }

    public long digest() {
        synchronized (ENGINE) {
            load();
            return Engine.digest();
        }
    }

    /** Without the scenery, which the level has. */
    public Sprites sprites() {
        if (!hasAdvanced()) {
            return spritesAtOrigin();
        }
        if (sprites == null) {
            synchronized (ENGINE) {
                load();
                sprites = readSprites(summary.slots());
            }
        }
        return sprites;
    }

    public Sprites spritesAtOrigin() {
        if (origin.sprites == null) {
            synchronized (ENGINE) {
                unload();
                origin.load();
                origin.sprites = readSprites(origin.summary.slots());
            }
        }
        return origin.sprites;
    }

    /** The sprites after each tick since it was copied. */
    public Sprites[] spritesOnTheWay() {
        Sprites[] ticks = new Sprites[summary.tick() - origin.summary.tick()];
        if (ticks.length == 1) {
            ticks[0] = sprites();
        } else if (ticks.length > 1) {
            synchronized (ENGINE) {
                unload();
                origin.load();
                for (int i = 0, tick = 0; i < stepCount; i++) {
                    if (replay(steps[i])) {
                        ticks[tick++] = readSprites(summary.slots()); // Slots are never given back.
                    }
                }
                loaded = this;
            }
        }
        return ticks;
    }

    private Sprites readSprites(int slots) {
        return Sprites.read(false, level.typeCount(), slots);
    }

    private void add(long step) {
        if (stepCount == steps.length) {
            steps = Arrays.copyOf(steps, 8 * stepCount);
        }
        steps[stepCount++] = step;
    }

    void load() {
        if (loaded == this) {
            return;
        }
        unload();
        saved.load();
        for (int i = stepsSaved; i < stepCount; i++) {
            replay(steps[i]);
        }
        isInterleaved = summary.tick() - saved.summary.tick() > 1;
        loaded = this;
    }

    private static void unload() {
        if (loaded != null && loaded.isInterleaved) {
            loaded.save();
        }
        loaded = null;
    }

    private void save() {
        saved = new SavedState(summary, sprites);
        stepsSaved = stepCount;
        isInterleaved = false;
    }

    /** Whether the step was a tick. */
    private static boolean replay(long step) {
        if (step < 0) {
            Engine.seed(step);
        } else {
            Engine.replay((byte) step, (byte) (step >> Byte.SIZE));
        }
        return step >= 0;
    }
}
