package searches;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** A genetic algorithm on a matrix of indexes, with an array of costs beside it. */
public class Matrix extends AbstractPlayer {
    private final Random rng = new Random(3);
    private final int[][] pob = new int[6][7];
    private final double[] coste = new double[6];

    public Matrix(StateObservation state, ElapsedCpuTimer timer) {}

    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        ArrayList<ACTIONS> actions = state.getAvailableActions();
        for (int[] fila : pob) Arrays.setAll(fila, i -> rng.nextInt(actions.size()));
        int mejor = 0;
        for (int generacion = 0; generacion < 4; generacion++) {
            for (int i = 0; i < pob.length; i++) {
                if (i != mejor) pob[i][rng.nextInt(7)] = rng.nextInt(actions.size());
                StateObservation future = state.copy();
                for (int gen : pob[i]) if (!future.isGameOver()) future.advance(actions.get(gen));
                coste[i] = 50 - Report.worth(future);
            }
            for (int i = 0; i < pob.length; i++) if (coste[i] < coste[mejor]) mejor = i;
        }
        Report report = new Report();
        for (int i = 0; i < pob.length; i++) {
            String plan = "";
            for (int gen : pob[i]) plan = Report.then(plan, actions.get(gen));
            report.individual(plan, coste[i]);
        }
        report.printPopulation();
        return actions.get(pob[mejor][0]);
    }
}
