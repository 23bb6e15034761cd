package tracks.multiPlayer.tools.heuristics;

import core.game.StateObservationMulti;
import ontology.Types.WINNER;

/** The score, or in the end 1000 for the only winner and minus 1000 otherwise. So a shared win counts as a loss. */
public class WinScoreHeuristic extends StateHeuristicMulti {
    private static final double WIN = 1000;

    public WinScoreHeuristic(StateObservationMulti start) {}

    @Override
    public double evaluateState(StateObservationMulti state, int playerID) {
        if (!state.isGameOver()) {
            return state.getGameScore(playerID);
        }
        WINNER[] winners = state.getMultiGameWinner();
        WINNER opponent = winners[(playerID + 1) % winners.length];
        return winners[playerID] == WINNER.PLAYER_WINS && opponent == WINNER.PLAYER_LOSES ? WIN : -WIN;
    }
}
