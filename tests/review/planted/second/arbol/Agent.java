package arbol;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.Random;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Búsqueda de Monte Carlo en árbol. Los valores se normalizan entre el menor y el mayor vistos. */
public class Agent extends AbstractPlayer {
    private static final int PROFUNDIDAD = 10;
    private static final double VICTORIA = 15;
    private static final double DERROTA = -15;

    private final Random azar = new Random();
    private final ArrayList<Types.ACTIONS> acciones;
    private Nodo raiz;
    private double menor;
    private double mayor;

    public Agent(StateObservation observacion, ElapsedCpuTimer reloj) {
        acciones = observacion.getAvailableActions();
    }

    @Override
    public Types.ACTIONS act(StateObservation observacion, ElapsedCpuTimer reloj) {
        raiz = new Nodo(null, -1, acciones.size());
        menor = Double.MAX_VALUE;
        mayor = -Double.MAX_VALUE;
        do {
            StateObservation estado = observacion.copy();
            Nodo hoja = descender(estado);
            double valor = simular(estado, hoja.nivel);
            menor = Math.min(menor, valor);
            mayor = Math.max(mayor, valor);
            hoja.propagar(valor);
        } while (reloj.remainingTimeMillis() > 3);
        return acciones.get(raiz.masVisitado());
    }

    private Nodo descender(StateObservation estado) {
        Nodo nodo = raiz;
        while (!estado.isGameOver() && nodo.nivel < PROFUNDIDAD) {
            boolean completo = nodo.estaCompleto();
            nodo = completo ? nodo.seleccionar(menor, mayor) : nodo.expandir(azar);
            estado.advance(acciones.get(nodo.indice));
            if (!completo) {
                break;
            }
        }
        return nodo;
    }

    private double simular(StateObservation estado, int nivel) {
        for (int i = nivel; i < PROFUNDIDAD && !estado.isGameOver(); i++) {
            estado.advance(acciones.get(azar.nextInt(acciones.size())));
        }
        double valor = estado.getGameScore();
        if (estado.getGameWinner() == Types.WINNER.PLAYER_WINS) {
            valor += VICTORIA;
        } else if (estado.getGameWinner() == Types.WINNER.PLAYER_LOSES) {
            valor += DERROTA;
        }
        return valor;
    }
}
