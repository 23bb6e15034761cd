package tickscope;

import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.concurrent.PriorityBlockingQueue;

/** The items that have left one collection, since the decision began or it was last cleared. */
final class TakeLog {
    // Where a take finds its item. Any other number is an index.
    static final int FIRST = -1;
    static final int LAST = -2;
    /** As {@code pop} does, which is the last of a {@code Stack} and the first of a {@code Deque}. */
    static final int TOP = -3;
    static final int ANYWHERE = -4;

    final Object collection;
    /** The first of them, if there are too many to keep. */
    final List<Object> taken = new ArrayList<>();
    long count;
    /** The innermost watched call that was running at all its takes. */
    Call call;
    long time;

    private final Object unwrapped;
    private int firstSize;
    /** Null while every take has left it empty. */
    private String end;
    private Object latest;
    private SiteTally latestSite;

    TakeLog(Object collection, Object unwrapped) {
        this.collection = collection;
        this.unwrapped = unwrapped;
    }

    /** After the take. False if it is known already, as when a subclass's {@code pop} calls {@code remove}. */
    boolean add(Object item, int place, SiteTally site, int limit) {
        if (item == latest && site != latestSite && count > 0 && unwrapped.getClass().getClassLoader() != null) {
            return false;
        }
        if (count++ == 0) {
            firstSize = JdkCollection.size(unwrapped) + 1;
        }
        if (count <= limit) {
            boolean isEntry = unwrapped instanceof TreeMap && place != ANYWHERE; // From pollFirstEntry.
            taken.add(isEntry && item instanceof SimpleImmutableEntry ? ((Map.Entry<?, ?>) item).getKey() : item);
        }
        latest = item;
        latestSite = site;
        String now = endOf(place);
        if (now != null) {
            end = end == null || end.equals(now) ? now : "anywhere";
        }
        return true;
    }

    void clear() {
        taken.clear();
        count = 0;
        call = null;
        end = null;
    }

    int firstSize() {
        return count == 0 ? JdkCollection.size(unwrapped) : firstSize;
    }

    /** As {@code Takes.end} of arena/probing/probe.py. */
    String end() {
        return end == null && isHeap() ? "heap" : end;
    }

    private String endOf(int place) {
        switch (place) {
            case FIRST:
                return isHeap() ? "heap" : "first";
            case LAST:
                return "last";
            case TOP:
                return unwrapped instanceof Stack ? "last" : "first";
            case ANYWHERE:
                return isHeap() ? null : "anywhere"; // That is how a heap's entry is given a better key.
            default:
                int left = JdkCollection.size(unwrapped);
                return left == 0 ? null : place == 0 ? "first" : place == left ? "last" : "anywhere";
        }
    }

    private boolean isHeap() {
        return unwrapped instanceof PriorityQueue || unwrapped instanceof PriorityBlockingQueue;
    }
}
