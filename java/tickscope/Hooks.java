package tickscope;

import java.util.Map;

/**
 * What {@link Instrumenter} makes an agent's methods call. Each is short enough for the JIT to inline,
 * and the {@link Call} is null for a call that is not watched, so that one costs next to nothing.
 */
public final class Hooks {
    private Hooks() {}

    public static Call enter(int method) {
        return Trace.WATCHED[method] ? Trace.enter(method) : null;
    }

    public static void leave(Call call, int line) {
        if (call != null) {
            call.trace.leave(call, line);
        }
    }

    public static void caught(Call call, int unused) {
        if (call != null) {
            call.trace.unwindTo(call);
        }
    }

    public static Call suspend() {
        Trace.suspend(1);
        return null;
    }

    public static void resume() {
        Trace.suspend(-1);
    }

    public static void keep(Object value, Call call, int index) {
        if (call != null) {
            call.keep(index, value);
        }
    }

    public static void keep(int value, Call call, int index) {
        if (call != null) {
            call.keep(index, value);
        }
    }

    public static void keep(long value, Call call, int index) {
        if (call != null) {
            call.keep(index, value);
        }
    }

    public static void keep(float value, Call call, int index) {
        if (call != null) {
            call.keep(index, Double.doubleToRawLongBits(value));
        }
    }

    public static void keep(double value, Call call, int index) {
        if (call != null) {
            call.keep(index, Double.doubleToRawLongBits(value));
        }
    }

    public static void recur(Call call, int site) {
        if (call != null && call.isCounted) {
            call.recur(site);
        }
    }

    public static void beginLoop(Call call, int site) {
        if (call != null && call.isCounted) {
            call.beginLoop(site);
        }
    }

    public static void turn(Call call, int site) {
        if (call != null && call.isCounted) {
            call.turn(site);
        }
    }

    public static void endLoop(Call call, int site) {
        if (call != null && call.isCounted) {
            call.close(site);
        }
    }

    public static void taking(Object collection, int method, Call call, int site) {
        if (call != null && call.isCounted) {
            call.trace.takes.taking(collection, false, call.tally.sites[site], call);
        }
    }

    public static void taking(Object list, int index, int method, Call call, int site) {
        taking(list, method, call, site);
    }

    public static void taking(Object collection, Object item, int method, Call call, int site) {
        if (call != null && call.isCounted) {
            call.trace.takes.taking(collection, true, call.tally.sites[site], call);
        }
    }

    public static void took(Object collection, Object item, int end, int method, Call call, int site) {
        if (item != null) {
            tookAt(collection, item, end, method, call, site);
        }
    }

    public static void took(Object list, int index, Object item, int method, Call call, int site) {
        tookAt(list, item, index, method, call, site);
    }

    public static void took(Object collection, Object item, boolean wasThere, int method, Call call, int site) {
        if (wasThere) {
            tookAt(collection, item, CollectionLog.ANYWHERE, method, call, site);
        }
    }

    public static void took(Object map, Object key, Object value, int method, Call call, int site) {
        if (value != null && map instanceof Map) {
            tookAt(map, key, CollectionLog.ANYWHERE, method, call, site);
        }
    }

    public static void clear(Object collection) {
        Trace trace = Trace.active();
        if (trace != null) {
            trace.takes.cleared(collection);
        }
    }

    public static void walk(Object queue, int index, int tailVariable, int width, int method, Call call, int site) {
        if (call != null && queue != null) {
            call.trace.takes.walk(queue, index, tailVariable, width, call.tally.sites[site], call);
        }
    }

    public static void walkBeside(Object array, int index, int column, int method, Call call, int site) {
        if (call != null && array != null && call.tally.sites[site].log instanceof WalkLog) {
            ((WalkLog) call.tally.sites[site].log).passBeside(array, index, column);
        }
    }

    public static void popping(Object owner, int method, Call call, int site) {
        Trace trace = Trace.active();
        if (trace != null) {
            trace.takes.popping(owner, trace.tallyOf(method).sites[site], call);
        }
    }

    public static void popped(Object item, Object owner, int method, Call call, int site) {
        Trace trace = Trace.active();
        if (trace != null) {
            trace.takes.popped(item, owner, trace.tallyOf(method).sites[site]);
        }
    }

    public static void popped(int item, Object owner, int method, Call call, int site) {
        popped((Object) item, owner, method, call, site);
    }

    public static void iterate(Object collection, Object iterator, Call call, int unused) {
        if (call != null) {
            call.iterate(collection, iterator);
        }
    }

    public static void next(Object iterator, Object item, Call call, int unused) {
        if (call != null) {
            call.next(iterator, item);
        }
    }

    public static void removing(Object iterator, int method, Call call, int site) {
        Call.Iteration iteration = call == null ? null : call.iterationOf(iterator);
        if (iteration != null) {
            taking(iteration.collection, method, call, site);
        }
    }

    public static void removed(Object iterator, int method, Call call, int site) {
        Call.Iteration iteration = call == null ? null : call.iterationOf(iterator);
        if (iteration != null) {
            tookAt(iteration.collection, iteration.item, CollectionLog.ANYWHERE, method, call, site);
        }
    }

    private static void tookAt(Object collection, Object item, int place, int method, Call call, int site) {
        Trace trace = Trace.active();
        if (trace != null) {
            trace.takes.took(collection, item, place, trace.tallyOf(method).sites[site], call);
        }
    }
}
