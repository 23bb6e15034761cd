package core.game;

import java.util.Collection;
import java.util.Iterator;
import java.util.NavigableSet;
import java.util.Spliterator;
import java.util.TreeSet;

/** A {@code TreeSet} that is filled just before any method needs its tree. */
abstract class LazyEventSet extends TreeSet<Event> {
    private static final long serialVersionUID = 1;

    /** Adds all the events, the first time that it is called. */
    abstract void fill();

    @Override
    public Iterator<Event> iterator() {
        fill();
        return super.iterator();
    }

    @Override
    public Spliterator<Event> spliterator() {
        fill();
        return super.spliterator();
    }

    @Override
    public Event first() {
        fill();
        return super.first();
    }

    @Override
    public boolean contains(Object event) {
        fill();
        return super.contains(event);
    }

    @Override
    public boolean add(Event event) {
        fill();
        return super.add(event);
    }

    @Override
    public boolean addAll(Collection<? extends Event> others) {
        fill();
        return super.addAll(others);
    }

    @Override
    public boolean remove(Object event) {
        fill();
        return super.remove(event);
    }

    @Override
    public void clear() {
        fill();
        super.clear();
    }

    @Override
    public Event pollFirst() {
        fill();
        return super.pollFirst();
    }

    @Override
    public Event pollLast() {
        fill();
        return super.pollLast();
    }

    @Override
    public Event lower(Event event) {
        fill();
        return super.lower(event);
    }

    @Override
    public Event floor(Event event) {
        fill();
        return super.floor(event);
    }

    @Override
    public Event ceiling(Event event) {
        fill();
        return super.ceiling(event);
    }

    @Override
    public Event higher(Event event) {
        fill();
        return super.higher(event);
    }

    @Override
    public NavigableSet<Event> descendingSet() {
        fill();
        return super.descendingSet();
    }

    @Override
    public NavigableSet<Event> subSet(Event from, boolean withFrom, Event to, boolean withTo) {
        fill();
        return super.subSet(from, withFrom, to, withTo);
    }

    @Override
    public NavigableSet<Event> headSet(Event to, boolean withTo) {
        fill();
        return super.headSet(to, withTo);
    }

    @Override
    public NavigableSet<Event> tailSet(Event from, boolean withFrom) {
        fill();
        return super.tailSet(from, withFrom);
    }

    @Override
    public Object clone() {
        fill();
        return super.clone();
    }

    /** It is serialised as a plain one. */
    Object writeReplace() {
        return new TreeSet<>(this);
    }
}
