package probed;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Searches of the numbers from 1, where n leads to 2n and 2n + 1. Each takes five entries. */
public class Searches extends AbstractPlayer {
    static class Heap {
        int[] items = new int[1];
        int last;

        void put(int item) {
            items = Arrays.copyOf(items, items.length + 2);
            items[++last] = item;
            Arrays.sort(items, 1, last + 1);
        }

        int smallest() {
            int top = items[1];
            items[1] = items[last--];
            Arrays.sort(items, 1, last + 1);
            return top;
        }
    }

    static class Ring {
        Object[] items = {"a", "b", "c", "d"};
        int head, size = 4;

        Object next() {
            size--;
            return items[head++ % 4];
        }
    }

    @SuppressWarnings("serial") static class Pile extends ArrayList<Integer> {
        Integer pop() { return remove(size() - 1); }
    }

    static class Table {
        static final List<Integer> SQUARES = new ArrayList<>();
        static { for (int i = 0; i < 9; i++) SQUARES.add(square(i)); }
        static int square(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += Math.abs(n); return sum; }
    }

    final Deque<Integer> kept = new ArrayDeque<>();
    int swallowed;

    public Searches(StateObservation state, ElapsedCpuTimer timer) {
        byQueue();
    }

    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        byQueue(); byStack(); byHeap(); byIterator(); byField(); byField();
        byIndex(); byArray(); byOwnHeap(); bySubclass(); byRing();
        try {
            byException();
        } catch (IllegalStateException found) {
            descend(state, 3);
        }
        stubborn(state);
        return state.getAvailableActions().get(new Random().nextInt(Table.SQUARES.get(2)));
    }

    int byQueue() {
        Queue<Integer> open = new LinkedList<>(List.of(1));
        long sum = 0;
        boolean isOdd = false;
        while (true) {
            int n = open.poll();
            for (int part = 0; part < n; part++) sum++;
            switch (n % 2) { case 0: isOdd = false; break; case 1: isOdd = true; break; case 2: default: }
            switch (n) { case 5: return n; case 1000: continue; default: }
            open.add(2 * n);
            open.add(2 * n + 1);
        }
    }

    void byStack() {
        Stack<Integer> open = new Stack<>();
        open.push(1);
        for (int i = 0; i < 5; i++) {
            int n = open.pop();
            synchronized (this) { open.push(2 * n); open.push(2 * n + 1); }
        }
    }

    void byHeap() {
        PriorityQueue<Integer> open = new PriorityQueue<>(Comparator.reverseOrder());
        open.add(1);
        int turns = 0;
        do {
            int n = open.remove();
            Collections.addAll(open, 2 * n, 2 * n + 1);
        } while (++turns < 5);
    }

    void byIterator() {
        Set<Integer> open = new TreeSet<>(Set.of(1));
        for (int i = 0; i < 5; i++) {
            Iterator<Integer> first = open.iterator();
            int n = first.next();
            first.remove();
            Collections.addAll(open, 2 * n, 2 * n + 1);
        }
    }

    void byField() {
        kept.clear();
        kept.push(1);
        for (int i = 0; i < 5; i++) {
            int n = next();
            kept.push(2 * n);
            kept.push(2 * n + 1);
        }
    }

    int next() { return kept.pop(); }

    void byIndex() {
        List<Integer> open = new ArrayList<>(List.of(1));
        for (int i = 0; i < open.size() && i < 5; i++) {
            open.add(2 * open.get(i));
            open.add(2 * open.get(i) + 1);
        }
    }

    void byArray() {
        int[] open = new int[100];
        int head = 0, tail = 0;
        open[tail++] = 1;
        while (head < tail && head < 5) {
            int n = open[head++];
            open[tail++] = 2 * n;
            open[tail++] = 2 * n + 1;
        }
    }

    void byOwnHeap() {
        Heap open = new Heap();
        open.put(1);
        for (int i = 0; i < 5; i++) {
            int n = open.smallest();
            open.put(2 * n);
            open.put(2 * n + 1);
        }
    }

    void bySubclass() {
        Pile open = new Pile();
        open.add(1);
        for (int i = 0; i < 5; i++) {
            int n = open.pop();
            Collections.addAll(open, 2 * n, 2 * n + 1);
        }
    }

    void byRing() {
        Ring ring = new Ring();
        while (ring.size > 1) ring.next();
    }

    void byException() {
        if (kept != null) {
            List<Integer> open = new ArrayList<>(List.of(1));
            while (!open.isEmpty()) {
                int n = open.remove(0);
                if (n == 5) throw new IllegalStateException();
                Collections.addAll(open, 2 * n, 2 * n + 1);
            }
        }
    }

    void descend(StateObservation state, int depth) {
        for (int i = 0; i < 2 && depth > 0; i++) {
            StateObservation next = state.copy();
            next.advance(i == 0 ? Types.ACTIONS.ACTION_NIL : Types.ACTIONS.ACTION_RIGHT);
            descend(next, depth - 1);
        }
    }

    void stubborn(StateObservation state) {
        int turns = 0;
        while (true) {
            try {
                StateObservation next = state.copy();
                for (int i = 0; i < 2; i++) {
                    next.advance(Types.ACTIONS.ACTION_NIL);
                }
                if (++turns == 4) break;
            } catch (Throwable any) {
                swallowed++;
            }
        }
    }
}
