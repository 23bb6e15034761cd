package percorso;

import core.game.StateObservation;
import ontology.Types.ACTIONS;

/** Un nodo di A*. A parità di costo totale viene prima quello più vicino alla meta. */
final class Tappa implements Comparable<Tappa> {
    final StateObservation stato;
    final Tappa precedente;
    final ACTIONS mossa;
    final int costo;
    final double resto;

    Tappa(StateObservation stato, Tappa precedente, ACTIONS mossa, double resto) {
        this.stato = stato;
        this.precedente = precedente;
        this.mossa = mossa;
        this.resto = resto;
        costo = precedente == null ? 0 : precedente.costo + 1;
    }

    @Override
    public int compareTo(Tappa altra) {
        int ordine = Double.compare(costo + resto, altra.costo + altra.resto);
        return ordine != 0 ? ordine : Double.compare(resto, altra.resto);
    }
}
