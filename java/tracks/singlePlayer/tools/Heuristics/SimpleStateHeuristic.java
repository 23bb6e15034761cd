package tracks.singlePlayer.tools.Heuristics;

import core.game.Observation;
import core.game.StateObservation;
import java.util.ArrayList;
import ontology.Types.WINNER;
import tools.Vector2d;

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
        if (count(portals) > 0) {
            return score + won * WIN_WITH_PORTAL - sqDistance(portals) * 10;
        }
        ArrayList<Observation>[] npcs = portals == null ? state.getNPCPositions(avatar) : null;
        if (count(npcs) > 0) {
            // As in GVGAI, this measures the sorted NPCs again, from the top left corner.
            state.getNPCPositions();
            return -sqDistance(npcs) / 100 - count(npcs) * 100.0 + score + won * WIN;
        }
        return score + won * WIN;
    }

    private static int count(ArrayList<Observation>[] types) {
        int count = 0;
        if (types != null) {
            for (ArrayList<Observation> sprites : types) {
                count += sprites.size();
            }
        }
        return count;
    }

    /** To the nearest sprite of the last type that has any. GVGAI's too ignores the other types. */
    private static double sqDistance(ArrayList<Observation>[] types) {
        int last = types.length - 1;
        while (types[last].isEmpty()) {
            last--;
        }
        return types[last].get(0).sqDist;
    }
}
