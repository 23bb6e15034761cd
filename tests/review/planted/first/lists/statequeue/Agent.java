package statequeue;

import core.game.Observation;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import ontology.Types;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** A* through the forward model, in every tick, to the last thing that stands in the level. */
public class Agent extends AbstractPlayer {
    static class Entry {
        StateObservation state;
        List<Types.ACTIONS> plan = new ArrayList<>();
        double f;
    }

    private Vector2d goal;

    public Agent(StateObservation so, ElapsedCpuTimer timer) {}

    private double distance(StateObservation so) {
        Vector2d at = so.getAvatarPosition();
        return (Math.abs(at.x - goal.x) + Math.abs(at.y - goal.y)) / so.getBlockSize();
    }

    public Types.ACTIONS act(StateObservation so, ElapsedCpuTimer timer) {
        ArrayList<Observation>[] things = so.getImmovablePositions();
        if (things == null) return Types.ACTIONS.ACTION_NIL;
        for (ArrayList<Observation> ofType : things) {
            if (!ofType.isEmpty()) goal = ofType.get(ofType.size() - 1).position;
        }
        PriorityQueue<Entry> open = new PriorityQueue<>(Comparator.comparingDouble(e -> e.f));
        Set<String> closed = new HashSet<>();
        Entry best = new Entry();
        best.state = so;
        best.f = distance(so);
        open.add(best);
        while (!open.isEmpty() && timer.remainingTimeMillis() > 5) {
            Entry entry = open.poll();
            if (distance(entry.state) < distance(best.state)) best = entry;
            if (distance(entry.state) == 0) break;
            String key = entry.state.getAvatarPosition().toString();
            if (!closed.add(key)) continue;
            for (Types.ACTIONS action : so.getAvailableActions()) {
                Entry next = new Entry();
                next.state = entry.state.copy();
                next.state.advance(action);
                if (next.state.isGameOver()) {
                    if (next.state.getGameWinner() != Types.WINNER.PLAYER_WINS) continue;
                    return entry.plan.isEmpty() ? action : entry.plan.get(0);
                }
                next.plan.addAll(entry.plan);
                next.plan.add(action);
                next.f = next.plan.size() + distance(next.state);
                open.add(next);
            }
        }
        return best.plan.isEmpty() ? Types.ACTIONS.ACTION_NIL : best.plan.get(0);
    }
}
