package tickscope;

import java.util.ArrayList;
import java.util.List;

/** The items that have left one collection, since the decision began or its search began anew. */
abstract class TakeLog {
    private static final int MAX_SIZES = 2000;

    /** How many waited just before each of the first takes. */
    final List<Integer> sizes = new ArrayList<>();

    /** What the code takes from. */
    final Object source;
    /** The first of them, if there are too many to keep. */
    final List<Object> taken = new ArrayList<>();
    long count;
    /** The innermost watched call that was running at all its takes. */
    Call call;
    /** Where its first item was taken. All its takes are steps of that site. */
    SiteTally site;
    long time;
    /** It has not behaved as its code looked, so nothing is told of it. */
    boolean isMistaken;

    private final int limit;
    private int firstSize;

    TakeLog(Object source, int limit) {
        this.source = source;
        this.limit = limit;
    }

    /** What the agent's code knows it by. */
    Object holder() {
        return source;
    }

    /** A collection or an array that has the waiting items in their order, from {@link #start} on. */
    Object items() {
        return holder();
    }

    SiteTally siteOr(SiteTally first) {
        return site == null ? first : site;
    }

    int start() {
        return 0;
    }

    /** How many are waiting. */
    abstract int size();

    /** As {@code Takes.end} of arena/probing/probe.py. */
    abstract String end();

    int firstSize() {
        return count == 0 ? size() : firstSize;
    }

    void clear() {
        taken.clear();
        sizes.clear();
        count = 0;
        call = null;
        site = null;
    }

    /** Once it has left. */
    void add(Object item, SiteTally at) {
        if (++count == 1) {
            firstSize = size() + 1;
        }
        if (count <= MAX_SIZES) {
            sizes.add(size() + 1);
        }
        if (count <= limit) {
            taken.add(item);
        }
        site = siteOr(at);
        site.steps++;
        site.mostWaiting = Math.max(site.mostWaiting, size() + 1);
    }
}
