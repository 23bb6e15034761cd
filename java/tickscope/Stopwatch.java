package tickscope;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * The time that counts against an agent. As in GVGAI that is its thread's time on the processor, so
 * the garbage collector's is left out, except on Windows, whose measure of it is too coarse.
 */
public final class Stopwatch {
    private static final boolean USES_WALL_TIME = System.getProperty("os.name").contains("Windows");
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static long thread;
    private static long began;
    private static long stopped;
    private static int wholeMilliseconds;
    /** The wall time before which that cannot have changed. Asking for the thread's time is slow. */
    private static long validUntil;

    private Stopwatch() {}

    /** Of the latest call to an agent. */
    public static double milliseconds() {
        return (double) (stopped - began) / Clock.MILLISECOND;
    }

    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    static void start() {
        thread = Thread.currentThread().getId();
        began = now();
        validUntil = System.nanoTime();
    }

    static void stop() {
        stopped = now();
    }

    /** Leaves out the time since an earlier {@link #now}. */
    static void discountSince(long earlier) {
        began += now() - earlier;
    }

    static int wholeMilliseconds() {
        long wall = System.nanoTime();
        if (wall - validUntil >= 0) {
            long elapsed = now() - began;
            wholeMilliseconds = (int) (elapsed / Clock.MILLISECOND);
            validUntil = wall + Clock.MILLISECOND - elapsed % Clock.MILLISECOND;
        }
        return wholeMilliseconds;
    }

    static long now() {
        if (USES_WALL_TIME) {
            return System.nanoTime();
        }
        return thread == 0 ? 0 : THREADS.getThreadCpuTime(thread);
    }
}
