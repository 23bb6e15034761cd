package searches;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** MCTS with its root in a local, and children in an array with gaps. */
public class Gaps extends AbstractPlayer {
    private final Random rng = new Random(1);
    private final ACTIONS[] zuege;

    static class Knoten {
        Knoten[] kinder;
        int tiefe;
        float summe;
        long besuche;
        double c = Math.sqrt(2);
    }

    public Gaps(StateObservation state, ElapsedCpuTimer timer) {
        ArrayList<ACTIONS> all = state.getAvailableActions();
        Collections.rotate(all = new ArrayList<>(all), 1);
        zuege = all.toArray(new ACTIONS[0]);
    }

    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        Knoten wurzel = new Knoten();
        for (int i = 0; i < 40; i++) besuche(wurzel, state.copy());
        Report report = new Report();
        describe(wurzel, "", report);
        report.printTree();
        return zuege[0];
    }

    private double besuche(Knoten knoten, StateObservation state) {
        double wert;
        if (state.isGameOver() || (knoten.besuche == 0 && knoten.tiefe > 0)) {
            for (int i = 0; i < 4 && !state.isGameOver(); i++) state.advance(zuege[rng.nextInt(zuege.length)]);
            wert = Report.worth(state);
        } else {
            if (knoten.kinder == null) knoten.kinder = new Knoten[zuege.length];
            int zug = waehle(knoten);
            if (knoten.kinder[zug] == null) {
                knoten.kinder[zug] = new Knoten();
                knoten.kinder[zug].tiefe = knoten.tiefe + 1;
            }
            state.advance(zuege[zug]);
            wert = besuche(knoten.kinder[zug], state);
        }
        knoten.besuche++;
        knoten.summe += wert;
        return wert;
    }

    private int waehle(Knoten knoten) {
        int bester = 0;
        double hoechster = -1e9;
        for (int i = 0; i < zuege.length; i++) {
            Knoten kind = knoten.kinder[i];
            double wert = kind == null
                    ? 1e6 + rng.nextDouble()
                    : kind.summe / kind.besuche + kind.c * Math.sqrt(Math.log(knoten.besuche) / kind.besuche);
            if (wert > hoechster) {
                hoechster = wert;
                bester = i;
            }
        }
        return bester;
    }

    private void describe(Knoten knoten, String path, Report report) {
        report.node(path, knoten.besuche, (double) knoten.summe / knoten.besuche);
        for (int i = 0; knoten.kinder != null && i < zuege.length; i++) {
            if (knoten.kinder[i] != null) describe(knoten.kinder[i], Report.then(path, zuege[i]), report);
        }
    }
}
