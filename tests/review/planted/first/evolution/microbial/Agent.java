package microbial;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import ontology.Types.ACTIONS;
import ontology.Types.WINNER;
import tools.ElapsedCpuTimer;

/** A microbial genetic algorithm: the loser of each duel becomes a mutant of the winner. */
public class Agent extends AbstractPlayer {
    private static final int PLANS = 6;
    private static final int DEPTH = 7;

    private final Random random = new Random();

    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    @Override
    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        List<ACTIONS> legal = state.getAvailableActions();
        List<List<ACTIONS>> plans = new ArrayList<>();
        List<Double> worth = new ArrayList<>();
        for (int i = 0; i < PLANS; i++) {
            List<ACTIONS> plan = new ArrayList<>();
            while (plan.size() < DEPTH) {
                plan.add(legal.get(random.nextInt(legal.size())));
            }
            plans.add(plan);
            worth.add(simulate(plan, state));
        }
        while (timer.remainingTimeMillis() > 4) {
            int a = random.nextInt(PLANS);
            int b = (a + 1 + random.nextInt(PLANS - 1)) % PLANS;
            int winner = worth.get(a) > worth.get(b) ? a : b;
            int loser = a + b - winner;
            List<ACTIONS> mutant = new ArrayList<>(plans.get(winner));
            mutant.set(random.nextInt(DEPTH), legal.get(random.nextInt(legal.size())));
            plans.set(loser, mutant);
            worth.set(loser, simulate(mutant, state));
        }
        int best = worth.indexOf(Collections.max(worth));
        return plans.get(best).get(0);
    }

    private double simulate(List<ACTIONS> plan, StateObservation state) {
        StateObservation future = state.copy();
        double total = 0;
        for (ACTIONS action : plan) {
            future.advance(action);
            if (future.isGameOver()) {
                return future.getGameWinner() == WINNER.PLAYER_LOSES ? -500 : 500;
            }
            total += future.getGameScore() - state.getGameScore();
        }
        return total + 0.001 * future.getAvatarPosition().dist(state.getAvatarPosition());
    }
}
