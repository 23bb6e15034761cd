package tickscope;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;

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

    private static final int MAX_LIGHT_CALLS = 32;

    private static Trace current;

    final boolean isThorough;
    final List<MethodTally> tallies = new ArrayList<>();
    final Takes takes = new Takes(this);
    /** The innermost running call that is watched. */
    Call top;

    private final List<TracedMethod> methods;
    private final Thread thread = Thread.currentThread();
    private Stops stops;
    private MethodTally[] byMethod = new MethodTally[0];
    private int suspensions;
    private boolean isStopped;
    private long returns;

    static { // Or loading these would be on the agent's clock.
        List.of(Hooks.class, Call.class, MethodTally.class, SiteTally.class, WalkLog.class, ArrayLog.class)
                .forEach(Class::getMethods);
        for (Object collection : List.of(new ArrayList<>(), new LinkedList<>(), new PriorityQueue<>())) {
            CollectionLog.of(collection, 0);
        }
    }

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
        stops = null; // They lead to Python and back, which neither side's collector can see.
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
                top.tally.latestTime = ++returns;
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

    /** Null unless this thread's code is being watched. */
    static Trace active() {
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

    MethodTally tallyOf(int method) {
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
}
