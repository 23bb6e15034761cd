package probed;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import java.util.function.IntSupplier;
import ontology.Types;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** Once its act has returned, each method that a careless reader might call counts that it was. */
public class Trapped extends AbstractPlayer {
    static int sprung;

    static <T> T spring(T value) { sprung++; return value; }

    enum Mood { CALM { public String toString() { return spring(""); } } }

    static class Base { int n = 1; }

    static class Key extends Base implements Comparable<Key> {
        final int n;
        Key(int n) { this.n = n; }
        public int hashCode() { return spring(n); }
        public boolean equals(Object other) { return spring(this == other); }
        public int compareTo(Key other) { return spring(n - other.n); }
        public String toString() { return spring(""); }
    }

    @SuppressWarnings("serial") static class Chain extends LinkedList<Integer> {
        String label = "chain";
        public int size() { return spring(0); }
        public Iterator<Integer> iterator() { return spring(null); }
        public ListIterator<Integer> listIterator(int from) { return spring(null); }
        public Object[] toArray() { return spring(null); }
    }

    @SuppressWarnings("serial") static class Lookup extends HashMap<Key, Double> {
        public int size() { return spring(0); }
        public Set<Map.Entry<Key, Double>> entrySet() { return spring(null); }
    }

    static class Endless extends AbstractList<Integer> {
        int step = 2;
        public Integer get(int index) { return spring(step); }
        public int size() { return spring(1); }
    }

    static class Unused { static int seed = spring(1); }

    Unused unused;
    Mood mood = Mood.CALM;
    Chain chain = new Chain();
    Lookup lookup = new Lookup();
    Endless endless = new Endless();
    Object wrapped = Collections.unmodifiableList(endless);
    Object safelyWrapped = Collections.unmodifiableList(chain);
    PriorityQueue<Key> heap = new PriorityQueue<>();
    TreeSet<Key> sorted = new TreeSet<>();
    Object part;
    Object entry = Map.entry('k', Types.ACTIONS.ACTION_USE);
    Object byAction = new EnumMap<>(Map.of(Types.ACTIONS.ACTION_LEFT, 0.5f));
    double[][] grid = {{1, Double.NaN}, null};
    long[] many = new long[5000];
    BitSet bits = BitSet.valueOf(new long[] {5});
    Object place = new Vector2d(1, 2);
    Object captured;
    Object events;
    StateObservation first, ahead;

    public Trapped(StateObservation state, ElapsedCpuTimer timer) {
        first = state;
        chain.add(7);
        lookup.put(new Key(4), 0.25);
        for (int n : new int[] {3, 2, 1}) { heap.add(new Key(n)); sorted.add(new Key(n)); }
        part = sorted.headSet(new Key(3));
        many[4999] = Long.MIN_VALUE;
        int goal = sorted.size();
        captured = new IntSupplier() { public int getAsInt() { return spring(goal); } };
    }

    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        ahead = state.copy();
        ahead.advance(Types.ACTIONS.ACTION_DOWN);
        ahead.advance(Types.ACTIONS.ACTION_DOWN);
        events = ahead.getEventsHistory();
        sprung = 0;
        return Types.ACTIONS.ACTION_NIL;
    }
}
