package tickscope;

/** The time that an agent is told, whichever of Java's clocks it asks. */
public abstract class Clock {
    static final long MILLISECOND = 1_000_000;

    private static Clock current = new VirtualClock(1, 1, false);
    private static long start;
    private static long calls;

    /** Nanoseconds since the decision began. Each answer is above the one before, or equal to it. */
    abstract long read();

    /** The latest answer, or more. */
    abstract long elapsed();

    void spend(boolean startsSimulation) {}

    /** Makes this the clock of a decision that begins at some time. */
    final void begin(long nanoseconds) {
        current = this;
        start = nanoseconds;
    }

    static long nanoTime() {
        return start + current.read();
    }

    static void noteCall(boolean startsSimulation) {
        calls++;
        current.spend(startsSimulation);
    }

    /** Of the forward model, ever. */
    static long calls() {
        return calls;
    }
}
