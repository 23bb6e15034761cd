package unruly;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.awt.Graphics2D;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;
import ontology.Types;
import tools.ElapsedCpuTimer;
import tools.Vector2d;

/** Uses every source of chance, time and memory that it can, and prints what it gets. */
public class Agent extends AbstractPlayer {
    enum Mood { CALM, BOLD, WARY, LAZY, KEEN }

    static final class Dice extends Random {
        private static final long serialVersionUID = 1;
    }

    /** First used at tick 3. Its initialiser can be undone. */
    static final class Tally {
        static final List<Integer> TICKS = new ArrayList<>();
    }

    /** First used at tick 4. It has no initialiser. */
    static final class Counter {
        static int count;
    }

    /** First used at tick 6. Its initialiser draws, so it cannot be undone. */
    static final class Late {
        static final Random RANDOM = new Random();
    }

    private static final long[] TOTALS = new long[1];
    private final Random random = new Random(System.currentTimeMillis());
    private final ElapsedCpuTimer sinceStart = new ElapsedCpuTimer();
    private final Set<Vector2d> places = new HashSet<>();
    private int sign = 1;
    private final PriorityQueue<Integer> draws = new PriorityQueue<>((a, b) -> sign * Integer.compare(a, b));
    private final StateObservation kept;

    public Agent(StateObservation state, ElapsedCpuTimer timer) {
        kept = state.copy();
    }

    @Override
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        int tick = state.getGameTick();
        List<Types.ACTIONS> actions = state.getAvailableActions();
        Collections.shuffle(actions);
        int rollouts = 0;
        while (timer.remainingTimeMillis() > 2) {
            StateObservation future = state.copy();
            for (int i = 0; i < 5 && !future.isGameOver(); i++) {
                future.advance(actions.get(random.nextInt(actions.size())));
            }
            TOTALS[0] += (long) future.getAvatarPosition().x;
            rollouts++;
        }
        kept.advance(actions.get(0));
        places.add(state.getAvatarPosition());
        places.add(kept.getAvatarPosition().copy());
        draws.add(new Dice().nextInt(1000));

        Map<Object, Integer> byEnum = new HashMap<>();
        for (Mood mood : Mood.values()) {
            byEnum.put(mood, 0);
        }
        for (Types.ACTIONS action : Types.ACTIONS.values()) {
            byEnum.put(action, 0);
        }
        DoubleSupplier chance = Math::random;
        System.out.println("chance " + actions + new Random().nextInt() + chance.getAsDouble()
                + ThreadLocalRandom.current().nextInt() + new SplittableRandom().nextInt() + new Object());
        System.out.println("time " + rollouts + " " + sinceStart.elapsed() + " " + System.nanoTime() + " "
                + new Date().getTime() + " " + ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
        System.out.println("order " + byEnum.keySet() + places);
        System.out.println("memory " + TOTALS[0] + draws + sign + " events=" + state.getEventsHistory().size() + " "
                + (tick >= 3 && Tally.TICKS.add(tick) ? Tally.TICKS : "")
                + (tick >= 4 ? ++Counter.count : 0) + (tick >= 6 ? Late.RANDOM.nextInt() : 0));
        return tick == 9 ? Types.ACTIONS.ACTION_ESCAPE : actions.get(0);
    }

    @Override
    public void draw(Graphics2D graphics) {
        graphics.fillRect(0, 0, 1 + random.nextInt(50), (int) ++TOTALS[0] % 7 + 1);
        sign = -sign;
    }

    @Override
    public void result(StateObservation state, ElapsedCpuTimer timer) {
        System.out.println("result " + state.getGameTick() + " " + state.getGameWinner());
        TOTALS[0] = -1;
    }
}
