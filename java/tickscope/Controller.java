package tickscope;

import java.io.File;
import java.io.IOException;
import java.net.URL;

/** One instance of an agent, as arena/java/driver.py calls it. Each call takes the engine's working state. */
public final class Controller {
    /** The year 2001 to 2033, in milliseconds. */
    private static final long EPOCH = 1_000_000_000_000L;

    private final AgentLoader loader;
    private final Class<?> agentClass;
    private final boolean isMultiPlayer;
    private final Level level;
    private final Referee referee;
    /** When its next call begins. A timer may be kept from one tick to the next. */
    private long nanoseconds;
    private Collision latestCollision;
    private int ticksSeen;
    /** Of the latest tick that it has seen, if any. */
    private Summary latestSummary;
    /** By player. That of a dead avatar stays the last that it played. */
    private final int[] lastActions;

    /**
     * The time starts from the seed, as an agent may seed a generator with it. {@code ownClasses} is
     * the entry of the class path that has the agent. Only if it {@code isTraced} can a {@link Trace} see.
     */
    public Controller(String[] classPath, String ownClasses, String className, Level level, long seed, boolean isTraced)
            throws IOException, ReflectiveOperationException {
        URL[] locations = new URL[classPath.length];
        for (int i = 0; i < locations.length; i++) {
            locations[i] = new File(classPath[i]).toURI().toURL();
        }
        loader = new AgentLoader(locations, new OwnCode(new File(ownClasses), className), isTraced);
        this.level = level;
        lastActions = new int[level.players];
        nanoseconds = (EPOCH + Math.floorMod(seed, EPOCH)) * Clock.MILLISECOND;
        Seeds.begin(seed);
        // Now, because the next controller in this JVM may have another limit.
        System.setProperty("tickscope.maxTicks", Integer.toString(level.maxTicks));
        Class.forName("core.competition.CompetitionParameters", true, loader);
        agentClass = loader.loadClass(className);
        isMultiPlayer = Shape.ancestorNamed(agentClass, "core.player.AbstractMultiPlayer") != null;
        String refereeName = isMultiPlayer ? "core.game.MultiPlayerReferee" : "core.game.SinglePlayerReferee";
        referee = (Referee) loader.loadClass(refereeName).getConstructor().newInstance();
    }

    /** How many ticks of the real game it has the events of. */
    public int ticksSeen() {
        return ticksSeen;
    }

    /** Takes in the events and the actions of the next tick. */
    public void seeTick() {
        Summary summary = Summary.read(level);
        latestCollision = Collision.append(latestCollision, summary, isMultiPlayer);
        for (int player = 0; player < level.players; player++) {
            if (latestSummary == null || latestSummary.isAlive(player)) {
                lastActions[player] = summary.action(player);
            }
        }
        latestSummary = summary;
        ticksSeen++;
    }

    public void construct(long seed, Clock clock, long milliseconds) throws Throwable {
        Simulation state = begin(seed, clock);
        try {
            referee.construct(agentClass, state, lastActions, milliseconds);
        } finally {
            end(clock);
        }
    }

    public int act(long seed, Clock clock, long milliseconds) throws Throwable {
        Simulation state = begin(seed, clock);
        try {
            return referee.act(state, lastActions, milliseconds);
        } finally {
            end(clock);
        }
    }

    public void result(long seed, Clock clock, long milliseconds, boolean hasGivenUp) throws Throwable {
        int[] actions = lastActions.clone();
        if (hasGivenUp) {
            actions[level.seat] = Referee.ESCAPE;
        }
        Simulation state = begin(seed, clock);
        try {
            referee.result(state, actions, milliseconds);
        } finally {
            end(clock);
        }
    }

    public boolean draws() throws Throwable {
        return referee.draws();
    }

    /** What its {@code draw} paints, as a PNG, or null. Whatever else that does is undone. */
    public byte[] paint(Checkpoint now) throws IllegalAccessException {
        beginLooking();
        try {
            return Painting.paint(referee::draw, level.columns * level.blockSize, level.rows * level.blockSize);
        } finally {
            now.restore();
        }
    }

    public boolean explains() {
        return referee.explains();
    }

    /** Its {@code explain} as a {@link Message} of keys and numbers. It goes back to {@code now}, if given. */
    public byte[] explain(Checkpoint now) throws Throwable {
        beginLooking();
        try {
            return Explanation.of(referee.explain(), level.blockSize);
        } finally {
            if (now != null) {
                now.restore();
            }
        }
    }

    Statics statics() {
        return loader.statics;
    }

    AgentLoader loader() {
        return loader;
    }

    Level level() {
        return level;
    }

    /** Null until its constructor has returned. */
    Object agent() {
        return referee.agent();
    }

    private void beginLooking() {
        Seeds.begin(0);
        new VirtualClock(1, 1, false).begin(nanoseconds);
    }

    private Simulation begin(long seed, Clock clock) {
        Thread.currentThread().setContextClassLoader(loader);
        Seeds.begin(seed);
        Simulation state = Simulation.root(level, isMultiPlayer, latestCollision);
        clock.begin(nanoseconds);
        Stopwatch.start();
        return state;
    }

    private void end(Clock clock) {
        Stopwatch.stop();
        nanoseconds += (clock.elapsed() / Clock.MILLISECOND + 1) * Clock.MILLISECOND;
    }
}
