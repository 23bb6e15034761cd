package troubled;

import core.game.StateObservation;
import core.player.AbstractPlayer;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Random;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** Tries each action and then waits. At some ticks it gets into trouble instead. */
public class Agent extends AbstractPlayer {
    private static int decisions;
    private final Random random = new Random();
    private int tick;

    public Agent(StateObservation state, ElapsedCpuTimer timer) {
        System.out.println("made");
    }

    @Override
    public ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {
        tick = state.getGameTick();
        System.out.println("decision " + ++decisions + " drew " + random.nextInt());
        for (ACTIONS action : state.getAvailableActions()) {
            state.copy().advance(action);
        }

        ArrayList<long[]> hoard = new ArrayList<>();
        if (tick == 3) hoard.get(7);
        if (tick == 4) System.exit(3);
        while (tick == 5) Thread.onSpinWait();
        if (tick == 6) hoard.add(new long[1 << 30]);
        return tick == 8 ? ACTIONS.ACTION_ESCAPE : ACTIONS.ACTION_NIL;
    }

    /** Fills one cell of the top row, a column further at each tick. */
    @Override
    public void draw(Graphics2D graphics) {
        if (tick == 7) throw new IllegalStateException("out of ink");
        if (tick > 0) graphics.fillRect(10 * tick, 0, 10, 10);
    }
}
