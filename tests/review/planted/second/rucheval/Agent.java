package rucheval;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Évolution à horizon glissant : à chaque génération, des mutants remplacent les moins bons. */
public class Agent extends AbstractPlayer {
    private static final int TAILLE = 8;
    private static final int PARENTS = 2;

    private final Random hasard = new Random();
    private final Abeille[] ruche = new Abeille[TAILLE];
    private final List<Types.ACTIONS> actions;

    public Agent(StateObservation etat, ElapsedCpuTimer chrono) {
        actions = etat.getAvailableActions();
    }

    @Override
    public Types.ACTIONS act(StateObservation etat, ElapsedCpuTimer chrono) {
        for (int i = 0; i < TAILLE; i++) {
            ruche[i] = Abeille.auHasard(i % actions.size(), actions.size(), hasard);
            ruche[i].note = noter(ruche[i], etat);
        }
        Arrays.sort(ruche);

        while (chrono.remainingTimeMillis() > 4) {
            for (int i = PARENTS; i < TAILLE; i++) {
                Abeille fille = ruche[hasard.nextInt(PARENTS)].copie();
                fille.muter(actions.size(), hasard);
                fille.note = noter(fille, etat);
                ruche[i] = fille;
            }
            // Le tri est stable : à note égale, les plus jeunes passent ainsi devant.
            Collections.reverse(Arrays.asList(ruche));
            Arrays.sort(ruche);
        }
        return actions.get(ruche[0].vol[0]);
    }

    private double noter(Abeille abeille, StateObservation depart) {
        StateObservation essai = depart.copy();
        for (int i = 0; i < abeille.vol.length && !essai.isGameOver(); i++) {
            essai.advance(actions.get(abeille.vol[i]));
        }
        if (essai.getGameWinner() == Types.WINNER.PLAYER_LOSES) {
            return -Double.MAX_VALUE;
        }
        double gain = essai.getGameScore() - depart.getGameScore();
        return essai.isGameOver() ? gain + 1000 : gain;
    }
}
