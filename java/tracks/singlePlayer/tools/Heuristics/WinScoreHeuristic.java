package tracks.singlePlayer.tools.Heuristics;

import core.game.StateObservation;
import ontology.Types.WINNER;

/** The score, or plus or minus 1000 once the game is won or lost. */
public class WinScoreHeuristic extends StateHeuristic {
    private static final double WIN = 1000;

    public WinScoreHeuristic(StateObservation start) {}

    @Override
    public double evaluateState(StateObservation state) {
        WINNER winner = state.getGameWinner();
        if (winner == WINNER.PLAYER_WINS) {
            return WIN;
        }
        return winner == WINNER.PLAYER_LOSES ? -WIN : state.getGameScore();
    }
}
