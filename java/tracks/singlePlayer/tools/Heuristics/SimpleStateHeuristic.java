package tracks.singlePlayer.tools.Heuristics;

import core.game.Observation;
import core.game.StateObservation;
import java.util.ArrayList;
import ontology.Types.WINNER;
import tools.Vector2d;
import tracks.NearestSprites;

/** Heads for a portal. In a game without any, it prefers fewer NPCs. */
public class SimpleStateHeuristic extends StateHeuristic {
    private static final double LOSS = -999_999_999;
    private static final double WIN = 1e17;
    private static final double WIN_WITH_PORTAL = 1e15;

    public SimpleStateHeuristic(StateObservation start) {}

    @Override
    public double evaluateState(StateObservation state) {
        if (state.getGameWinner() == WINNER.PLAYER_LOSES) {
            return LOSS;
        }
        double won = state.getGameWinner() == WINNER.PLAYER_WINS ? 1 : 0;
        double score = state.getGameScore();
        Vector2d avatar = state.getAvatarPosition();

        ArrayList<Observation>[] portals = state.getPortalsPositions(avatar);
        if (NearestSprites.count(portals) > 0) {
            return score + won * WIN_WITH_PORTAL - NearestSprites.sqDistance(portals) * 10;
        }
        return (portals == null ? NearestSprites.rateNpcs(state, avatar) : 0) + score + won * WIN;
    }
}
