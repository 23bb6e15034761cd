package searches;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** A tree that is grown in the constructor too, in a static, and whose root is moved on before act returns. */
public class Kept extends AbstractPlayer {
    private static Node top;
    private final Random rng = new Random(2);

    static class Stats {
        double mean;
        int count;
    }

    static class Node {
        final Map<ACTIONS, Node> next = new EnumMap<>(ACTIONS.class);
        final Stats stats = new Stats();
    }

    public Kept(StateObservation state, ElapsedCpuTimer timer) {
        top = new Node();
        grow(state);
    }

    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        grow(state);
        ACTIONS best = Collections.max(top.next.keySet(), Comparator.comparing(a -> top.next.get(a).stats.count));
        top = top.next.get(best);
        return best;
    }

    private void grow(StateObservation state) {
        ArrayList<ACTIONS> actions = state.getAvailableActions();
        for (int i = 0; i < 40; i++) {
            StateObservation future = state.copy();
            List<Node> line = new ArrayList<>(List.of(top));
            do {
                ACTIONS action = actions.get(rng.nextInt(actions.size()));
                future.advance(action);
                line.add(line.get(line.size() - 1).next.computeIfAbsent(action, a -> new Node()));
            } while (!future.isGameOver() && line.get(line.size() - 1).stats.count > 0);
            for (Node node : line) node.stats.mean += (Report.worth(future) - node.stats.mean) / ++node.stats.count;
        }
        Report report = new Report();
        describe(top, "", report);
        report.printTree();
    }

    private void describe(Node node, String path, Report report) {
        report.node(path, node.stats.count, node.stats.mean);
        node.next.forEach((action, child) -> describe(child, Report.then(path, action), report));
    }
}
