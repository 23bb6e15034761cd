package chained;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Moves its root on at each tick, as a search that keeps its tree does, and counts the old roots that live. */
public class Agent extends AbstractPlayer {
    static final class Node {
        Node child;
    }

    private final List<WeakReference<Node>> roots = new ArrayList<>();
    private Node root = new Node();

    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    @Override
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        for (int i = 0; i < 100; i++) {
            root.child = new Node();
            root = root.child;
            if (i == 50) {
                roots.add(new WeakReference<>(root));
            }
        }
        System.gc();
        int alive = 0;
        for (WeakReference<Node> each : roots) {
            alive += each.get() == null ? 0 : 1;
        }
        System.out.println(alive);
        return Types.ACTIONS.ACTION_NIL;
    }
}
