package storeduct;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import ontology.Types.ACTIONS;
import ontology.Types.WINNER;
import tools.ElapsedCpuTimer;

/** Closed-loop UCT: each node stores its state, and rewards run from 0 to 1. */
public class Agent extends AbstractPlayer {
    private final Random random = new Random();
    private TreeNode root;

    static class TreeNode {
        StateObservation state;
        ACTIONS action;
        TreeNode parent;
        List<TreeNode> children = new ArrayList<>();
        List<ACTIONS> untried;
        int visits;
        double reward;

        TreeNode(StateObservation state, ACTIONS action, TreeNode parent) {
            this.state = state;
            this.action = action;
            this.parent = parent;
            untried = new ArrayList<>(state.getAvailableActions());
            Collections.shuffle(untried);
        }

        double uct() {
            return reward / visits + 0.8 * Math.sqrt(Math.log(parent.visits) / visits);
        }
    }

    public Agent(StateObservation stateObs, ElapsedCpuTimer timer) {}

    @Override
    public ACTIONS act(StateObservation stateObs, ElapsedCpuTimer timer) {
        root = new TreeNode(stateObs, ACTIONS.ACTION_NIL, null);
        double scoreNow = stateObs.getGameScore();
        do {
            TreeNode node = root;
            while (node.untried.isEmpty() && !node.children.isEmpty()) {
                node = Collections.max(node.children, Comparator.comparingDouble(TreeNode::uct));
            }
            if (!node.state.isGameOver() && !node.untried.isEmpty()) {
                node = expand(node);
            }
            backUp(node, rollOut(node.state.copy(), scoreNow));
        } while (timer.remainingTimeMillis() > 4);
        return Collections.max(root.children, Comparator.comparingInt(child -> child.visits)).action;
    }

    private TreeNode expand(TreeNode node) {
        ACTIONS action = node.untried.remove(0);
        StateObservation next = node.state.copy();
        next.advance(action);
        TreeNode child = new TreeNode(next, action, node);
        node.children.add(child);
        return child;
    }

    private double rollOut(StateObservation state, double scoreNow) {
        for (int step = 0; step < 8 && !state.isGameOver(); step++) {
            List<ACTIONS> actions = state.getAvailableActions();
            state.advance(actions.get(random.nextInt(actions.size())));
        }
        if (state.isGameOver()) {
            return state.getGameWinner() == WINNER.PLAYER_WINS ? 1 : 0;
        }
        return 0.6 + 0.3 * Math.tanh(state.getGameScore() - scoreNow);
    }

    private void backUp(TreeNode node, double result) {
        while (node != null) {
            node.visits++;
            node.reward += result;
            node = node.parent;
        }
    }
}
