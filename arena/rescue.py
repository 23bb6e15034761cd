"""After a loss: the last tick from which a search can still avoid that death."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from tickscope.arena.exhaustive_search import ExhaustiveSearch, SearchResult, after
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


def find_rescue(start: State, actions: Sequence[Action]) -> Rescue:
    """Search back from the end, with the random numbers that the real game had."""
    states = list(accumulate(actions, after, initial=start))
    end = len(actions)
    died = not states[end].avatar.alive
    search = ExhaustiveSearch.for_escape(horizon=end + MARGIN)
    proved_from = tick = end
    while tick > 0 and search.calls < _CALLS_IN_ALL:
        tick -= 1
        escape, is_complete, _ = _search_from(search, states[tick])
        if escape is not None:
            last = states[tick].clone()
            last.follow(escape)
            survival = _survival(states[tick], escape)
            return Rescue(
                tick, escape, last.outcome is Outcome.WIN, survival, tick, proved_from, died
            )
        if is_complete and proved_from == tick + 1:
            proved_from = tick
    return Rescue(None, [], False, 0, tick, proved_from, died)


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
