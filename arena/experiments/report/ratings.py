"""Bradley–Terry ratings on Elo's scale, with intervals that allow for dependent matches.

The model is a logistic regression of a pair's share of the points on the difference in strength.
statsmodels fits it. The intervals come from the sandwich estimate of the covariance, which needs no
assumption about draws, nor about how the two seatings of one seed are related.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from tickscope.arena.experiments.report.statistics import Estimate, Z

MEAN_RATING = 1500
_SCALE = 400 / log(10)  # Elo's: a lead of 400 means odds of 10 to 1.
_LEAST_CLUSTERS = 4  # Fewer say next to nothing of their own spread.

Floats = NDArray[np.float64]


class Meeting(NamedTuple):
    """One observation: what two sides made of the same start, in all their seatings."""

    side: str
    other: str
    share: float  # Of the points, for `side`.
    start: Hashable  # The game, level and seed.
    weight: float = 1  # A half if it lacks one of the two seatings.


def ratings(meetings: Iterable[Meeting]) -> dict[str, Estimate]:
    """With a mean of MEAN_RATING. The interval is open for a side with all its points, or none."""
    meetings = list(meetings)
    shares = defaultdict(set)
    for meeting in meetings:
        shares[meeting.side].add(meeting.share)
        shares[meeting.other].add(1 - meeting.share)
    if not shares:
        return {}
    strengths, margins = _fit(list(shares), meetings)
    values, margins = MEAN_RATING + _SCALE * strengths, _SCALE * margins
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


def _fit(sides: list[str], meetings: list[Meeting]) -> tuple[Floats, Floats]:
    """Each side's strength less their mean, and the half width of its interval.

    Each side also has one made-up meeting with a side of strength 0, half won and half lost. That
    keeps the strength of one that wins everything finite, and the interval of one that always
    draws wider than nothing.
    """
    from statsmodels.genmod.families import Binomial  # Slow, and only a tournament needs it.
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.regression.linear_model import WLS

    count = len(sides)
    made_up = np.eye(count)
    row_of = dict(zip(sides, made_up, strict=True))
    design = np.vstack([*(row_of[m.side] - row_of[m.other] for m in meetings), made_up, made_up])
    shares = np.array([each.share for each in meetings] + [1] * count + [0] * count)
    weights = np.array([each.weight for each in meetings] + [0.5] * 2 * count)
    fitted = GLM(shares, design, family=Binomial(), var_weights=weights).fit()

    # A GLM has no HC3. The least squares that are the last step of its fit have.
    working = design @ fitted.params + fitted.resid_working
    last_step = WLS(working, design, weights * fitted.mu * (1 - fitted.mu))
    less_mean = np.eye(count) - 1 / count
    margins = Z * last_step.fit(cov_type="HC3").t_test(less_mean).sd

    # An agent has the same random numbers against everyone, so a start's luck may be shared.
    starts: dict[Hashable, int] = {}
    clusters = [starts.setdefault(each.start, len(starts)) for each in meetings]
    if len(starts) >= _LEAST_CLUSTERS:
        clusters += range(len(starts), len(starts) + 2 * count)
        by_start = last_step.fit(cov_type="cluster", cov_kwds={"groups": np.array(clusters)})
        quantile = special.stdtrit(len(starts) - 1, special.ndtr(Z))  # Student's, for few clusters.
        margins = np.maximum(margins, quantile * by_start.t_test(less_mean).sd)
    return less_mean @ fitted.params, margins
