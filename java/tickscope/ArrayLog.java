package tickscope;

import java.lang.reflect.Array;
import java.lang.reflect.Field;

/** The takes from a hand-written heap or stack. */
final class ArrayLog extends PopLog {
    private final Field array;
    private final Field sizeField;
    private final int top;
    /** 1 if the size field is the index of the last item, and 0 if it is the index after. */
    private final int beyond;
    private int sizeBefore;

    ArrayLog(Object owner, Pop pop, int limit) {
        super(owner, limit);
        array = Fields.named(owner.getClass(), pop.arrayField);
        sizeField = Fields.named(owner.getClass(), pop.sizeField);
        top = pop.top;
        int size = (int) Fields.read(sizeField, owner);
        // A heap from 1 usually counts its items, and any other gives the first free place.
        boolean isOtherwise =
                top == 1 ? size > 1 && isFilled(size - 1) && !isFilled(size) : size == 0 && isFilled(0) && !isFilled(1);
        beyond = isOtherwise ? 1 - start() : start();
    }

    @Override
    boolean hasNext() {
        sizeBefore = size();
        isMistaken |= holder() == null || start() + sizeBefore > Array.getLength(holder());
        return !isMistaken && sizeBefore > 0;
    }

    @Override
    Object next() {
        return Array.get(holder(), top < 0 ? sizeBefore - 1 : top);
    }

    @Override
    boolean hasLostOne() {
        return size() == sizeBefore - 1;
    }

    @Override
    Object holder() {
        return Fields.read(array, source);
    }

    @Override
    int start() {
        return Math.max(0, top);
    }

    @Override
    int size() {
        return (int) Fields.read(sizeField, source) + beyond - start();
    }

    @Override
    String end() {
        return top < 0 ? "last" : "anywhere";
    }

    private boolean isFilled(int index) {
        Object[] items = holder() instanceof Object[] ? (Object[]) holder() : new Object[0];
        return index >= 0 && index < items.length && items[index] != null;
    }
}
