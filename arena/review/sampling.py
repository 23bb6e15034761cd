"""Which of an agent's decisions are examined. It goes by the record alone, so a review repeats."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from tickscope.arena.driver import Decision

_CALLS_IN_ALL = 400_000
_LEAST, _MOST = 12, 40  # Decisions.


def ticks_to_examine(decisions: Mapping[int, Decision]) -> list[int]:
    """The first ones, the last ones, those with a defeat in sight, and some from all between."""
    ticks = sorted(decisions)
    if not ticks:
        return []
    calls = fmean(decision.calls for decision in decisions.values())
    count = round(min(_MOST, max(_LEAST, _CALLS_IN_ALL / max(1, calls))))
    quarter = count // 4
    in_danger = [tick for tick in ticks if any(each.marked for each in decisions[tick].values)]
    chosen = {*ticks[:quarter], *ticks[-(quarter // 2) :], *_spread(in_danger, quarter)}
    others = [tick for tick in ticks if tick not in chosen]
    return sorted(chosen | set(_spread(others, count - len(chosen))))


def _spread(ticks: Sequence[int], count: int) -> Sequence[int]:
    if len(ticks) <= count:
        return ticks
    return [ticks[(2 * place + 1) * len(ticks) // (2 * count)] for place in range(count)]
