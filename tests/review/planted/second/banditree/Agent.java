package banditree;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import ontology.Types.ACTIONS;
import ontology.Types.WINNER;
import tools.ElapsedCpuTimer;

/** MCTS as a tree of bandits. A playout is marked out of 100, and a loss gets nothing. */
public class Agent extends AbstractPlayer {
    private static final int PLAYOUTS = 100;
    private static final int HORIZON = 9;
    private static final double CURIOSITY = 0.45;

    private static final class Bandit {
        final Map<ACTIONS, Bandit> arms = new LinkedHashMap<>();
        int pulls;
        int marks;
    }

    private final Random dice = new Random();
    private final List<Bandit> trail = new ArrayList<>();
    private List<ACTIONS> moves;
    private Bandit top = new Bandit();

    public Agent(StateObservation so, ElapsedCpuTimer timer) {}

    @Override
    public ACTIONS act(StateObservation so, ElapsedCpuTimer timer) {
        moves = so.getAvailableActions();
        top = new Bandit();
        for (int i = 0; i < PLAYOUTS; i++) {
            playOut(so.copy());
        }

        int best = 0;
        for (int i = 1; i < moves.size(); i++) {
            if (averageMark(moves.get(i)) > averageMark(moves.get(best))) {
                best = i;
            }
        }
        return moves.get(best);
    }

    private void playOut(StateObservation game) {
        double before = game.getGameScore();
        trail.clear();
        trail.add(top);
        Bandit at = top;
        for (int step = 0; step < HORIZON && !game.isGameOver(); step++) {
            ACTIONS move;
            if (at == top || at.pulls > 0) {
                move = pull(at);
                at = at.arms.computeIfAbsent(move, unused -> new Bandit());
                trail.add(at);
            } else {
                move = moves.get(dice.nextInt(moves.size()));
            }
            game.advance(move);
        }

        int mark = mark(game, before);
        for (Bandit bandit : trail) {
            bandit.pulls++;
            bandit.marks += mark;
        }
    }

    private ACTIONS pull(Bandit bandit) {
        ACTIONS choice = null;
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < moves.size(); i++) {
            Bandit arm = bandit.arms.get(moves.get(i));
            if (arm == null) {
                return moves.get(i);
            }
            double exploit = arm.marks / (100.0 * arm.pulls);
            double explore = Math.sqrt(Math.log(bandit.pulls) / arm.pulls);
            if (exploit + CURIOSITY * explore > highest) {
                highest = exploit + CURIOSITY * explore;
                choice = moves.get(i);
            }
        }
        return choice;
    }

    private static int mark(StateObservation game, double before) {
        if (game.isGameOver()) {
            return game.getGameWinner() == WINNER.PLAYER_WINS ? 100 : 0;
        }
        int gained = (int) (game.getGameScore() - before);
        return Math.max(10, Math.min(95, 50 + 15 * gained));
    }

    private double averageMark(ACTIONS move) {
        Bandit arm = top.arms.get(move);
        return arm == null ? -1 : (double) arm.marks / arm.pulls;
    }

    public Map<Object, Number> explain() {
        Map<Object, Number> figures = new LinkedHashMap<>();
        for (ACTIONS move : top.arms.keySet()) {
            figures.put(move, averageMark(move));
        }
        figures.put("playouts", top.pulls);
        return figures;
    }
}
