package tickscope;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One call of a traced method, with a copy of each variable as it was last set. The JVM's own frame
 * would not do: it is gone after a return or an exception, and compiled code drops what it is done with.
 */
public final class Call {
    /** An empty place stands for a variable that has not been set, so null and 0 are kept as these. */
    private static final Object NULL = new Object();
    private static final long ZERO = 0x7ff5_a5a5_5a5a_a5a5L;

    private static final int MAX_ITERATIONS = 8;

    /** An iterator by which the call may remove an item. */
    static final class Iteration {
        final Object collection;
        private final Object iterator;
        Object item;

        private Iteration(Object collection, Object iterator) {
            this.collection = collection;
            this.iterator = iterator;
        }
    }

    final Trace trace;
    final MethodTally tally;
    final Call caller;
    /** Whether the steps of its sites are. */
    final boolean isCounted;
    /** Where it returned, or else the latest site that it was at. */
    int line;
    boolean hasReturned;

    private final Object[] references;
    private final long[] primitives;
    /** By site, whether the call is inside that loop or recursion. */
    private final boolean[] isInside;
    private boolean isFirstTurn;
    /** The one that was used last comes first. */
    private ArrayDeque<Iteration> iterations;

    Call(Trace trace, MethodTally tally, Call caller, boolean isCounted) {
        this.trace = trace;
        this.tally = tally;
        this.caller = caller;
        this.isCounted = isCounted;
        references = new Object[tally.method.references];
        primitives = new long[tally.method.primitives];
        isInside = isCounted ? new boolean[tally.sites.length] : null;
    }

    void keep(int index, Object value) {
        references[index] = value == null ? NULL : value;
    }

    void keep(int index, long bits) {
        primitives[index] = bits ^ ZERO;
    }

    long primitive(int index) {
        return primitives[index] ^ ZERO;
    }

    /** Those that have been set, even if their block has ended. */
    Map<String, Object> variables() {
        Map<String, Object> values = new LinkedHashMap<>();
        for (TracedMethod.Variable variable : tally.method.variables) {
            int index = variable.index;
            if (variable.type == 'L' && references[index] != null) {
                values.put(variable.name, references[index] == NULL ? null : references[index]);
            } else if (variable.type != 'L' && primitives[index] != 0) {
                values.putIfAbsent(variable.name, boxed(variable.type, primitive(index)));
            }
        }
        return values;
    }

    void recur(int site) {
        trace.reach(tally.sites[site]);
        open(site);
        tally.sites[site].steps++;
    }

    void beginLoop(int site) {
        open(site);
        tally.sites[site].entries++;
        isFirstTurn = true;
    }

    void turn(int site) {
        SiteTally loop = tally.sites[site];
        loop.steps += isFirstTurn ? 0 : 1;
        isFirstTurn = false;
        line = loop.site.line;
        trace.reach(loop);
    }

    void close(int site) {
        if (isInside[site]) {
            isInside[site] = false;
            tally.sites[site].close();
        }
    }

    void end() {
        hasReturned = true;
        for (int site = 0; isCounted && site < isInside.length; site++) {
            close(site);
        }
    }

    void iterate(Object collection, Object iterator) {
        if (iterations == null) {
            iterations = new ArrayDeque<>();
        } else if (iterations.size() == MAX_ITERATIONS) {
            iterations.removeLast();
        }
        iterations.addFirst(new Iteration(collection, iterator));
    }

    void next(Object iterator, Object item) {
        Iteration iteration = iterationOf(iterator);
        if (iteration != null) {
            iteration.item = item;
            while (iterations.getFirst() != iteration) { // Those begun since were inside its last turn.
                iterations.removeFirst();
            }
        }
    }

    Iteration iterationOf(Object iterator) {
        if (iterations != null) {
            for (Iteration iteration : iterations) {
                if (iteration.iterator == iterator) {
                    return iteration;
                }
            }
        }
        return null;
    }

    private void open(int site) {
        if (!isInside[site]) {
            isInside[site] = true;
            tally.sites[site].open();
        }
    }

    private static Object boxed(char type, long bits) {
        switch (type) {
            case 'Z':
                return bits != 0;
            case 'C':
                return (char) bits;
            case 'F':
            case 'D':
                return Double.longBitsToDouble(bits);
            default:
                return bits;
        }
    }
}
