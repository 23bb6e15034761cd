package tickscope;

/** The clock of a budget of calls or of iterations: using up the budget uses up the time. */
public final class VirtualClock extends Clock {
    /** A loop may ask this often between two calls for nothing. */
    private static final int FREE_READS = 8;
    /** After that the time creeps on, so that a search that never simulates ends too. */
    private static final long NANOSECONDS_A_READ = 2_000;

    private final double nanosecondsAUnit;
    private final boolean countsSimulations;
    private long used;
    private long crept;
    private int readsSinceCall;

    /** With {@code countsSimulations} the amount is one of copies that are advanced, and not of calls. */
    public VirtualClock(long milliseconds, long amount, boolean countsSimulations) {
        nanosecondsAUnit = (double) milliseconds * MILLISECOND / amount;
        this.countsSimulations = countsSimulations;
    }

    /** Of the amount. */
    public long used() {
        return used;
    }

    @Override
    long read() {
        crept += ++readsSinceCall > FREE_READS ? NANOSECONDS_A_READ : 1;
        return elapsed();
    }

    @Override
    long elapsed() {
        return (long) (used * nanosecondsAUnit) + crept;
    }

    @Override
    void spend(boolean startsSimulation) {
        readsSinceCall = 0;
        if (startsSimulation || !countsSimulations) {
            used++;
        }
    }
}
