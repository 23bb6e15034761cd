package tickscope;

import java.util.ArrayList;
import java.util.List;

/** The items that have left one collection, since the decision began or its search began anew. */
abstract class TakeLog {
    /** What the code takes from. */
    final Object source;
    /** The first of them, if there are too many to keep. */
    final List<Object> taken = new ArrayList<>();
    long count;
    /** The innermost watched call that was running at all its takes. */
    Call call;
    long time;
    /** It has not behaved as its code looked, so nothing is told of it. */
    boolean isMistaken;

    private final int limit;
    private int firstSize;

    TakeLog(Object source, int limit) {
        this.source = source;
        this.limit = limit;
    }

    /** What holds the waiting items, from {@link #start} on. */
    Object holder() {
        return source;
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
        count = 0;
        call = null;
    }

    /** Once it has left. */
    void add(Object item, SiteTally site) {
        if (++count == 1) {
            firstSize = size() + 1;
        }
        if (count <= limit) {
            taken.add(item);
        }
        site.steps++;
        site.logged++;
    }
}
