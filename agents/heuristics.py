"""Blank & Sander's delta heuristic: how much better a state is than an earlier one."""

from tickscope.engine import Outcome, State

ENDGAME = {Outcome.WIN: 10, Outcome.LOSS: -10}


def delta(state: State, earlier: State) -> float:
    return ENDGAME[state.outcome] if state.outcome else state.score - earlier.score
