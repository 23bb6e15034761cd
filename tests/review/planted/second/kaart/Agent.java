package kaart;

import core.game.Observation;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import ontology.Types;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** Dijkstra op een eigen kaart, naar het dichtstbijzijnde voorwerp waar we nog niet waren. */
public class Agent extends AbstractPlayer {
    private static final int MUUR = 0;
    private static final int MAX_STAPPEN = 1500;
    private static final int[] DX = {0, 1, 0, -1};
    private static final int[] DY = {-1, 0, 1, 0};
    private static final ACTIONS[] RICHTING = {
        ACTIONS.ACTION_UP, ACTIONS.ACTION_RIGHT, ACTIONS.ACTION_DOWN, ACTIONS.ACTION_LEFT
    };

    private static class Vak {
        final int x;
        final int y;
        final int afstand;
        final Vak vorige;
        final int richting;

        Vak(int x, int y, int afstand, Vak vorige, int richting) {
            this.x = x;
            this.y = y;
            this.afstand = afstand;
            this.vorige = vorige;
            this.richting = richting;
        }
    }

    private final Random toeval = new Random();
    private final int breedte;
    private final int hoogte;
    private final boolean[][] geweest;
    private final boolean[][] versperd;
    private int[][] kosten;
    private boolean[][] doel;
    private Vak stap;

    public Agent(StateObservation spel, ElapsedCpuTimer klok) {
        breedte = spel.getObservationGrid().length;
        hoogte = spel.getObservationGrid()[0].length;
        geweest = new boolean[breedte][hoogte];
        versperd = new boolean[breedte][hoogte];
    }

    @Override
    public ACTIONS act(StateObservation spel, ElapsedCpuTimer klok) {
        int x = (int) Math.round(spel.getAvatarPosition().x / spel.getBlockSize());
        int y = (int) Math.round(spel.getAvatarPosition().y / spel.getBlockSize());
        x = Math.max(0, Math.min(breedte - 1, x));
        y = Math.max(0, Math.min(hoogte - 1, y));
        geweest[x][y] = true;
        // Als de vorige stap ons niet bracht waar we wilden zijn, kunnen we daar niet staan.
        if (stap != null && (stap.x != x || stap.y != y)) {
            versperd[stap.x][stap.y] = true;
        }
        tekenKaart(spel);

        ArrayList<ACTIONS> acties = spel.getAvailableActions();
        stap = zoek(x, y, acties);
        if (stap == null) {
            return acties.get(toeval.nextInt(acties.size()));
        }
        while (stap.vorige.vorige != null) {
            stap = stap.vorige;
        }
        return RICHTING[stap.richting];
    }

    /** Doelen zijn grondstoffen, portalen, en vaste voorwerpen van een soort die schaars is. */
    private void tekenKaart(StateObservation spel) {
        ArrayList<Observation>[][] rooster = spel.getObservationGrid();
        kosten = new int[breedte][hoogte];
        doel = new boolean[breedte][hoogte];
        for (int x = 0; x < breedte; x++) {
            for (int y = 0; y < hoogte; y++) {
                kosten[x][y] = 1;
                for (Observation ding : rooster[x][y]) {
                    if (ding.itype == MUUR) {
                        versperd[x][y] = true;
                    } else if (ding.category == Types.TYPE_NPC || ding.category == Types.TYPE_MOVABLE) {
                        kosten[x][y] += 20;
                    } else if (ding.category == Types.TYPE_STATIC && !isSchaars(spel, ding.itype)) {
                        kosten[x][y] += 8;
                    } else if (ding.category != Types.TYPE_AVATAR && ding.category != Types.TYPE_FROMAVATAR) {
                        doel[x][y] = !geweest[x][y];
                    }
                }
            }
        }
    }

    private static boolean isSchaars(StateObservation spel, int soort) {
        for (ArrayList<Observation> lijst : spel.getImmovablePositions()) {
            if (!lijst.isEmpty() && lijst.get(0).itype == soort) {
                return lijst.size() <= 20;
            }
        }
        return false;
    }

    private Vak zoek(int beginX, int beginY, ArrayList<ACTIONS> acties) {
        boolean[][] klaar = new boolean[breedte][hoogte];
        PriorityQueue<Vak> rij = new PriorityQueue<>(Comparator.comparingInt(vak -> vak.afstand));
        rij.add(new Vak(beginX, beginY, 0, null, -1));
        for (int n = 0; n < MAX_STAPPEN && !rij.isEmpty(); n++) {
            Vak vak = rij.poll();
            if (klaar[vak.x][vak.y]) {
                continue;
            }
            klaar[vak.x][vak.y] = true;
            if (doel[vak.x][vak.y]) {
                return vak;
            }
            for (int r = 0; r < RICHTING.length; r++) {
                int x = vak.x + DX[r];
                int y = vak.y + DY[r];
                boolean binnen = x >= 0 && y >= 0 && x < breedte && y < hoogte;
                if (binnen && !versperd[x][y] && !klaar[x][y] && acties.contains(RICHTING[r])) {
                    rij.add(new Vak(x, y, vak.afstand + kosten[x][y], vak, r));
                }
            }
        }
        return null;
    }
}
