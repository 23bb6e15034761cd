"""The report's tables on games for two."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isinf
from statistics import fmean

from tickscope.arena.experiments.experiment import GameText
from tickscope.arena.experiments.report.ratings import MEAN_RATING
from tickscope.arena.experiments.report.records import (
    RESULT_HEADINGS,
    CooperativeRecord,
    Record,
    contested_record,
    counted_result,
    points,
)
from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.report.statistics import Estimate
from tickscope.arena.experiments.report.table import BLANK, Cell, Column, ReportTable, RunGroup
from tickscope.arena.experiments.report.tournament import first_seats_share
from tickscope.arena.experiments.rows import MatchRow, Result

_AGENT = Column("Agent", is_text=True)
_GAME = Column("Game", is_text=True)
_SEAT_HEADINGS: dict[Result, str] = RESULT_HEADINGS | {
    "win": "Player 0 wins",
    "loss": "Player 1 wins",
}

PairCell = Callable[[Sequence[MatchRow], RunGroup], Cell]


def match_findings(results: Results) -> list[ReportTable]:
    return [_ratings(results), _cross_table(results), _won_together(results), _seats(results)]


def points_by_game(results: Results) -> ReportTable:
    tournament = results.tournament
    played = defaultdict(list)
    for agent in tournament.ranks:
        for row in tournament.rated(agent):
            played[row.game, agent].append(row)

    def cell(game: str, agent: str) -> Cell:
        key = f"points-{results.agent_numbers[agent]}-game-{results.game_numbers[game]}"
        rows = played.get((game, agent), [])
        return _points_cell(rows, _matches(key, f"Matches of {agent} in {game}", rows))

    games = dict.fromkeys(game for game, _ in played)
    return ReportTable(
        "game-points",
        "Points by game",
        "The percentage of the points that each agent played for.",
        [_GAME, *map(Column, tournament.ranks)],
        [[Cell(game), *(cell(game, agent) for agent in tournament.ranks)] for game in games],
    )


def _ratings(results: Results) -> ReportTable:
    tournament = results.tournament

    def line(agent: str, rank: int) -> list[Cell]:
        own, key = tournament.rated(agent), f"matches-{results.agent_numbers[agent]}"
        title, rating = f"Matches of {agent}", tournament.ratings.get(agent)
        return [
            Cell(agent),
            Cell(str(rank)),
            _rating_cell(rating) if rating else BLANK,
            _points_cell(own, _matches(key, title, own)),
            *_count_cells(key, title, contested_record(own)),
        ]

    headings = ["Rank", "Rating", "Points %", *contested_record([])]
    return ReportTable(
        "ratings",
        "Ratings",
        f"Bradley–Terry ratings on Elo's scale, with 95% intervals. Their mean is {MEAN_RATING}, "
        "and a lead of 200 means 76% of the points. A win is a point, and a draw, in which both "
        "win or both lose, is half. Forfeits are among the losses. Cooperative games are left out.",
        [_AGENT, *map(Column, headings)],
        [line(agent, rank) for agent, rank in tournament.ranks.items() if tournament.rated(agent)],
    )


def _cross_table(results: Results) -> ReportTable:
    def cell(rows: Sequence[MatchRow], group: RunGroup) -> Cell:
        counts = Counter(map(counted_result, rows))
        draws = counts["both win"] + counts["both lose"]
        both_won = f"both won {counts['both win']:,}" if counts["both win"] else ""
        return Cell(f"{counts['win']:,}–{draws:,}–{counts['loss']:,}", both_won, group=group)

    return ReportTable(
        "cross-table",
        "Cross table",
        "Wins–draws–losses of the row's agent against the column's, in both seats. In a draw both "
        "lost, unless it says that both won. Against itself, an agent is counted as player 0.",
        *_pair_grid(results, results.tournament.contested, "against", cell),
    )


def _won_together(results: Results) -> ReportTable:
    def cell(rows: Sequence[MatchRow], group: RunGroup) -> Cell:
        record = CooperativeRecord.of(rows)
        asides = {"forfeited": record.forfeits, "left out": record.left_out}
        aside = ", ".join(f"{len(own):,} {words}" for words, own in asides.items() if own)
        return Cell(f"{len(record.wins):,} of {len(record.counted):,}", aside, group=group)

    games = ", ".join(game.name for game in results.experiment.games if game.is_cooperative)
    return ReportTable(
        "won-together",
        "Won together",
        f"How often each pair won in the games where neither can win alone: {games}. "
        "A forfeit is a loss for its own agent, and is left out of the partner's row.",
        *_pair_grid(results, results.tournament.cooperative, "with", cell),
    )


def _pair_grid(
    results: Results, by_agent: Mapping[str, list[MatchRow]], relation: str, cell: PairCell
) -> tuple[list[Column], list[list[Cell]]]:
    """Agents down the side, and those whom they meet across the top, the best first."""
    experiment, numbers = results.experiment, results.agent_numbers
    ranked = [agent for agent in results.tournament.ranks if by_agent.get(agent)]
    agents = [each for each in ranked if not experiment.configs_by_name[each].is_only_opponent]
    others = [each for each in ranked if each in experiment.opponents] or ranked

    def line(agent: str) -> list[Cell]:
        met = defaultdict(list)
        for row in by_agent[agent]:
            met[row.opponent].append(row)
        cells, key = [Cell(agent)], f"{relation}-{numbers[agent]}"
        for other in others:
            title, rows = f"Matches of {agent} {relation} {other}", met[other]
            group = _matches(f"{key}-{numbers[other]}", title, rows)
            cells.append(cell(rows, group) if rows else BLANK)
        everyone = _matches(key, f"Matches of {agent} {relation} anyone", by_agent[agent])
        return [*cells, cell(by_agent[agent], everyone)]

    return [_AGENT, *map(Column, [*others, "All"])], [line(agent) for agent in agents]


def _seats(results: Results) -> ReportTable:
    played_out = defaultdict(list)
    for row in results.tournament.rows:
        if row.seat == 0 and not (row.has_failed or row.opponent_forfeited):
            played_out[row.game].append(row)

    def line(game: GameText) -> list[Cell]:
        rows, key = played_out[game.name], f"seats-{results.game_numbers[game.name]}"
        record = {
            heading: [row for row in rows if row.result == result]
            for result, heading in _SEAT_HEADINGS.items()
        }
        return [
            Cell(game.name),
            Cell(_winners(game)),
            BLANK if game.is_cooperative else Cell.percentage(first_seats_share(rows), digits=0),
            *_count_cells(key, f"Matches in {game.name}", record),
        ]

    headings = ["Player 0's points %", *_SEAT_HEADINGS.values()]
    return ReportTable(
        "seats",
        "Does the seat matter?",
        "The matches that nobody forfeited. With neither seat favoured, player 0 gets 50% of the "
        "points. The interval is 95%.",
        [_GAME, Column("Who can win", is_text=True), *map(Column, headings)],
        [line(game) for game in results.experiment.games if game.name in played_out],
    )


def _winners(game: GameText) -> str:
    if game.is_cooperative:
        return "only both"
    return "one or both" if game.both_can_win else "only one"


def _matches(key: str, title: str, rows: Iterable[MatchRow]) -> RunGroup:
    return RunGroup(key, title, [(row.match, row.match + 1) for row in rows], is_of_matches=True)


def _count_cells(key: str, title: str, record: Record) -> Iterable[Cell]:
    for heading, rows in record.items():
        words = heading.lower()
        yield Cell.counting(_matches(f"{key}-{words.replace(' ', '-')}", f"{title}: {words}", rows))


def _points_cell(rows: Sequence[MatchRow], group: RunGroup) -> Cell:
    return Cell(f"{100 * fmean(map(points, rows)):.1f}", group=group) if rows else BLANK


def _rating_cell(rating: Estimate) -> Cell:
    interval = f"{rating.low:.0f} to {rating.high:.0f}"
    if isinf(rating.high):
        interval = f"{rating.low:.0f} or more"
    elif isinf(rating.low):
        interval = f"{rating.high:.0f} or less"
    return Cell(f"{rating.value:.0f}", interval, strong=True)
