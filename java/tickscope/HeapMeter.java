package tickscope;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * The most heap that an agent has needed: what it held before a decision, and what it allocated in it.
 * The heap's own peak would not do, since any agent fills the young generation with garbage in time.
 */
public final class HeapMeter {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans();

    /** Bytes that were allocated to load classes. */
    private static long discounted;

    private final long baseline = liveBytes();
    private long held;
    private long peak;
    private long allocatedBefore;
    private int decisions;

    public void beginDecision() {
        // A collection takes milliseconds, so they become ever rarer.
        if (Integer.bitCount(decisions++) == 1) {
            held = Math.max(0, liveBytes() - baseline);
        }
        allocatedBefore = allocated();
    }

    /** The heap's peak bounds a decision whose garbage was collected along the way. */
    public void endDecision() {
        long needed = held + allocated() - allocatedBefore;
        if (needed > peak) {
            peak = Math.max(peak, Math.min(needed, heapPeak() - baseline));
        }
    }

    public long peakBytes() {
        return Math.max(peak, liveBytes() - baseline);
    }

    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    static long allocated() {
        return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId()) - discounted;
    }

    /** Leaves out the bytes since an earlier {@link #allocated}. */
    static void discountSince(long earlier) {
        long bytes = allocated() - earlier;
        discounted += bytes;
    }

    private static long heapPeak() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : POOLS) {
            bytes += pool.getType() == MemoryType.HEAP ? pool.getPeakUsage().getUsed() : 0;
        }
        return bytes;
    }

    private static long liveBytes() {
        System.gc();
        long bytes = 0;
        for (MemoryPoolMXBean pool : POOLS) {
            bytes += pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage().getUsed() : 0;
        }
        return bytes;
    }
}
