package rolling;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Random;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Rolling horizon evolution with arrays of indexes, uniform crossover and one elite. */
public class Agent extends AbstractPlayer {
    private static final int SIZE = 8;
    private static final int LENGTH = 8;

    private final Random random = new Random();
    private ArrayList<Types.ACTIONS> actions;
    private Genome[] population;

    private static class Genome implements Comparable<Genome> {
        int[] genes = new int[LENGTH];
        double value;

        @Override
        public int compareTo(Genome other) {
            return Double.compare(other.value, value);
        }
    }

    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    @Override
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        actions = state.getAvailableActions();
        population = new Genome[SIZE];
        for (int i = 0; i < SIZE; i++) {
            population[i] = randomGenome();
            evaluate(population[i], state);
        }
        Arrays.sort(population);
        while (timer.remainingTimeMillis() > 6) {
            Genome[] next = new Genome[SIZE];
            next[0] = population[0];
            for (int i = 1; i < SIZE; i++) {
                next[i] = cross(select(), select());
                mutate(next[i]);
                evaluate(next[i], state);
            }
            Arrays.sort(next);
            population = next;
        }
        return actions.get(population[0].genes[0]);
    }

    private Genome randomGenome() {
        Genome genome = new Genome();
        for (int i = 0; i < LENGTH; i++) {
            genome.genes[i] = random.nextInt(actions.size());
        }
        return genome;
    }

    private Genome select() {
        return population[Math.min(random.nextInt(SIZE), random.nextInt(SIZE))];
    }

    private Genome cross(Genome mother, Genome father) {
        Genome child = new Genome();
        for (int i = 0; i < LENGTH; i++) {
            child.genes[i] = (random.nextBoolean() ? mother : father).genes[i];
        }
        return child;
    }

    private void mutate(Genome genome) {
        for (int i = 0; i < LENGTH; i++) {
            if (random.nextDouble() < 1.0 / LENGTH) {
                genome.genes[i] = random.nextInt(actions.size());
            }
        }
    }

    private void evaluate(Genome genome, StateObservation state) {
        StateObservation future = state.copy();
        for (int i = 0; i < LENGTH && !future.isGameOver(); i++) {
            future.advance(actions.get(genome.genes[i]));
        }
        double moved = future.getAvatarPosition().dist(state.getAvatarPosition());
        genome.value = future.getGameScore() + 0.001 * moved;
        if (future.isGameOver()) {
            genome.value = future.getGameWinner() == Types.WINNER.PLAYER_WINS ? 1e6 : -1e6;
        }
    }
}
