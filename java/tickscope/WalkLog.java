package tickscope;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** The takes of a {@link Walk}, whose index must go from 0 one by one. */
final class WalkLog extends TakeLog {
    private Call walker;
    /** Among that call's primitives. */
    private int tail;

    private WalkLog(Object queue, int limit) {
        super(queue, limit);
    }

    /** Null if reading it could run the agent's code. */
    static WalkLog of(Object queue, int limit) {
        boolean isPlain = queue.getClass().isArray() || queue.getClass() == ArrayList.class
                || queue.getClass() == LinkedList.class;
        return isPlain ? new WalkLog(queue, limit) : null;
    }

    /** Just before the item at an index is read. */
    void approach(int index, Call call, int tailVariable) {
        if (index == 0) {
            taken.clear();
            count = 0;
            this.call = call;
        }
        walker = call;
        tail = tailVariable;
        isMistaken = index != count || size() <= 0 || (source.getClass().isArray()
                && count + size() > Array.getLength(source));
    }

    void pass(SiteTally site) {
        add(source instanceof List ? ((List<?>) source).get(start()) : Array.get(source, start()), site);
    }

    @Override
    int start() {
        return (int) count;
    }

    @Override
    int size() {
        return (source instanceof List ? ((List<?>) source).size() : (int) walker.primitive(tail)) - start();
    }

    @Override
    String end() {
        return "first";
    }
}
