package flatmc;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.List;
import java.util.Random;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Flat Monte Carlo: as many random rollouts after each action, and no tree. */
public class Agent extends AbstractPlayer {
    private final Random random = new Random();

    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    @Override
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        List<Types.ACTIONS> actions = state.getAvailableActions();
        double[] sums = new double[actions.size()];
        while (timer.remainingTimeMillis() > 5) {
            for (int i = 0; i < sums.length; i++) {
                StateObservation future = state.copy();
                future.advance(actions.get(i));
                for (int depth = 0; depth < 7 && !future.isGameOver(); depth++) {
                    future.advance(actions.get(random.nextInt(actions.size())));
                }
                sums[i] += reward(future) + 1e-6 * random.nextDouble();
            }
        }
        int best = 0;
        for (int i = 1; i < sums.length; i++) {
            if (sums[i] > sums[best]) {
                best = i;
            }
        }
        return actions.get(best);
    }

    private static double reward(StateObservation state) {
        if (state.isGameOver()) {
            return state.getGameWinner() == Types.WINNER.PLAYER_WINS ? 100 : -100;
        }
        return state.getGameScore();
    }
}
