"""Bradley–Terry ratings on Elo's scale, with intervals that allow for dependent matches.

The model is a logistic regression of a pair's share of the points on the difference in strength.
SciPy maximises its likelihood. The intervals come from the sandwich estimate of the covariance,
which needs no assumption about draws, nor about how the two seatings of one seed are related.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, sparse, special

from tickscope.arena.experiments.report.statistics import Estimate, Z

MEAN_RATING = 1500
_SCALE = 400 / log(10)  # Elo's: a lead of 400 means odds of 10 to 1.

Floats = NDArray[np.float64]


class Meeting(NamedTuple):
    """One observation: what two sides made of the same start, in all their seatings."""

    side: str
    other: str
    share: float  # Of the points, for `side`.
    start: Hashable  # The game, level and seed.


def ratings(meetings: Iterable[Meeting]) -> dict[str, Estimate]:
    """With a mean of MEAN_RATING. The interval is open for a side with all its points, or none."""
    meetings = list(meetings)
    shares = defaultdict(set)
    for meeting in meetings:
        shares[meeting.side].add(meeting.share)
        shares[meeting.other].add(1 - meeting.share)
    if not shares:
        return {}
    model = _Model(list(shares), meetings)
    strengths = model.fit()
    values = MEAN_RATING + _SCALE * (strengths - strengths.mean())
    margins = _SCALE * Z * np.sqrt(model.variances(strengths))
    return {
        side: Estimate(
            float(value),
            -inf if shares[side] == {0} else float(value - margin),
            inf if shares[side] == {1} else float(value + margin),
        )
        for side, value, margin in zip(shares, values, margins, strict=True)
    }


def expected_share(lead: float) -> float:
    """Of the points, for a side whose rating is that much higher."""
    return float(special.expit(lead / _SCALE))


class _Model:
    """Each side also has one made-up meeting with a side of strength 0, half won and half lost.

    That keeps the strength of one that wins everything finite, and the interval of one that
    always draws wider than nothing.
    """

    def __init__(self, sides: list[str], meetings: list[Meeting]) -> None:
        numbers = {side: number for number, side in enumerate(sides)}
        self._sides = np.array([numbers[each.side] for each in meetings])
        self._others = np.array([numbers[each.other] for each in meetings])
        self._shares = np.array([each.share for each in meetings])
        starts: dict[Hashable, int] = {}
        self._starts = np.array([starts.setdefault(each.start, len(starts)) for each in meetings])
        self._size = len(sides)
        self._design = _one_hot(self._sides, self._size) - _one_hot(self._others, self._size)

    def fit(self) -> Floats:
        """The likelihood is concave, so its maximum is the only root of its gradient."""
        start = np.zeros(self._size)
        return np.asarray(optimize.root(self._gradient, start, jac=self._hessian, method="lm").x)

    def variances(self, strengths: Floats) -> Floats:
        """Of each strength less their mean."""
        expected = special.expit(self._design @ strengths)
        residuals = self._shares - expected
        inverse = linalg.inv(self._hessian(strengths))
        bread = inverse - inverse.mean(axis=0)
        chances = special.expit(strengths)
        made_up = np.diag((chances**2 + (1 - chances) ** 2) / 2)

        def sandwich(meat: Floats) -> Floats:
            return np.asarray(((bread @ (meat + made_up)) * bread).sum(axis=1))

        # A fit leans towards its own data. MacKinnon and White's HC3 makes up for that.
        sides, others = self._sides, self._others
        spreads = inverse[sides, sides] + inverse[others, others] - 2 * inverse[sides, others]
        leverages = expected * (1 - expected) * spreads
        scores = self._scaled(residuals / (1 - leverages))
        by_meeting = sandwich((scores.T @ scores).toarray())

        # An agent has the same random numbers against everyone, so a start's luck may be shared.
        count = int(self._starts.max()) + 1
        if count == 1:
            return by_meeting
        totals = (_one_hot(self._starts, count).T @ self._scaled(residuals)).toarray()
        # Their mean is the pull of the made-up meetings, and no luck.
        totals = (totals - totals.mean(axis=0)) * count / (count - 1)
        return np.maximum(by_meeting, sandwich(totals.T @ totals))

    def _gradient(self, strengths: Floats) -> Floats:
        """Of the negative log-likelihood."""
        errors = special.expit(self._design @ strengths) - self._shares
        return np.asarray(self._design.T @ errors + special.expit(strengths) - 0.5)

    def _hessian(self, strengths: Floats) -> Floats:
        real = self._design.T @ self._scaled(_slope(self._design @ strengths))
        return np.asarray(real.toarray() + np.diag(_slope(strengths)))

    def _scaled(self, factors: Floats) -> sparse.csr_array:
        """The design, with each meeting's row multiplied by its factor."""
        return sparse.csr_array(self._design.multiply(factors[:, np.newaxis]))


def _one_hot(columns: NDArray[np.int_], width: int) -> sparse.csr_array:
    rows = np.arange(len(columns))
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(rows), width))


def _slope(leads: Floats) -> Floats:
    return special.expit(leads) * special.expit(-leads)
