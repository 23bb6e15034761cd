package tickscope;

/** The takes of a {@link Pop}, each of which must return the item that was expected and leave the others. */
abstract class PopLog extends TakeLog {
    private Object expected;
    private boolean isDue;

    PopLog(Object owner, int limit) {
        super(owner, limit);
    }

    /** Null if its fields cannot be read. */
    static PopLog of(Object owner, Pop pop, int limit) {
        try {
            if (pop.nextField != null) {
                return new LinkedLog(owner, pop, limit);
            }
            return pop.headField == null ? new ArrayLog(owner, pop, limit) : new RingLog(owner, pop, limit);
        } catch (IllegalStateException | ClassCastException | LinkageError error) {
            return null;
        }
    }

    /** Whether it has an item to give. */
    final boolean prepare() {
        isDue = !isMistaken && hasNext();
        expected = isDue ? next() : null;
        return isDue;
    }

    final void popped(Object item, SiteTally site) {
        if (isDue) {
            boolean isExpected = item == expected || (item instanceof Integer && item.equals(expected));
            isMistaken = !isExpected || !hasLostOne();
            add(item, site);
        }
    }

    /** It also notes what {@link #hasLostOne} will compare with. */
    abstract boolean hasNext();

    abstract Object next();

    abstract boolean hasLostOne();
}
