package tickscope;

import java.util.ArrayList;
import java.util.List;

/** The takes that a {@link Trace} has seen. Each site has the log of the collection that it last took from. */
final class Takes {
    private static final int MAX_LIGHT_TAKEN = 20_000;
    private static final int MAX_TAKEN = 200_000;

    /** Those that have a log. */
    final List<SiteTally> sites = new ArrayList<>();

    private final Trace trace;
    private long time;

    Takes(Trace trace) {
        this.trace = trace;
    }

    void taking(Object collection, boolean isByName, SiteTally site, Call call) {
        CollectionLog log = logOf(collection, CollectionLog.class, site, call);
        if (log != null && !(isByName && log.isElsewhere(site))) {
            trace.reach(log.siteOr(site));
        }
    }

    /** {@code place} is an index, or one of {@link CollectionLog}'s ends. */
    void took(Object collection, Object item, int place, SiteTally site, Call call) {
        CollectionLog log = logOf(collection, CollectionLog.class, site, call);
        if (log != null) {
            log.took(item, place, site);
        }
    }

    /** Another search may use the same collection. */
    void cleared(Object collection) {
        for (int i = 0; i < sites.size(); i++) {
            if (sites.get(i).log.source == collection) {
                sites.get(i).log.clear();
            }
        }
    }

    void walk(Object queue, int index, int tailVariable, int width, SiteTally site, Call call) {
        WalkLog log = logOf(queue, WalkLog.class, site, call);
        if (log != null) {
            log.approach(index, call, tailVariable, width);
            if (!log.isMistaken) {
                trace.reach(log.siteOr(site));
                log.pass(site);
            }
        }
    }

    void popping(Object owner, SiteTally site, Call call) {
        PopLog log = logOf(owner, PopLog.class, site, call);
        if (log != null && log.prepare()) {
            trace.reach(log.siteOr(site));
        }
    }

    void popped(Object item, Object owner, SiteTally site) {
        if (site.log instanceof PopLog && site.log.source == owner) {
            ((PopLog) site.log).popped(item, site);
        }
    }

    /** Null if it cannot be read. */
    private <T extends TakeLog> T logOf(Object source, Class<T> kind, SiteTally site, Call call) {
        if (site.log == null || site.log.source != source || !kind.isInstance(site.log)) {
            TakeLog log = knownOrNewLog(source, kind, site);
            if (log == null) {
                return null;
            } else if (site.log == null) {
                sites.add(site);
            }
            site.log = log;
        }
        TakeLog log = site.log;
        if (log.call == null) {
            boolean isHelper = call != null && call.caller != null && !site.site.isInLoop;
            log.call = isHelper ? call.caller : trace.top;
        }
        while (log.call != null && log.call.hasReturned) {
            log.call = log.call.caller;
        }
        log.time = ++time;
        return kind.cast(log);
    }

    private TakeLog knownOrNewLog(Object source, Class<?> kind, SiteTally site) {
        for (int i = 0; i < sites.size(); i++) {
            TakeLog known = sites.get(i).log;
            if (known.source == source && kind.isInstance(known)) {
                return known;
            }
        }
        int limit = trace.isThorough ? MAX_TAKEN : MAX_LIGHT_TAKEN;
        if (kind == PopLog.class) {
            return PopLog.of(source, site.method.pop, limit);
        }
        return kind == WalkLog.class ? WalkLog.of(source, limit) : CollectionLog.of(source, limit);
    }
}
