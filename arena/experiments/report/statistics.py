"""Intervals and tests. They speak of these games and levels under other seeds, not of other games."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from scipy import stats

ALPHA = 0.05
Z = float(stats.norm.ppf(1 - ALPHA / 2))


@dataclass(frozen=True)
class Estimate:
    """A share from 0 to 1, a difference of two, or a rating, with its 95% interval."""

    value: float
    low: float
    high: float


def win_rate(wins: int, games: int) -> Estimate:
    """With Wilson's interval, which is sound even with no wins or no losses."""
    interval = stats.binomtest(wins, games).proportion_ci(1 - ALPHA, method="wilson")
    return Estimate(wins / games, float(interval.low), float(interval.high))


@dataclass(frozen=True)
class Tally:
    """Of the seeds that two agents both played, how often each did better than the other."""

    ahead: int
    behind: int
    pairs: int

    @property
    def p(self) -> float:
        """Of the exact two-sided sign test. On wins and losses that is McNemar's test."""
        decided = self.ahead + self.behind
        return float(stats.binomtest(self.ahead, decided).pvalue) if decided else 1.0

    @property
    def difference(self) -> Estimate:
        """Between the win rates, with Bonett and Price's adjusted Wald interval for pairs."""
        size = self.pairs + 2
        ahead, behind = (self.ahead + 1) / size, (self.behind + 1) / size
        centre = ahead - behind
        margin = Z * sqrt((ahead + behind - centre**2) / size)
        value = (self.ahead - self.behind) / self.pairs
        return Estimate(value, max(-1, centre - margin), min(1, centre + margin))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that a family of tests has a chance of at most ALPHA of any false finding."""
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = floor
    return adjusted
