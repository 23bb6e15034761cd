package core.game;

import core.player.AbstractMultiPlayer;
import java.awt.Graphics2D;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Calls an AbstractMultiPlayer. In a game for one it is player 0. */
public final class MultiPlayerReferee extends PlayerReferee<AbstractMultiPlayer, StateObservationMulti> {
    public MultiPlayerReferee() throws NoSuchMethodException {
        super(AbstractMultiPlayer.class, StateObservationMulti.class, "resultMulti");
    }

    @Override
    Class<?>[] constructorParameters() {
        return new Class<?>[] {StateObservationMulti.class, ElapsedCpuTimer.class, int.class};
    }

    @Override
    void seat(int player) {
        agent.setPlayerID(player);
    }

    @Override
    void logAction(Types.ACTIONS action) {
        agent.logAction(action);
    }

    @Override
    Types.ACTIONS ask(StateObservationMulti state, ElapsedCpuTimer timer) {
        return agent.act(state, timer);
    }

    @Override
    public void draw(Graphics2D graphics) {
        agent.draw(graphics);
    }
}
