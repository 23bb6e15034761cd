package tickscope;

import java.util.Arrays;

/**
 * The clock of a budget of time. It goes in whole milliseconds, which is all that GVGAI's timer
 * tells, so counting its answers in each is enough to give the same ones again.
 */
public final class MeasuredClock extends Clock {
    /**
     * The time is also up once a decision has taken this much more memory. An agent that keeps its
     * states makes them so fast here that it would fill the heap, which it never did in GVGAI.
     */
    private static final long MAX_GROWTH_BYTES = 320L << 20;

    private final long heapAtStart = heapInUse();
    private final int budget;
    private final long[] recorded;
    private long[] answers = new long[64];
    private int millisecond;
    private long reads;
    /** How far ahead of the stopwatch the record, or a full heap, has left this clock. */
    private int lead;

    /** It answers as {@code recorded} says for as long as that lasts, and then goes by the stopwatch. */
    public MeasuredClock(int milliseconds, long[] recorded) {
        budget = milliseconds;
        this.recorded = recorded;
    }

    /** How often it answered in each millisecond. */
    public long[] answers() {
        return Arrays.copyOf(answers, millisecond + 1);
    }

    @Override
    synchronized long read() {
        if (!followRecord()) {
            followStopwatch();
        }
        makeRoom();
        answers[millisecond]++;
        reads++;
        return elapsed();
    }

    /** A nanosecond for each read keeps a short interval from being 0, which an agent may divide by. */
    @Override
    long elapsed() {
        return millisecond * MILLISECOND + Math.min(reads, MILLISECOND - 1);
    }

    private boolean followRecord() {
        for (int next = millisecond; next < recorded.length; next++) {
            long given = next == millisecond ? answers[next] : 0;
            if (given < recorded[next]) {
                millisecond = next;
                lead = millisecond - Stopwatch.wholeMilliseconds();
                return true;
            }
        }
        return false;
    }

    private void followStopwatch() {
        int now = lead + Stopwatch.wholeMilliseconds();
        if (now > millisecond) {
            if (now < budget && heapInUse() - heapAtStart > MAX_GROWTH_BYTES) {
                lead += budget - now;
                now = budget;
            }
            millisecond = now;
        }
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private void makeRoom() {
        if (millisecond >= answers.length) {
            answers = Arrays.copyOf(answers, 2 * millisecond);
        }
    }
}
