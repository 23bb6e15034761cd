package tickscope;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** The takes from a hand-written queue or stack of linked nodes. */
final class LinkedLog extends PopLog {
    private static final int MAX_NODES = 200_000; // They may be linked in a circle.

    private final Field head;
    private final Field link;
    /** What a node is wrapped around. Null if the nodes themselves are the items. */
    private final Field content;
    private Object second;

    LinkedLog(Object owner, Pop pop, int limit) {
        super(owner, limit);
        head = Fields.named(owner.getClass(), pop.headField);
        Class<?> node = head.getType();
        link = Fields.named(node, pop.nextField);
        List<Field> others = Fields.declared(node);
        others.removeIf(field -> field.getType() == node);
        content = others.size() == 1 && !pop.returnsNode ? others.get(0) : null;
    }

    @Override
    boolean hasNext() {
        Object first = Fields.read(head, source);
        second = first == null ? null : Fields.read(link, first);
        return first != null;
    }

    @Override
    Object next() {
        return itemOf(Fields.read(head, source));
    }

    @Override
    boolean hasLostOne() {
        return Fields.read(head, source) == second;
    }

    @Override
    List<Object> items() {
        List<Object> items = new ArrayList<>();
        Object node = Fields.read(head, source);
        while (node != null && items.size() < MAX_NODES) {
            items.add(itemOf(node));
            node = Fields.read(link, node);
        }
        return items;
    }

    @Override
    int size() {
        return items().size();
    }

    @Override
    String end() {
        return "first";
    }

    private Object itemOf(Object node) {
        return content == null ? node : Fields.read(content, node);
    }
}
