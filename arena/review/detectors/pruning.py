"""The actions that a sound search may leave out on purpose."""

from tickscope.arena.evidence.futures import sample_of
from tickscope.engine import Action, Outcome, State

_TICKS_TO_MOVE = 3  # An avatar may have to turn first, or to wait for its cooldown.


def may_be_pruned(state: State, action: Action) -> bool:
    """Whether it undoes the last move, runs into an obstacle, or loses."""
    across, down = action.step
    is_move = bool(across or down)
    if is_move and state.last_action.step == (-across, -down):
        return True
    future, place = sample_of(state), (state.avatar.x, state.avatar.y)
    for _ in range(_TICKS_TO_MOVE):
        future.advance(action)
        if future.outcome:
            return future.outcome is Outcome.LOSS
        if not is_move or (future.avatar.x, future.avatar.y) != place:
            return False
    return True
