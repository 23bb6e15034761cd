package observer;

import core.game.StateObservationMulti;
import core.player.AbstractMultiPlayer;
import java.util.Map;
import java.util.Random;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/** As {@link Observer}, from either seat of a game for two. */
public class MultiObserver extends AbstractMultiPlayer {
    final Report report = new Report();
    final int seat;

    private final Random moves;
    private ACTIONS move = ACTIONS.ACTION_NIL;

    public MultiObserver(StateObservationMulti state, ElapsedCpuTimer timer, int playerID) {
        seat = playerID;
        moves = new Random(1 + seat);
        observe("constructor", state);
    }

    @Override
    public ACTIONS act(StateObservationMulti state, ElapsedCpuTimer timer) {
        int tick = state.getGameTick();
        move = Observer.wander(state.getAvailableActions(seat), move, moves);
        report.line("last actions").word(state.getAvatarLastAction(0)).word(state.getAvatarLastAction(1));
        observe(Integer.toString(tick), state);
        return tick == lastTick() ? ACTIONS.ACTION_ESCAPE : move;
    }

    /** GVGAI names no winner after ESCAPE, and here the other player may win. */
    @Override
    public void resultMulti(StateObservationMulti state, ElapsedCpuTimer timer) {
        if (state.getGameTick() < lastTick()) {
            observe("result", state);
        }
    }

    int lastTick() {
        return 150;
    }

    void observe(String call, StateObservationMulti state) {
        report.line("player").numbers(getPlayerID()).word(getLastAction());
        readAll(state);
        report.print(call + " real-" + seat);
    }

    final void readAll(StateObservationMulti state) {
        report.line("game").numbers(state.getGameTick(), state.getNoPlayers()).word(state.isGameOver());
        report.line("no player named").numbers(state.getGameScore(), state.getAvatarType());
        report.word(state.getGameWinner()).word(state.getAvailableActions()).vector(state.getAvatarPosition());
        for (int player = 0; player < state.getNoPlayers(); player++) {
            readPlayer(state, player);
        }
        report.events(state);
        report.grid(state.getObservationGrid());
        report.lists(state, state.getAvatarPosition(seat));
    }

    private void readPlayer(StateObservationMulti state, int player) {
        report.line("result").numbers(state.getGameScore(player)).word(state.getMultiGameWinner()[player]);
        report.line("avatar").numbers(state.getAvatarType(player), state.getAvatarSpeed(player));
        report.word(state.isAvatarAlive(player)).word(state.getAvailableActions(player));
        report.line("pose").vector(state.getAvatarPosition(player)).vector(state.getAvatarOrientation(player));
        report.line("health").numbers(
                state.getAvatarHealthPoints(player),
                state.getAvatarMaxHealthPoints(player),
                state.getAvatarLimitHealthPoints(player));
        for (Map.Entry<Integer, Integer> held : state.getAvatarResources(player).entrySet()) {
            report.line("resource").numbers(held.getKey(), held.getValue());
        }
    }
}
