"""Finding the one move at which the chance of winning falls, from noisy playouts."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import exp

from tickscope.arena.review.judging.tally import Tally

LEAST_FALL = 0.3
_SIGNIFICANCE = 0.1  # Lax, since it only starts a closer look.


@dataclass(frozen=True)
class Fall:
    """The likeliest place for one step down in a stretch of ticks."""

    first: int  # The step is the move of a tick from this one on,
    last: int  # and before this one.
    before: Tally
    after: Tally
    sureness: float  # That it is the move of `first`.
    to_try: int  # The tick whose next playout tells most.

    @property
    def is_real(self) -> bool:
        is_deep = self.before.share - self.after.share >= LEAST_FALL
        return is_deep and self.before.p_above(self.after) < _SIGNIFICANCE


def find_fall(tallies: Mapping[int, Tally]) -> Fall | None:
    """Probabilistic bisection (Horstein, 1963): each move is weighed by how well a step there fits."""
    ticks = sorted(tick for tick in tallies if tallies[tick].trials)
    sums = list(accumulate(tallies[tick] for tick in ticks))
    gaps = [
        (first, last, before, sums[-1] - before)
        for (first, last), before in zip(pairwise(ticks), sums, strict=False)
        if before.share > (sums[-1] - before).share
    ]
    if not gaps:
        return None
    fits = [before.log_likelihood + after.log_likelihood for *_, before, after in gaps]
    weights = {
        tick: exp(fit - max(fits))
        for (first, last, *_), fit in zip(gaps, fits, strict=True)
        for tick in range(first, last)
    }
    total = sum(weights.values())
    first, last, before, after = gaps[fits.index(max(fits))]
    return Fall(first, last, before, after, weights[first] / total, _halving_tick(weights, total))


def _halving_tick(weights: Mapping[int, float], total: float) -> int:
    """A playout from a tick tells whether the step comes before it."""
    earlier = dict(zip(weights, accumulate(weights.values()), strict=True))
    return 1 + min(earlier, key=lambda tick: abs(earlier[tick] - total / 2))
