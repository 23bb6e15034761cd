package tracks.singlePlayer.tools.Heuristics;

import core.game.StateObservation;

/** Rates a state. Higher is better. */
public abstract class StateHeuristic {
    public abstract double evaluateState(StateObservation state);
}
