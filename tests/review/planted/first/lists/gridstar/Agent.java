package gridstar;

import core.game.Observation;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.PriorityQueue;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** A* on a grid of its own. It plans in the constructor, and again when the route is used up. */
public class Agent extends AbstractPlayer {
    static final ACTIONS[] MOVES = {
        ACTIONS.ACTION_UP, ACTIONS.ACTION_DOWN, ACTIONS.ACTION_LEFT, ACTIONS.ACTION_RIGHT
    };
    static final int[] DX = {0, 0, -1, 1};
    static final int[] DY = {-1, 1, 0, 0};

    static class Nodo implements Comparable<Nodo> {
        int x, y, g, h;
        Nodo padre;
        ACTIONS accion;

        public int compareTo(Nodo otro) {
            return Integer.compare(g + h, otro.g + otro.h);
        }
    }

    final Deque<ACTIONS> ruta = new ArrayDeque<>();
    int bloque, metaX, metaY;

    public Agent(StateObservation so, ElapsedCpuTimer timer) {
        bloque = so.getBlockSize();
        buscar(so);
    }

    public ACTIONS act(StateObservation so, ElapsedCpuTimer timer) {
        if (ruta.isEmpty()) buscar(so);
        return ruta.isEmpty() ? ACTIONS.ACTION_NIL : ruta.pop();
    }

    Nodo nodo(int x, int y, Nodo padre, ACTIONS accion) {
        Nodo n = new Nodo();
        n.x = x;
        n.y = y;
        n.padre = padre;
        n.accion = accion;
        n.g = padre == null ? 0 : padre.g + 1;
        n.h = Math.abs(x - metaX) + Math.abs(y - metaY);
        return n;
    }

    void buscar(StateObservation so) {
        ArrayList<Observation>[][] grid = so.getObservationGrid();
        int ancho = grid.length, alto = grid[0].length;
        int x0 = (int) so.getAvatarPosition().x / bloque;
        int y0 = (int) so.getAvatarPosition().y / bloque;
        boolean[][] muro = new boolean[ancho][alto];
        for (int x = 0; x < ancho; x++) {
            for (int y = 0; y < alto; y++) {
                for (Observation o : grid[x][y]) {
                    if (o.itype == 0) {
                        muro[x][y] = true;
                    } else if (x != x0 || y != y0) {
                        metaX = x;
                        metaY = y;
                    }
                }
            }
        }
        boolean[][] cerrados = new boolean[ancho][alto];
        PriorityQueue<Nodo> abiertos = new PriorityQueue<>();
        abiertos.add(nodo(x0, y0, null, null));
        for (int vueltas = 0; vueltas < 2000 && !abiertos.isEmpty(); vueltas++) {
            Nodo actual = abiertos.poll();
            if (actual.x == metaX && actual.y == metaY) {
                for (Nodo n = actual; n.padre != null; n = n.padre) ruta.push(n.accion);
                return;
            }
            if (cerrados[actual.x][actual.y]) continue;
            cerrados[actual.x][actual.y] = true;
            for (int i = 0; i < 4; i++) {
                int x = actual.x + DX[i], y = actual.y + DY[i];
                if (x < 0 || y < 0 || x >= ancho || y >= alto || muro[x][y]) continue;
                if (!cerrados[x][y]) abiertos.add(nodo(x, y, actual, MOVES[i]));
            }
        }
    }
}
