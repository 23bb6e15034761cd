package tickscope;

import java.util.function.LongUnaryOperator;

/** Where a {@link Trace} calls back: when a site has had each of some numbers of steps. */
public final class Stops {
    private final String kind;
    private final String file;
    private final int line;
    private final String function;
    private final LongUnaryOperator onReach;
    private long next;

    /** {@code onReach} answers with the next step to stop at, or below 0 to end the decision. */
    public Stops(String kind, String file, int line, String function, long first, LongUnaryOperator onReach) {
        this.kind = kind;
        this.file = file;
        this.line = line;
        this.function = function;
        this.onReach = onReach;
        next = first;
    }

    boolean areAt(SiteTally tally) {
        return tally.site.line == line
                && tally.site.kind.equals(kind)
                && tally.method.file.equals(file)
                && tally.method.title().equals(function);
    }

    boolean isDue(long step) {
        return step == next;
    }

    /** Whether the decision is to go on. */
    boolean callBack() {
        long began = Stopwatch.now();
        try {
            next = onReach.applyAsLong(next);
            return next >= 0;
        } finally {
            Stopwatch.discountSince(began);
        }
    }
}
