package used;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.*;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** It searches at every tick, and plays from the list of its goal's node, in another way each time. */
public class Agent extends AbstractPlayer {
    static class Node {
        StateObservation state;
        int x, y;
        LinkedList<ACTIONS> path = new LinkedList<>();
    }

    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        LinkedList<ACTIONS> plan = search(state, state.getGameTick() == 0);
        StringJoiner names = new StringJoiner(" ");
        plan.forEach(action -> names.add(action.name().replace("ACTION_", "")));
        System.out.println("{\"path\": \"" + names + "\"}");
        if (state.getGameTick() < 2) {
            return state.getGameTick() == 0 ? plan.poll() : plan.remove(0);
        }
        Collections.reverse(plan);
        return plan.removeLast();
    }

    LinkedList<ACTIONS> search(StateObservation start, boolean keepsStates) {
        Queue<Node> open = new ArrayDeque<>(List.of(node(start, keepsStates)));
        Set<String> seen = new HashSet<>(Set.of(start.getAvatarPosition().toString()));
        while (true) {
            Node node = open.poll();
            StateObservation state = start.copy();
            node.path.forEach(state::advance);
            if (state.isGameOver()) {
                return node.path;
            }
            for (ACTIONS action : start.getAvailableActions()) {
                StateObservation next = state.copy();
                next.advance(action);
                if (seen.add(next.getAvatarPosition().toString())) {
                    Node child = node(next, keepsStates);
                    child.path.addAll(node.path);
                    child.path.add(action);
                    open.add(child);
                }
            }
        }
    }

    static Node node(StateObservation state, boolean keepsState) {
        Node node = new Node();
        node.state = keepsState ? state : null;
        node.x = (int) state.getAvatarPosition().x / state.getBlockSize();
        node.y = (int) state.getAvatarPosition().y / state.getBlockSize();
        return node;
    }
}
