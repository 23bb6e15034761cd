package maze;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import ontology.Types.ACTIONS;
import ontology.Types.WINNER;
import tools.ElapsedCpuTimer;

/** A sample submission: a breadth-first search. */
public class Agent extends AbstractPlayer {
    private List<ACTIONS> route;

    private static class Node {
        final StateObservation state;
        final List<ACTIONS> route;

        Node(StateObservation state, List<ACTIONS> route) {
            this.state = state;
            this.route = route;
        }
    }

    public Agent(StateObservation state, ElapsedCpuTimer timer) {}

    @Override
    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        if (route == null) {
            route = search(state);
        }
        return route.get(state.getGameTick());
    }

    private static List<ACTIONS> search(StateObservation start) {
        Queue<Node> frontier = new ArrayDeque<>();
        Set<String> reached = new HashSet<>();
        reached.add(start.getAvatarPosition().toString());
        frontier.add(new Node(start, new ArrayList<>()));
        while (!frontier.isEmpty()) {
            Node node = frontier.remove();
            for (ACTIONS action : start.getAvailableActions()) {
                Node child = new Node(node.state.copy(), new ArrayList<>(node.route));
                child.state.advance(action);
                child.route.add(action);
                if (child.state.getGameWinner() == WINNER.PLAYER_WINS) {
                    return child.route;
                }
                if (!child.state.isGameOver() && reached.add(child.state.getAvatarPosition().toString())) {
                    frontier.add(child);
                }
            }
        }
        return new ArrayList<>();
    }
}
