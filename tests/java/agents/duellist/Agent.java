package duellist;

import core.game.Observation;
import core.game.StateObservationMulti;
import core.player.AbstractMultiPlayer;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** A random search for two players. Like GVGAI's samples, it adds NIL to actions that already have it. */
public class Agent extends AbstractMultiPlayer {
    private static final int DEPTH = 6;

    private final int seat;
    private final Random random = new Random();
    private final List<ACTIONS> actions;
    private final List<Plan> plans = new ArrayList<>();

    private static final class Plan {
        int[] genes;
        double value;
    }

    public Agent(StateObservationMulti state, ElapsedCpuTimer timer, int playerID) {
        seat = playerID;
        actions = new ArrayList<>(state.getAvailableActions(seat));
        actions.add(ACTIONS.ACTION_NIL);
        int seen = 0;
        for (ArrayList<Observation> sprites : state.getImmovablePositions()) {
            seen += sprites.size();
        }
        System.out.println("player " + seat + " sees " + seen);
    }

    @Override
    public ACTIONS act(StateObservationMulti state, ElapsedCpuTimer timer) {
        plans.clear();
        while (timer.remainingTimeMillis() > 5) {
            plans.add(tryOne(state.copy()));
        }
        Plan best = plans.stream().max(Comparator.comparingDouble(plan -> plan.value)).orElseThrow();
        return actions.get(best.genes[0]);
    }

    @Override
    public void resultMulti(StateObservationMulti state, ElapsedCpuTimer timer) {
        System.out.println("player " + getPlayerID() + " hears " + Arrays.toString(state.getMultiGameWinner()));
    }

    @Override
    public void draw(Graphics2D graphics) {
        graphics.fillRect(0, 0, 5, 5);
    }

    private Plan tryOne(StateObservationMulti state) {
        Plan plan = new Plan();
        plan.genes = random.ints(DEPTH, 0, actions.size()).toArray();
        for (int gene : plan.genes) {
            ACTIONS[] moves = {ACTIONS.ACTION_UP, ACTIONS.ACTION_UP};
            moves[seat] = actions.get(gene);
            state.advance(moves);
        }
        plan.value = state.getGameScore(seat);
        return plan;
    }
}
