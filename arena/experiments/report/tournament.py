"""An experiment's games for two: who met whom, the ratings and the ranking."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from statistics import fmean

from tickscope.arena.experiments.experiment import Experiment
from tickscope.arena.experiments.report.ratings import MEAN_RATING, Meeting, expected_share, ratings
from tickscope.arena.experiments.report.records import CooperativeRecord, points
from tickscope.arena.experiments.report.statistics import Estimate
from tickscope.arena.experiments.rows import MatchRow


class Tournament:
    """Rows are from their own agent's side. A match of an agent with itself is from player 0's."""

    def __init__(self, experiment: Experiment, rows: Sequence[MatchRow]) -> None:
        self.experiment = experiment
        self.rows = rows
        cooperative = {game.name for game in experiment.games if game.is_cooperative}
        self.contested: dict[str, list[MatchRow]] = defaultdict(list)  # By agent.
        self.cooperative: dict[str, list[MatchRow]] = defaultdict(list)
        for row in rows:
            if row.agent != row.opponent or row.seat == 0:
                kind = self.cooperative if row.game in cooperative else self.contested
                kind[row.agent].append(row)

    def rated(self, agent: str) -> list[MatchRow]:
        return [row for row in self.contested[agent] if row.opponent != agent]

    @cached_property
    def ratings(self) -> dict[str, Estimate]:
        """A match that both forfeit says nothing of who is the stronger."""
        rows = (
            row
            for config in self.experiment.configs
            for row in self.rated(config.name)
            if row.agent < row.opponent and not (row.has_failed and row.opponent_forfeited)
        )
        return ratings(_meetings(rows))

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The best first: by rating, and then by the share of cooperative matches that were won."""

        def merit(agent: str) -> tuple[float, float]:
            rating, record = self.ratings.get(agent), CooperativeRecord.of(self.cooperative[agent])
            together = len(record.wins) / len(record.counted) if record.counted else 0
            return round(rating.value, 2) if rating else -inf, together

        have_played = {row.agent for row in self.rows}
        names = (config.name for config in self.experiment.configs)
        merits = {name: merit(name) for name in names if name in have_played}
        best_first = sorted(merits.values(), reverse=True)
        ranks = {name: best_first.index(own) + 1 for name, own in merits.items()}
        return dict(sorted(ranks.items(), key=lambda item: item[1]))


def first_seats_share(rows: Sequence[MatchRow]) -> Estimate:
    """Of the points, given player 0's rows. The two seats are rated as if they were agents."""
    seats = (each._replace(side="first", other="second") for each in _meetings(rows))
    rating, share = ratings(seats)["first"], fmean(map(points, rows))
    low, high = (expected_share(2 * (end - MEAN_RATING)) for end in (rating.low, rating.high))
    return Estimate(share, min(low, share), max(high, share))


def _meetings(rows: Iterable[MatchRow]) -> Iterable[Meeting]:
    """Joins the seatings of a pair on one start. Each meeting is from the side of its first row."""
    seatings = defaultdict(list)
    for row in rows:
        seatings[frozenset((row.agent, row.opponent)), (row.game, row.level, row.seed)].append(row)
    for (_, start), own in seatings.items():
        share = fmean(map(points, own))
        yield Meeting(own[0].agent, own[0].opponent, share, start, weight=len(own) / 2)
