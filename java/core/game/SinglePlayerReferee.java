package core.game;

import core.player.AbstractPlayer;
import java.awt.Graphics2D;
import ontology.Types;
import tools.ElapsedCpuTimer;

/** Calls an AbstractPlayer. In a game for two its states are seen from its seat. */
public final class SinglePlayerReferee extends PlayerReferee<AbstractPlayer, StateObservation> {
    public SinglePlayerReferee() throws NoSuchMethodException {
        super(AbstractPlayer.class, StateObservation.class, "result");
    }

    @Override
    Class<?>[] constructorParameters() {
        return new Class<?>[] {StateObservation.class, ElapsedCpuTimer.class};
    }

    /** It knows nothing of seats. */
    @Override
    void seat(int player) {}

    @Override
    void logAction(Types.ACTIONS action) {
        agent.logAction(action);
    }

    @Override
    Types.ACTIONS ask(StateObservation state, ElapsedCpuTimer timer) {
        return agent.act(state, timer);
    }

    @Override
    public void draw(Graphics2D graphics) {
        agent.draw(graphics);
    }
}
