"""What a simulated state is worth."""

from tickscope.engine import Outcome, State

ENDGAME = {Outcome.WIN: 10, Outcome.LOSS: -10}
_WIN_SCORES = {Outcome.WIN: 1000, Outcome.LOSS: -1000}
# What the sample MCTS adds to a score, so that an ending outweighs any points.
ENDGAME_VALUES = {None: 0.0, Outcome.WIN: 1e7, Outcome.LOSS: -1e7}


def delta(state: State, earlier: State) -> float:
    """Blank & Sander's delta heuristic: how much better a state is than an earlier one."""
    return ENDGAME[state.outcome] if state.outcome else state.score - earlier.score


def win_score(state: State) -> float:
    """The heuristic of the competition's sample planners: the score, unless the game is over."""
    return _WIN_SCORES[state.outcome] if state.outcome else state.score
