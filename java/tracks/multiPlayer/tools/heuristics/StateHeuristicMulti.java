package tracks.multiPlayer.tools.heuristics;

import core.game.StateObservationMulti;

/** Rates a state for one player. Higher is better. */
public abstract class StateHeuristicMulti {
    public abstract double evaluateState(StateObservationMulti state, int playerID);
}
