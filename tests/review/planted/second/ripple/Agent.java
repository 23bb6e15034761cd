package ripple;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.Queue;
import ontology.Types;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** Breadth-first search through the forward model, for the nearest way to score. */
public class Agent extends AbstractPlayer {
    private static class Item {
        StateObservation obs;
        ArrayList<Types.ACTIONS> path = new ArrayList<>();
    }

    private Queue<Item> queue;
    private HashSet<String> seen;

    public Agent(StateObservation stateObs, ElapsedCpuTimer elapsedTimer) {}

    @Override
    public Types.ACTIONS act(StateObservation stateObs, ElapsedCpuTimer elapsedTimer) {
        ArrayList<Types.ACTIONS> actions = stateObs.getAvailableActions();
        queue = new LinkedList<>();
        seen = new HashSet<>();
        Item last = new Item();
        last.obs = stateObs.copy();
        queue.add(last);
        seen.add(label(stateObs));

        // If nothing scores, head for the farthest place that was reached alive.
        Types.ACTIONS answer = Types.ACTIONS.ACTION_NIL;
        while (!queue.isEmpty() && elapsedTimer.remainingTimeMillis() > 2) {
            last = queue.remove();
            if (!last.path.isEmpty()) {
                answer = last.path.get(0);
            }
            if (last.obs.isGameOver() || last.obs.getGameScore() > stateObs.getGameScore()) {
                break;
            }
            for (int i = 0; i < actions.size(); i++) {
                Item next = new Item();
                next.obs = last.obs.copy();
                next.obs.advance(actions.get(i));
                if (next.obs.getGameWinner() == Types.WINNER.PLAYER_LOSES) {
                    continue;
                }
                if (seen.add(label(next.obs))) {
                    next.path.addAll(last.path);
                    next.path.add(actions.get(i));
                    queue.add(next);
                }
            }
        }
        return answer;
    }

    private static String label(StateObservation obs) {
        Vector2d position = obs.getAvatarPosition();
        return position.x + "," + position.y + "," + obs.getGameScore();
    }
}
