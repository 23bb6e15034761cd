package tickscope;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** The takes from a hand-written queue in an array, which has a head, and a size or a tail. */
final class RingLog extends PopLog {
    private final Field array;
    private final Field head;
    private final Field sizeOrTail;
    private final boolean hasSize;
    private int sizeBefore;

    RingLog(Object owner, Pop pop, int limit) {
        super(owner, limit);
        array = Fields.named(owner.getClass(), pop.arrayField);
        head = Fields.named(owner.getClass(), pop.headField);
        hasSize = pop.sizeField != null;
        sizeOrTail = hasSize ? Fields.named(owner.getClass(), pop.sizeField) : tailOf(owner);
    }

    /** Any other int that is not the capacity. */
    private Field tailOf(Object owner) {
        List<Field> others = Fields.declared(owner.getClass());
        others.removeIf(field -> field.getType() != int.class || field.equals(head));
        if (others.size() > 1) {
            others.removeIf(field -> (int) Fields.read(field, owner) == capacity());
        }
        if (others.size() != 1) {
            throw new IllegalStateException("It has no one tail");
        }
        return others.get(0);
    }

    @Override
    boolean hasNext() {
        sizeBefore = size();
        return sizeBefore > 0;
    }

    @Override
    Object next() {
        return itemAt(0);
    }

    @Override
    boolean hasLostOne() {
        return size() == sizeBefore - 1;
    }

    @Override
    Object items() {
        List<Object> items = new ArrayList<>();
        for (int i = 0, size = size(); i < size; i++) {
            items.add(itemAt(i));
        }
        return items;
    }

    @Override
    int size() {
        int size = (int) Fields.read(sizeOrTail, source) - (hasSize ? 0 : (int) Fields.read(head, source));
        return Math.min(size < 0 ? size + capacity() : size, capacity());
    }

    @Override
    String end() {
        return "first";
    }

    private int capacity() {
        Object items = Fields.read(array, source);
        return items == null ? 0 : Array.getLength(items);
    }

    private Object itemAt(int place) {
        return Array.get(Fields.read(array, source), Math.floorMod((int) Fields.read(head, source) + place, capacity()));
    }
}
