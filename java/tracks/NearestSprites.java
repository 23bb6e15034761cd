package tracks;

import core.game.Observation;
import core.game.StateObservation;
import java.util.ArrayList;
import tools.Vector2d;

/** What the SimpleStateHeuristic of both tracks measures. GVGAI has no such class. */
public final class NearestSprites {
    private NearestSprites() {}

    public static int count(ArrayList<Observation>[] types) {
        int count = 0;
        if (types != null) {
            for (ArrayList<Observation> sprites : types) {
                count += sprites.size();
            }
        }
        return count;
    }

    /** To the nearest sprite of the last type that has any. GVGAI's too ignores the other types. */
    public static double sqDistance(ArrayList<Observation>[] types) {
        int last = types.length - 1;
        while (types[last].isEmpty()) {
            last--;
        }
        return types[last].get(0).sqDist;
    }

    /** Higher with fewer of them, up to 0 for none. */
    public static double rateNpcs(StateObservation state, Vector2d avatar) {
        ArrayList<Observation>[] npcs = state.getNPCPositions(avatar);
        if (count(npcs) == 0) {
            return 0;
        }
        // As in GVGAI, this measures the sorted NPCs again, from the top left corner.
        state.getNPCPositions();
        return -sqDistance(npcs) / 100 - count(npcs) * 100.0;
    }
}
