package mine;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Random;
import ontology.Types;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** A student's Monte Carlo search, with one fault in it. docs/java.md finds the fault with the debugger. */
public class Agent extends AbstractPlayer {
    private static final int DEPTH = 10;
    private static final double DISCOUNT = 0.9;
    private static final double WIN_REWARD = 10;
    private static final long SPARE_MILLISECONDS = 5;

    private final Random random = new Random();
    private final int blockSize;
    private ArrayList<Option> options = new ArrayList<>();

    /** An action, the state that it leads to, and how the rollouts from there went. */
    private static class Option {
        ACTIONS action;
        StateObservation state;
        Vector2d place;
        double total;
        int rollouts;

        double mean() {
            return total / Math.max(1, rollouts);
        }
    }

    public Agent(StateObservation stateObs, ElapsedCpuTimer elapsedTimer) {
        blockSize = stateObs.getBlockSize();
    }

    @Override
    public ACTIONS act(StateObservation stateObs, ElapsedCpuTimer elapsedTimer) {
        options = new ArrayList<>();
        for (ACTIONS action : stateObs.getAvailableActions()) {
            Option option = new Option();
            option.action = action;
            option.state = stateObs.copy();
            option.state.advance(action);
            option.place = option.state.getAvatarPosition();
            options.add(option);
        }

        while (elapsedTimer.remainingTimeMillis() > SPARE_MILLISECONDS) {
            for (Option option : options) {
                option.total += rollOut(option.state, stateObs.getGameScore());
                option.rollouts++;
            }
        }

        Option best = options.get(0);
        for (Option option : options) {
            if (option.mean() > best.mean()) {
                best = option;
            }
        }
        System.out.println(best.action + ", after " + best.rollouts + " rollouts of each action");
        return best.action;
    }

    /** Plays at random, and adds up what is gained. The sooner, the more it counts. */
    private double rollOut(StateObservation state, double startScore) {
        double reward = worth(state) - startScore;
        double weight = 1;
        for (int step = 0; step < DEPTH && !state.isGameOver(); step++) {
            ArrayList<ACTIONS> actions = state.getAvailableActions();
            double before = worth(state);
            state.advance(actions.get(random.nextInt(actions.size())));
            weight *= DISCOUNT;
            reward += weight * (worth(state) - before);
        }
        return reward;
    }

    private static double worth(StateObservation state) {
        if (!state.isGameOver()) {
            return state.getGameScore();
        }
        boolean won = state.getGameWinner() == Types.WINNER.PLAYER_WINS;
        return state.getGameScore() + (won ? WIN_REWARD : -WIN_REWARD);
    }

    /** Writes each action's mean reward in the cell that it leads to. */
    @Override
    public void draw(Graphics2D g) {
        g.setFont(new Font(Font.SANS_SERIF, Font.BOLD, blockSize / 3));
        for (Option option : options) {
            g.setColor(option.mean() < 0 ? Color.RED : Color.BLUE);
            String mean = String.format("%.1f", option.mean());
            g.drawString(mean, (int) option.place.x + 2, (int) option.place.y + blockSize / 3);
        }
    }
}
