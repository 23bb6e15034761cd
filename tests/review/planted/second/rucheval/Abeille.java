package rucheval;

import java.util.Random;

/** Un individu : une suite de numéros d'actions, et sa note. Le tri met les meilleurs en tête. */
final class Abeille implements Comparable<Abeille> {
    private static final int LONGUEUR = 8;
    private static final double TAUX = 3.0 / LONGUEUR;

    final int[] vol;
    double note;

    private Abeille(int[] vol) {
        this.vol = vol;
    }

    static Abeille auHasard(int premiere, int choix, Random hasard) {
        int[] vol = hasard.ints(LONGUEUR, 0, choix).toArray();
        vol[0] = premiere;
        return new Abeille(vol);
    }

    Abeille copie() {
        return new Abeille(vol.clone());
    }

    void muter(int choix, Random hasard) {
        for (int i = 0; i < LONGUEUR; i++) {
            if (hasard.nextDouble() < TAUX) {
                vol[i] = hasard.nextInt(choix);
            }
        }
    }

    @Override
    public int compareTo(Abeille autre) {
        return Double.compare(autre.note, note);
    }
}
