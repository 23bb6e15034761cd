package tickscope;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What {@link Hooks} report of one decision, on the thread that makes it. Nothing of the agent's or of
 * its controller's leads here, so no checkpoint holds any of it.
 *
 * <p>A light trace counts no steps. It watches only the methods that are {@link TracedMethod#isKept},
 * only their outermost calls, and gives up on one that is called often.
 */
public final class Trace {
    static final int MAX_METHODS = Short.MAX_VALUE;
    /** By method, whether its next call may be. */
    static final boolean[] WATCHED = new boolean[MAX_METHODS];

    private static final int MAX_LIGHT_CALLS = 64;
    private static final int MAX_LIGHT_TAKEN = 20_000;
    private static final int MAX_TAKEN = 200_000;

    private static Trace current;

    final boolean isThorough;
    final List<MethodTally> tallies = new ArrayList<>();
    final List<SiteTally> takeSites = new ArrayList<>();
    /** The innermost running call that is watched. */
    Call top;

    private final List<TracedMethod> methods;
    private final Stops stops;
    private final Thread thread = Thread.currentThread();
    private MethodTally[] byMethod = new MethodTally[0];
    private int suspensions;
    private boolean isStopped;
    /** It orders returns and takes. */
    private long time;

    /** {@code stops} may be null. */
    public Trace(Controller controller, boolean isThorough, Stops stops) {
        methods = controller.loader().tracedMethods;
        this.isThorough = isThorough;
        this.stops = stops;
    }

    public void begin() {
        current = this;
        Arrays.fill(WATCHED, true);
    }

    public void end() {
        unwindTo(null);
        current = null;
        Arrays.fill(WATCHED, false);
    }

    static Call enter(int method) {
        Trace trace = active();
        return trace == null ? null : trace.push(trace.tallyOf(method));
    }

    static void suspend(int change) {
        Trace trace = current;
        if (trace != null && trace.thread == Thread.currentThread()) {
            trace.suspensions += change;
        }
    }

    /** {@code place} is an index, or one of {@link TakeLog}'s ends. */
    static void took(Object collection, Object item, int place, int method, Call call, int site) {
        Trace trace = active();
        if (trace == null) {
            return;
        }
        SiteTally tally = trace.tallyOf(method).sites[site];
        TakeLog log = trace.logOf(collection, tally, call);
        if (log != null && log.add(item, place, tally, trace.isThorough ? MAX_TAKEN : MAX_LIGHT_TAKEN)) {
            tally.steps++;
            tally.logged++;
        }
    }

    /** Another search may use the same collection. */
    static void cleared(Object collection) {
        Trace trace = active();
        for (int i = 0; trace != null && i < trace.takeSites.size(); i++) {
            SiteTally tally = trace.takeSites.get(i);
            if (tally.log.collection == collection) {
                tally.log.clear();
                tally.logged = 0;
            }
        }
    }

    void taking(Object collection, int method, Call call, int site) {
        SiteTally tally = tallyOf(method).sites[site];
        if (logOf(collection, tally, call) != null) {
            reach(tally);
        }
    }

    void leave(Call call, int line) {
        call.line = line;
        unwindTo(call.caller);
    }

    /** Ends the calls inside one. An exception leaves them without a word. */
    void unwindTo(Call call) {
        for (; top != call && top != null; top = top.caller) {
            top.end();
            if (top.tally.method.isKept) {
                top.tally.latest = top;
                top.tally.latestTime = ++time;
            }
            WATCHED[top.tally.method.number] = true;
        }
    }

    /** An agent that has caught the error of a stop gets it again at each step. */
    void reach(SiteTally site) {
        if (site.isStop && !isStopped && stops.isDue(site.steps)) {
            isStopped = !stops.callBack();
        }
        if (isStopped) {
            throw new StopError();
        }
    }

    private static Trace active() {
        Trace trace = current;
        return trace != null && trace.thread == Thread.currentThread() && trace.suspensions == 0 ? trace : null;
    }

    private Call push(MethodTally tally) {
        if (!isThorough) {
            WATCHED[tally.method.number] = false;
            if (!tally.method.isKept || ++tally.calls > MAX_LIGHT_CALLS) {
                tally.latest = null;
                return null;
            }
        }
        top = new Call(this, tally, top, isThorough);
        return top;
    }

    private MethodTally tallyOf(int method) {
        if (method >= byMethod.length) {
            byMethod = Arrays.copyOf(byMethod, methods.size());
        }
        if (byMethod[method] == null) {
            byMethod[method] = new MethodTally(methods.get(method));
            tallies.add(byMethod[method]);
            for (SiteTally site : byMethod[method].sites) {
                site.isStop = stops != null && stops.areAt(site);
            }
        }
        return byMethod[method];
    }

    /** Null unless it is a collection that can be read. */
    private TakeLog logOf(Object collection, SiteTally site, Call call) {
        if (site.log == null || site.log.collection != collection) {
            TakeLog log = knownOrNewLog(collection);
            if (log == null) {
                return null;
            } else if (site.log == null) {
                takeSites.add(site);
            }
            site.log = log;
            site.logged = 0;
        }
        TakeLog log = site.log;
        if (log.call == null) {
            boolean isHelper = call != null && call.caller != null && !site.site.isInLoop;
            log.call = isHelper ? call.caller : top;
        }
        while (log.call != null && log.call.hasReturned) {
            log.call = log.call.caller;
        }
        log.time = ++time;
        return log;
    }

    private TakeLog knownOrNewLog(Object collection) {
        for (SiteTally site : takeSites) {
            if (site.log.collection == collection) {
                return site.log;
            }
        }
        Object unwrapped = JdkCollection.unwrap(collection);
        return unwrapped == null ? null : new TakeLog(collection, unwrapped);
    }
}
