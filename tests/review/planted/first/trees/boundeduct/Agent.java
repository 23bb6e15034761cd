package boundeduct;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.List;
import java.util.Random;
import ontology.Types.ACTIONS;
import ontology.Types.WINNER;
import tools.ElapsedCpuTimer;

/** Open-loop UCT with children in an array, and values scaled by the bounds seen so far. */
public class Agent extends AbstractPlayer {
    private static final int HORIZON = 10;
    private static final double K = Math.sqrt(2);

    private final Random random = new Random();
    private final List<ACTIONS> moves;
    private double lowest;
    private double highest;

    private class Node {
        final Node up;
        final Node[] slots = new Node[moves.size()];
        final int depth;
        int plays;
        double sum;

        Node(Node up) {
            this.up = up;
            depth = up == null ? 0 : up.depth + 1;
        }
    }

    public Agent(StateObservation observation, ElapsedCpuTimer timer) {
        moves = observation.getAvailableActions();
    }

    @Override
    public ACTIONS act(StateObservation observation, ElapsedCpuTimer timer) {
        Node root = new Node(null);
        lowest = Double.POSITIVE_INFINITY;
        highest = Double.NEGATIVE_INFINITY;
        while (timer.remainingTimeMillis() > 5) {
            StateObservation game = observation.copy();
            Node leaf = descend(root, game);
            double result = playOut(game, leaf.depth);
            lowest = Math.min(lowest, result);
            highest = Math.max(highest, result);
            for (Node node = leaf; node != null; node = node.up) {
                node.plays++;
                node.sum += result;
            }
        }
        int best = 0;
        double most = -1;
        for (int i = 0; i < root.slots.length; i++) {
            double plays = root.slots[i] == null ? -1 : root.slots[i].plays + random.nextDouble() / 2;
            if (plays > most) {
                most = plays;
                best = i;
            }
        }
        return moves.get(best);
    }

    private Node descend(Node node, StateObservation game) {
        while (!game.isGameOver() && node.depth < HORIZON) {
            for (int i = 0; i < node.slots.length; i++) {
                if (node.slots[i] == null) {
                    game.advance(moves.get(i));
                    node.slots[i] = new Node(node);
                    return node.slots[i];
                }
            }
            int chosen = select(node);
            game.advance(moves.get(chosen));
            node = node.slots[chosen];
        }
        return node;
    }

    private int select(Node node) {
        int chosen = 0;
        double best = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < node.slots.length; i++) {
            Node child = node.slots[i];
            if (child == null) {
                continue;
            }
            double mean = child.sum / (child.plays + 1e-9);
            double scaled = highest > lowest ? (mean - lowest) / (highest - lowest) : 0.5;
            double bonus = K * Math.sqrt(Math.log(node.plays + 1) / (child.plays + 1e-9));
            double score = scaled + bonus + 1e-6 * random.nextDouble();
            if (score > best) {
                best = score;
                chosen = i;
            }
        }
        return chosen;
    }

    private double playOut(StateObservation game, int depth) {
        for (; depth < HORIZON && !game.isGameOver(); depth++) {
            game.advance(moves.get(random.nextInt(moves.size())));
        }
        if (!game.isGameOver()) {
            return game.getGameScore();
        }
        return game.getGameScore() + (game.getGameWinner() == WINNER.PLAYER_WINS ? 1000 : -1000);
    }
}
