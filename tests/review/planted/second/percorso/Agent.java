package percorso;

import core.game.Observation;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import ontology.Types.ACTIONS;
import ontology.Types.WINNER;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** Cerca con A* la via per l'uscita già nel costruttore, e poi la segue finché è sicura. */
public final class Agent extends AbstractPlayer {
    private static final int MAX_ESPANSIONI = 900;

    private final Random caso = new Random();
    private final List<Vector2d> portali = new ArrayList<>();
    private final Deque<ACTIONS> piano = new ArrayDeque<>();
    private final int lato;
    private final double passoMassimo;
    private final boolean uscitaRaggiungibile;

    public Agent(StateObservation inizio, ElapsedCpuTimer tempo) {
        lato = inizio.getBlockSize();
        // Un oggetto mobile può trasportare l'avatar, che allora fa più di una casella per turno.
        passoMassimo = inizio.getMovablePositions() == null ? 1 : 2;
        if (inizio.getPortalsPositions() != null) {
            for (ArrayList<Observation> tipo : inizio.getPortalsPositions()) {
                for (Observation portale : tipo) {
                    portali.add(portale.position.copy());
                }
            }
        }
        uscitaRaggiungibile = !portali.isEmpty() && pianifica(inizio, tempo);
    }

    @Override
    public ACTIONS act(StateObservation stato, ElapsedCpuTimer tempo) {
        if (!piano.isEmpty() && perso(dopo(stato, piano.peek()))) {
            piano.clear();
        }
        if (piano.isEmpty() && uscitaRaggiungibile) {
            pianifica(stato, tempo);
        }
        return piano.isEmpty() ? ripiego(stato) : piano.poll();
    }

    private boolean pianifica(StateObservation inizio, ElapsedCpuTimer tempo) {
        PriorityQueue<Tappa> aperti = new PriorityQueue<>();
        Set<Chiave> chiusi = new HashSet<>();
        aperti.add(new Tappa(inizio, null, null, stima(inizio)));
        int espansioni = 0;
        while (!aperti.isEmpty() && espansioni < MAX_ESPANSIONI && tempo.remainingTimeMillis() > 3) {
            Tappa tappa = aperti.poll();
            if (tappa.stato.getGameWinner() == WINNER.PLAYER_WINS) {
                for (Tappa t = tappa; t.precedente != null; t = t.precedente) {
                    piano.push(t.mossa);
                }
                return true;
            }
            if (!chiusi.add(new Chiave(tappa.stato))) {
                continue;
            }
            espansioni++;
            for (ACTIONS mossa : inizio.getAvailableActions()) {
                StateObservation seguente = dopo(tappa.stato, mossa);
                if (!perso(seguente)) {
                    aperti.add(new Tappa(seguente, tappa, mossa, stima(seguente)));
                }
            }
        }
        return false;
    }

    /** I turni che servono almeno per toccare un portale: o è l'uscita, o è una scorciatoia. */
    private double stima(StateObservation stato) {
        if (stato.isGameOver()) {
            return 0;
        }
        Vector2d qui = stato.getAvatarPosition();
        List<Integer> distanze = new ArrayList<>();
        for (Vector2d portale : portali) {
            int dx = (int) Math.abs(portale.x - qui.x) / lato;
            int dy = (int) Math.abs(portale.y - qui.y) / lato;
            distanze.add(dx + dy);
        }
        return Collections.min(distanze) / passoMassimo;
    }

    /** Senza un piano: la mossa che rende di più subito, a caso fra quelle pari. */
    private ACTIONS ripiego(StateObservation stato) {
        ACTIONS migliore = ACTIONS.ACTION_NIL;
        double massimo = Double.NEGATIVE_INFINITY;
        for (ACTIONS mossa : stato.getAvailableActions()) {
            StateObservation seguente = dopo(stato, mossa);
            double valore = perso(seguente) ? -1e6 : seguente.getGameScore();
            valore += caso.nextDouble() / 100;
            if (valore > massimo) {
                massimo = valore;
                migliore = mossa;
            }
        }
        return migliore;
    }

    private static StateObservation dopo(StateObservation stato, ACTIONS mossa) {
        StateObservation copia = stato.copy();
        copia.advance(mossa);
        return copia;
    }

    private static boolean perso(StateObservation stato) {
        return stato.getGameWinner() == WINNER.PLAYER_LOSES;
    }
}
