package tickscope;

import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.concurrent.PriorityBlockingQueue;

/** The takes from one of the JDK's collections or maps. */
final class CollectionLog extends TakeLog {
    // Where a take finds its item. Any other number is an index.
    static final int FIRST = -1;
    static final int LAST = -2;
    /** As {@code pop} does, which is the last of a {@code Stack} and the first of a {@code Deque}. */
    static final int TOP = -3;
    static final int ANYWHERE = -4;

    private final Object unwrapped;
    /** Null while no take has told. */
    private String end;
    private Object latest;
    private SiteTally latestSite;

    private CollectionLog(Object collection, Object unwrapped, int limit) {
        super(collection, limit);
        this.unwrapped = unwrapped;
    }

    /** Null unless it is a collection that can be read. */
    static CollectionLog of(Object collection, int limit) {
        Object unwrapped = JdkCollection.unwrap(collection);
        return unwrapped == null ? null : new CollectionLog(collection, unwrapped, limit);
    }

    void took(Object item, int place, SiteTally site) {
        if (item == latest && site != latestSite && count > 0 && unwrapped.getClass().getClassLoader() != null) {
            return; // A subclass's own pop has called remove, and that is known already.
        }
        if (place == ANYWHERE && isElsewhere(site)) {
            return;
        }
        latest = item;
        latestSite = site;
        boolean isEntry = unwrapped instanceof TreeMap && place != ANYWHERE && item instanceof SimpleImmutableEntry;
        add(isEntry ? ((Map.Entry<?, ?>) item).getKey() : item, site);
        String now = endOf(place);
        if (now != null) {
            end = end == null || end.equals(now) ? now : "anywhere";
        }
    }

    /** An item that is removed by name, at another place than the takes, is being replaced. */
    boolean isElsewhere(SiteTally at) {
        return siteOr(at) != at;
    }

    @Override
    void clear() {
        super.clear();
        end = null;
    }

    @Override
    int size() {
        return JdkCollection.size(unwrapped);
    }

    @Override
    String end() {
        return isHeap() ? "heap" : end;
    }

    private String endOf(int place) {
        switch (place) {
            case FIRST:
                return "first";
            case LAST:
                return "last";
            case TOP:
                return unwrapped instanceof Stack ? "last" : "first";
            case ANYWHERE:
                return "anywhere";
            default:
                int left = size();
                return left == 0 ? null : place == 0 ? "first" : place == left ? "last" : "anywhere";
        }
    }

    private boolean isHeap() {
        return unwrapped instanceof PriorityQueue || unwrapped instanceof PriorityBlockingQueue;
    }
}
