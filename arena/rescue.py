"""After a loss: the last tick from which a search can still avoid that death."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tickscope.arena.exhaustive_search import (
    ExhaustiveSearch,
    SearchResult,
    any_reply,
    as_played,
    states_along,
)
from tickscope.engine import Action, Outcome, State

MARGIN = 10  # An escape must outlive the death by this many ticks, or win.
SAMPLES = 200

_CALLS_A_TICK = 30_000
_CALLS_IN_ALL = 600_000


@dataclass(frozen=True)
class Rescue:
    tick: int | None  # None if no escape was found.
    actions: list[Action]
    wins: bool
    survival: float  # The share of fresh samples of luck in which those actions also get through.
    searched_from: int  # The earliest tick that was searched.
    proved_from: int  # From this tick on, every sequence of actions was seen to lose.
    died: bool  # Otherwise the game was lost with the avatar alive.
    # Then the escape is one from the moves that it played, and the proof holds for any.
    has_opponent: bool = False


def find_rescue(start: State, actions: Sequence[Action], replies: Sequence[Action] = ()) -> Rescue:
    """Search back from the end, with the random numbers and any replies that the real game had."""
    states = states_along(start, actions, replies)
    rescue = _last_escape(states, replies)
    if start.players == 1:
        return rescue
    proved_from = _lost_with_any_replies(states, rescue.proved_from)
    return replace(rescue, proved_from=proved_from, has_opponent=True)


def _last_escape(states: Sequence[State], replies: Sequence[Action]) -> Rescue:
    end = len(states) - 1
    died = not states[end].avatar.alive
    search = ExhaustiveSearch.for_escape(end + MARGIN, as_played(replies))
    proved_from = tick = end
    while tick > 0 and search.calls < _CALLS_IN_ALL:
        tick -= 1
        escape, is_complete, _ = _search_from(search, states[tick])
        if escape is not None:
            last = states_along(states[tick], escape, replies)[-1]
            survival = _survival(states[tick], escape)
            return Rescue(
                tick, escape, last.outcome is Outcome.WIN, survival, tick, proved_from, died
            )
        if is_complete and proved_from == tick + 1:
            proved_from = tick
    return Rescue(None, [], False, 0, tick, proved_from, died)


def _lost_with_any_replies(states: Sequence[State], earliest: int) -> int:
    """The first tick from which not even the other player's help avoids the loss."""
    tick = len(states) - 1
    search = ExhaustiveSearch.for_escape(tick + MARGIN, any_reply)
    while tick > earliest and search.calls < _CALLS_IN_ALL:
        if not _search_from(search, states[tick - 1]).is_disproof:
            break
        tick -= 1
    return tick


def _search_from(search: ExhaustiveSearch, state: State) -> SearchResult:
    limit = search.calls + _CALLS_A_TICK
    return search.run(state, lambda: search.calls >= limit)


def _survival(state: State, escape: list[Action]) -> float:
    survived = 0
    for _ in range(SAMPLES):
        future = state.copy()
        future.follow(escape)
        survived += future.outcome is not Outcome.LOSS
    return survived / SAMPLES
