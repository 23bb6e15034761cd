"""Agent against agent on the same seeds: is a difference more than noise?"""

from dataclasses import dataclass, field
from itertools import combinations

import pandas as pd

from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.report.statistics import ALPHA, Tally, holm

ALL_PAIRS_UP_TO = 6  # Agents. With more, each is compared with one baseline only.


@dataclass
class AdjustedTest:
    tally: Tally
    ahead: list[tuple[int, int]]  # The pairs that the tally counts, each as its two rows.
    behind: list[tuple[int, int]]
    p: float = 1.0  # Adjusted for the other tests of its kind in the report.

    @property
    def is_clear(self) -> bool:
        return self.p < ALPHA


@dataclass
class Comparison:
    """Tallies are from the side of `agent`."""

    agent: str
    other: str
    wins: AdjustedTest
    scores: AdjustedTest
    ticks: AdjustedTest  # Of the pairs that both won. Fewer is ahead.
    ticks_saved: float  # The mean over those pairs.
    wins_by_game: dict[str, AdjustedTest] = field(default_factory=dict)

    def verdict(self) -> str:
        tally = self.wins.tally
        if self.wins.is_clear:
            return f"{self._leader(tally)} wins more: beyond noise."
        if tally.ahead or tally.behind:
            return "Cannot be told from noise."
        if self.scores.ahead or self.scores.behind:
            return "The same wins, but different scores."
        if self.ticks.is_clear:
            return f"The same wins and scores, but {self.ticks_verdict()}"
        if self.ticks.ahead or self.ticks.behind:
            return "The same wins and scores. The difference in ticks cannot be told from noise."
        return "No difference: the same wins, scores and ticks to win."

    def score_verdict(self) -> str:
        if self.scores.is_clear:
            return f"{self._leader(self.scores.tally)} scores more: beyond noise."
        return "Cannot be told from noise."

    def ticks_verdict(self) -> str:
        if self.ticks.is_clear:
            return f"{self._leader(self.ticks.tally)} wins sooner: beyond noise."
        return "Cannot be told from noise."

    def _leader(self, tally: Tally) -> str:
        return self.agent if tally.ahead > tally.behind else self.other


def compare(results: Results) -> list[Comparison]:
    agents = results.agents
    pairs = list(combinations(agents, 2))
    if len(agents) > ALL_PAIRS_UP_TO:
        baseline = _baseline(results)
        pairs = [(baseline, agent) for agent in agents if agent != baseline]

    comparisons = []
    for other, agent in pairs:
        differences = results.differences(agent, other)
        if not differences.empty:
            by_game = {str(game): _test(own, "win") for game, own in differences.groupby("game")}
            wins, scores = _test(differences, "win"), _test(differences, "score")
            both_won = differences.assign(saved=-differences["ticks_to_win"]).dropna()
            saved = 0.0 if both_won.empty else float(both_won["saved"].mean())
            ticks = _test(both_won, "saved")
            comparisons.append(Comparison(agent, other, wins, scores, ticks, saved, by_game))

    _adjust([each.wins for each in comparisons])
    _adjust([each.scores for each in comparisons])
    _adjust([each.ticks for each in comparisons])
    _adjust([test for each in comparisons for test in each.wins_by_game.values()])
    return comparisons


def _baseline(results: Results) -> str:
    """The first agent that is no submission, or else the best of the class."""
    own = (config.name for config in results.configs if not config.is_submission)
    return next(own, str(results.ranking.index[0]))


def _test(differences: pd.DataFrame, measure: str) -> AdjustedTest:
    pairs = list(zip(differences["row"], differences["other_row"], strict=True))
    margins = list(zip(pairs, differences[measure], strict=True))
    ahead = sorted(pair for pair, margin in margins if margin > 0)
    behind = sorted(pair for pair, margin in margins if margin < 0)
    return AdjustedTest(Tally(len(ahead), len(behind), len(pairs)), ahead, behind)


def _adjust(family: list[AdjustedTest]) -> None:
    for test, p in zip(family, holm([test.tally.p for test in family]), strict=True):
        test.p = p
