package tickscope;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** The takes of a {@link Walk}, whose index must go from 0 one by one. */
final class WalkLog extends TakeLog {
    private Call walker;
    /** Among that call's primitives. */
    private int tail;
    /** The arrays that each hold one part of the items. One that has not been read yet is null. */
    private Object[] columns = {};
    /** If there are several: the items put together, by their number, so that each stays one object. */
    private final Map<Long, Object[]> joined = new HashMap<>();
    private Object[] latest;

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
    void approach(int index, Call call, int tailVariable, int width) {
        boolean hasComeRound = call == walker && count > 0 && !(source instanceof List) && placeOf(count) == 0;
        if (index == 0 && !hasComeRound) {
            clear();
            joined.clear();
            columns = new Object[width];
            columns[0] = source;
            this.call = call;
        }
        walker = call;
        tail = tailVariable;
        isMistaken = columns.length == 0 || size() <= 0 || index != placeOf(count);
    }

    void pass(SiteTally site) {
        add(itemAt(count), site);
        latest = joined.remove(count - 1);
    }

    /** Another part of the item that has just been passed is about to be read. */
    void passBeside(Object array, int index, int column) {
        if (!isMistaken && latest != null && column < latest.length && index >= 0 && index < Array.getLength(array)) {
            columns[column] = array;
            latest[column] = Array.get(array, index);
        }
    }

    @Override
    Object items() {
        List<Object> items = new ArrayList<>();
        for (int i = 0, size = size(); i < size; i++) {
            items.add(itemAt(count + i));
        }
        return items;
    }

    @Override
    int size() {
        if (source instanceof List) {
            return ((List<?>) source).size() - (int) count;
        }
        int length = Array.getLength(source);
        long size = walker.primitive(tail) - count;
        return (int) (size < 0 && length > 0 ? Math.floorMod(size, length) : Math.min(size, length));
    }

    @Override
    String end() {
        return "first";
    }

    private int placeOf(long number) {
        return (int) (source instanceof List ? number : number % Math.max(1, Array.getLength(source)));
    }

    private Object itemAt(long number) {
        int place = placeOf(number);
        if (columns.length == 1) {
            return source instanceof List ? ((List<?>) source).get(place) : Array.get(source, place);
        }
        Object[] item = joined.computeIfAbsent(number, key -> new Object[columns.length]);
        for (int i = 0; i < item.length; i++) {
            item[i] = columns[i] == null || place >= Array.getLength(columns[i]) ? null : Array.get(columns[i], place);
        }
        return item;
    }
}
