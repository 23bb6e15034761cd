package lists;

import core.game.Observation;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** It stands still, and makes another kind of search at each tick. Each reports what it held at its end. */
public class Agent extends AbstractPlayer {
    static final int[] DX = {0, -1, 0, 1};
    static final int[] DY = {-1, 0, 1, 0};

    int width, height, size, startX, startY, goalX, goalY;
    boolean[][] wall;

    public Agent(StateObservation state, ElapsedCpuTimer timer) {
        size = state.getBlockSize();
        width = state.getObservationGrid().length;
        height = state.getObservationGrid()[0].length;
        wall = new boolean[width][height];
        for (int x = 0; x < width; x++) {
            for (int y = 0; y < height; y++) {
                for (Observation seen : state.getObservationGrid()[x][y]) {
                    if (seen.itype == 0) {
                        wall[x][y] = true;
                    } else if (seen.category == ontology.Types.TYPE_AVATAR) {
                        startX = x;
                        startY = y;
                    } else {
                        goalX = x;
                        goalY = y;
                    }
                }
            }
        }
    }

    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        switch (state.getGameTick()) {
            case 0: pixels(); break;
            case 1: arrayQueue(); break;
            case 2: stack(); break;
            case 3: comparable(); break;
            case 4: comparator(); break;
            case 5: sortedList(); break;
            case 6: treeSet(); break;
            case 7: levels(); break;
            case 8: states(state); break;
            case 9: parallel(); break;
            case 10: ring(); break;
            case 11: ownRing(); break;
            default: linked();
        }
        return ACTIONS.ACTION_NIL;
    }

    int estimate(int x, int y) {
        return Math.abs(x - goalX) + Math.abs(y - goalY);
    }

    static String row(double x, double y, Object f, Object g, Object h) {
        return "[[" + x + "," + y + "]," + f + "," + g + "," + h + "]";
    }

    static void report(int taken, Object rows, boolean hasPaths) {
        System.out.println("{\"taken\":" + taken + ",\"closed\":null,\"has_paths\":" + hasPaths + ",\"waiting\":" + rows + "}");
    }

    void pixels() {
        Queue<Vector2d> queue = new LinkedList<>();
        Set<String> seen = new HashSet<>();
        queue.add(new Vector2d(startX * size, startY * size));
        seen.add(startX + "_" + startY);
        int taken = 0;
        while (taken++ < 30) {
            Vector2d at = queue.poll();
            for (int d = 0; d < 4; d++) {
                int x = (int) at.x / size + DX[d], y = (int) at.y / size + DY[d];
                if (!wall[x][y] && seen.add(x + "_" + y)) queue.add(new Vector2d(x * size, y * size));
            }
        }
        report(30, Arrays.toString(queue.stream().map(v -> row(v.x / size, v.y / size, null, null, null)).toArray()), false);
    }

    void arrayQueue() {
        int[] queue = new int[width * height], far = new int[width * height], from = new int[width * height];
        Arrays.fill(far, -1);
        Arrays.fill(from, -1);
        int head = 0, tail = 0;
        queue[tail++] = startY * width + startX;
        far[queue[0]] = 0;
        while (head < tail && head < 30) {
            int at = queue[head++];
            for (int d = 0; d < 4; d++) {
                int x = at % width + DX[d], y = at / width + DY[d], next = y * width + x;
                if (!wall[x][y] && far[next] < 0) {
                    far[next] = far[at] + 1;
                    from[next] = at;
                    queue[tail++] = next;
                }
            }
        }
        report(head, Arrays.toString(Arrays.stream(queue, head, tail).mapToObj(i -> row(i % width, i / width, null, far[i], null)).toArray()), true);
    }

    void stack() {
        Stack<int[]> stack = new Stack<>();
        boolean[][] done = new boolean[height][width];
        stack.push(new int[] {startY, startX});
        for (int taken = 0; taken < 25; taken++) {
            int[] top = stack.pop();
            done[top[0]][top[1]] = true;
            for (int d = 0; d < 4; d++) {
                int r = top[0] + DY[d], c = top[1] + DX[d];
                if (!wall[c][r] && !done[r][c]) stack.push(new int[] {r, c});
            }
        }
        LinkedList<String> rows = new LinkedList<>();
        stack.forEach(each -> rows.addFirst(row(each[1], each[0], null, null, null)));
        report(25, rows, false);
    }

    class Nodo implements Comparable<Nodo> {
        final int columna, fila, resto, coste;
        final Nodo padre;

        Nodo(int columna, int fila, Nodo padre) {
            this.columna = columna;
            this.fila = fila;
            this.padre = padre;
            resto = estimate(columna, fila);
            coste = padre == null ? 0 : padre.coste + 1;
        }

        public int compareTo(Nodo otro) {
            int diferencia = coste + resto - otro.coste - otro.resto;
            return diferencia != 0 ? diferencia : resto - otro.resto;
        }

        void expand(Collection<Nodo> into, boolean[][] seen) {
            for (int d = 0; d < 4; d++) {
                int x = columna + DX[d], y = fila + DY[d];
                if (!wall[x][y] && !seen[x][y]) into.add(new Nodo(x, y, this));
                seen[x][y] |= !wall[x][y];
            }
        }

        public String toString() {
            return row(columna, fila, coste + resto, coste, resto);
        }
    }

    boolean[][] onlyStart() {
        boolean[][] seen = new boolean[width][height];
        seen[startX][startY] = true;
        return seen;
    }

    void comparable() {
        PriorityQueue<Nodo> abiertos = new PriorityQueue<>();
        boolean[][] vistos = onlyStart();
        abiertos.add(new Nodo(startX, startY, null));
        for (int taken = 0; taken < 30; taken++) abiertos.poll().expand(abiertos, vistos);
        PriorityQueue<Nodo> copia = new PriorityQueue<>(abiertos);
        List<Nodo> orden = new ArrayList<>();
        while (!copia.isEmpty()) orden.add(copia.poll());
        report(30, orden, true);
    }

    void comparator() {
        int[][] cost = new int[width][height];
        for (int[] column : cost) Arrays.fill(column, Integer.MAX_VALUE);
        PriorityQueue<int[]> open = new PriorityQueue<>((a, b) -> a[2] - b[2]);
        cost[startX][startY] = 0;
        open.add(new int[] {startX, startY, estimate(startX, startY)});
        for (int taken = 0; taken < 30; taken++) {
            int[] at = open.remove();
            for (int d = 0; d < 4; d++) {
                int x = at[0] + DX[d], y = at[1] + DY[d], g = cost[at[0]][at[1]] + 1;
                if (!wall[x][y] && g < cost[x][y]) {
                    cost[x][y] = g;
                    open.add(new int[] {x, y, g + estimate(x, y)});
                }
            }
        }
        List<String> rows = new ArrayList<>();
        for (PriorityQueue<int[]> copy = new PriorityQueue<>(open); !copy.isEmpty(); ) {
            int[] e = copy.poll();
            rows.add(row(e[0], e[1], e[2], e[2] - estimate(e[0], e[1]), estimate(e[0], e[1])));
        }
        report(30, rows, false);
    }

    void sortedList() {
        List<Nodo> lista = new ArrayList<>();
        boolean[][] vistos = onlyStart();
        lista.add(new Nodo(startX, startY, null));
        for (int taken = 0; taken < 30; taken++) {
            Collections.sort(lista);
            lista.remove(0).expand(lista, vistos);
        }
        List<Nodo> orden = new ArrayList<>(lista);
        Collections.sort(orden);
        report(30, orden, true);
    }

    void treeSet() {
        TreeSet<Nodo> open = new TreeSet<>(
                Comparator.<Nodo>naturalOrder().thenComparing(n -> n.fila * 100 - n.columna));
        boolean[][] vistos = onlyStart();
        open.add(new Nodo(startX, startY, null));
        for (int taken = 0; taken < 30; taken++) open.pollFirst().expand(open, vistos);
        report(30, open, true);
    }

    void levels() {
        List<Nodo> layer = new ArrayList<>(), next = new ArrayList<>();
        boolean[][] seen = onlyStart();
        layer.add(new Nodo(startX, startY, null));
        int taken = 0;
        search:
        while (true) {
            next = new ArrayList<>();
            for (Nodo node : layer) {
                node.expand(next, seen);
                if (++taken == 20) break search;
            }
            layer = next;
        }
        int before = taken;
        for (boolean[] column : seen) for (boolean cell : column) before += cell ? -1 : 0;
        List<Nodo> rest = new ArrayList<>(layer.subList(layer.size() + next.size() + before, layer.size()));
        rest.addAll(next);
        List<String> rows = new ArrayList<>();
        for (Nodo node : rest) rows.add(row(node.columna, node.fila, null, node.coste, node.resto));
        report(20, rows, true);
    }

    void parallel() {
        int[] xs = new int[999], ys = new int[999];
        boolean[][] seen = onlyStart();
        xs[0] = startX;
        ys[0] = startY;
        int head = 0, tail = 1;
        while (head < tail && head < 30) {
            int column = xs[head], row = ys[head++];
            for (int d = 0; d < 4; d++) {
                int x = column + DX[d], y = row + DY[d];
                if (wall[x][y] || seen[x][y]) continue;
                seen[x][y] = true;
                xs[tail] = x;
                ys[tail++] = y;
            }
        }
        List<String> rows = new ArrayList<>();
        for (int i = head; i < tail; i++) rows.add(row(xs[i], ys[i], null, null, null));
        report(head, rows, false);
    }

    List<int[]> unseenAround(int[] at, boolean[][] seen) {
        List<int[]> cells = new ArrayList<>();
        for (int d = 0; d < 4; d++) {
            int x = at[0] + DX[d], y = at[1] + DY[d];
            if (!wall[x][y] && !seen[x][y]) cells.add(new int[] {x, y});
            seen[x][y] |= !wall[x][y];
        }
        return cells;
    }

    static String row(int[] cell) {
        return row(cell[0], cell[1], null, null, null);
    }

    void ring() {
        int[][] queue = new int[13][];
        boolean[][] seen = onlyStart();
        queue[0] = new int[] {startX, startY};
        int head = 0, tail = 1, taken = 0;
        while (head != tail && taken++ < 25) {
            int[] at = queue[head];
            head = (head + 1) % queue.length;
            for (int[] cell : unseenAround(at, seen)) {
                queue[tail] = cell;
                tail = (tail + 1) % queue.length;
            }
        }
        List<String> rows = new ArrayList<>();
        for (int i = head; i != tail; i = (i + 1) % queue.length) rows.add(row(queue[i]));
        report(25, rows, false);
    }

    static class Ring {
        final int[][] cells = new int[13][];
        int first, size;

        void put(int[] cell) {
            cells[(first + size++) % cells.length] = cell;
        }

        int[] get() {
            int[] cell = cells[first];
            first = (first + 1) % cells.length;
            size--;
            return cell;
        }
    }

    void ownRing() {
        Ring ring = new Ring();
        boolean[][] seen = onlyStart();
        ring.put(new int[] {startX, startY});
        for (int taken = 0; taken < 25; taken++) unseenAround(ring.get(), seen).forEach(ring::put);
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < ring.size; i++) rows.add(row(ring.cells[(ring.first + i) % 13]));
        report(25, rows, false);
    }

    static class Link {
        int[] cell;
        Link next;
    }

    static class Chain {
        Link front, back;

        void put(int[] cell) {
            Link link = new Link();
            link.cell = cell;
            if (front == null) front = link;
            else back.next = link;
            back = link;
        }

        int[] get() {
            int[] cell = front.cell;
            front = front.next;
            return cell;
        }
    }

    void linked() {
        Chain chain = new Chain();
        boolean[][] seen = onlyStart();
        chain.put(new int[] {startX, startY});
        for (int taken = 0; taken < 25; taken++) unseenAround(chain.get(), seen).forEach(chain::put);
        List<String> rows = new ArrayList<>();
        for (Link link = chain.front; link != null; link = link.next) rows.add(row(link.cell));
        report(25, rows, false);
    }

    static class Branch {
        StateObservation state;
        ArrayList<ACTIONS> moves = new ArrayList<>();
    }

    void states(StateObservation root) {
        Deque<Branch> queue = new ArrayDeque<>();
        queue.add(new Branch());
        queue.peek().state = root;
        for (int taken = 0; taken < 12; taken++) {
            Branch parent = queue.removeFirst();
            for (ACTIONS action : root.getAvailableActions()) {
                Branch child = new Branch();
                child.state = parent.state.copy();
                child.state.advance(action);
                child.moves.addAll(parent.moves);
                child.moves.add(action);
                queue.addLast(child);
            }
        }
        report(12, Arrays.toString(queue.stream().map(each -> {
            Vector2d at = each.state.getAvatarPosition();
            return row(at.x / size, at.y / size, null, each.moves.size(), null);
        }).toArray()), true);
    }
}
