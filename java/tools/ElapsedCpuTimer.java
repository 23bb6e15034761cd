package tools;

/** A stopwatch with a limit. The class loader turns its System.nanoTime() into the budget's clock. */
public class ElapsedCpuTimer {
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** Older versions of GVGAI offer a choice of clocks. Here they are all the same one. */
    public enum TimerType {
        WALL_TIME,
        CPU_TIME,
        USER_TIME
    }

    public TimerType type;

    private long start;
    private long limit;

    public ElapsedCpuTimer() {
        this(TimerType.WALL_TIME);
    }

    public ElapsedCpuTimer(TimerType type) {
        this.type = type;
        start = System.nanoTime();
    }

    public ElapsedCpuTimer copy() {
        ElapsedCpuTimer copy = new ElapsedCpuTimer(type);
        copy.start = start;
        copy.limit = limit;
        return copy;
    }

    public void reset() {
        start = System.nanoTime();
    }

    /** In nanoseconds. */
    public long elapsed() {
        return System.nanoTime() - start;
    }

    public long elapsedNanos() {
        return elapsed();
    }

    public long elapsedMillis() {
        return elapsed() / NANOS_PER_MILLI;
    }

    public double elapsedSeconds() {
        return elapsedMillis() / 1000.0;
    }

    public double elapsedMinutes() {
        return elapsedSeconds() / 60;
    }

    public double elapsedHours() {
        return elapsedMinutes() / 60;
    }

    public void setMaxTimeMillis(long millis) {
        limit = millis * NANOS_PER_MILLI;
    }

    /** Rounded towards zero, and negative once the limit has passed. */
    public long remainingTimeMillis() {
        return (limit - elapsed()) / NANOS_PER_MILLI;
    }

    public boolean exceededMaxTime() {
        return elapsed() > limit;
    }

    @Override
    public String toString() {
        return Double.toString((double) elapsed() / NANOS_PER_MILLI).concat(" ms elapsed");
    }
}
