package core.game;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import tickscope.Collision;
import tools.Vector2d;

/**
 * All the events of a game so far. Most agents only count them or read the last few, which takes
 * the same time however long the game has been.
 */
final class EventHistory extends LazyEventSet {
    private static final long serialVersionUID = 1;

    private transient Collision latest;
    /** Those that have been read, by index. */
    private transient Event[] made = new Event[0];
    private boolean isFilled;

    EventHistory(Collision latest) {
        this.latest = latest;
    }

    /** After a tick. */
    void follow(Collision newLatest) {
        Collision known = latest;
        latest = newLatest;
        if (isFilled) {
            addAfter(known);
        }
    }

    @Override
    void fill() {
        if (!isFilled) {
            isFilled = true;
            addAfter(null);
        }
    }

    @Override
    public int size() {
        return isFilled ? super.size() : count();
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public Event last() {
        return descendingIterator().next();
    }

    @Override
    public Iterator<Event> descendingIterator() {
        return isFilled ? super.descendingIterator() : new Backwards();
    }

    private int count() {
        return latest == null ? 0 : latest.index + 1;
    }

    private void addAfter(Collision known) {
        for (Collision each = latest; each != known; each = each.previous) {
            add(event(each));
        }
    }

    private Event event(Collision collision) {
        if (made.length <= collision.index) {
            made = Arrays.copyOf(made, count() + 16);
        }
        if (made[collision.index] == null) {
            made[collision.index] = new Event(
                    collision.tick,
                    collision.fromAvatar,
                    collision.activeType,
                    collision.passiveType,
                    collision.activeId,
                    collision.passiveId,
                    new Vector2d(collision.x, collision.y));
        }
        return made[collision.index];
    }

    private final class Backwards implements Iterator<Event> {
        private Collision next = latest;
        private Event given;

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public Event next() {
            if (next == null) {
                throw new NoSuchElementException();
            }
            given = event(next);
            next = next.previous;
            return given;
        }

        @Override
        public void remove() {
            EventHistory.this.remove(given);
        }
    }
}
