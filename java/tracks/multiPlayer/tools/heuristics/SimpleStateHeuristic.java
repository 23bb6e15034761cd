package tracks.multiPlayer.tools.heuristics;

import core.game.Observation;
import core.game.StateObservationMulti;
import java.util.ArrayList;
import ontology.Types.WINNER;
import tools.Vector2d;
import tracks.NearestSprites;

/** Heads for a portal. In a game without any, it prefers fewer NPCs. */
public class SimpleStateHeuristic extends StateHeuristicMulti {
    private static final double LOSS = -999_999_999;
    private static final double WIN = 1e17;
    private static final double WIN_WITH_PORTAL = 1e15;

    public SimpleStateHeuristic(StateObservationMulti start) {}

    @Override
    public double evaluateState(StateObservationMulti state, int playerID) {
        WINNER[] winners = state.getMultiGameWinner();
        WINNER opponent = winners[(playerID + 1) % winners.length];
        if (winners[playerID] == WINNER.PLAYER_LOSES && opponent == WINNER.PLAYER_WINS) {
            return LOSS;
        }
        double won = winners[playerID] == WINNER.PLAYER_WINS ? 1 : 0;
        Vector2d avatar = state.getAvatarPosition(playerID);

        // As in GVGAI, a game with portals is rated by the score of player 0, whoever asks.
        ArrayList<Observation>[] portals = state.getPortalsPositions(avatar);
        if (NearestSprites.count(portals) > 0) {
            return state.getGameScore(0) + won * WIN_WITH_PORTAL - NearestSprites.sqDistance(portals) * 10;
        }
        if (portals != null) {
            return state.getGameScore(0) + won * WIN;
        }
        return NearestSprites.rateNpcs(state, avatar) + state.getGameScore(playerID) + won * WIN;
    }
}
