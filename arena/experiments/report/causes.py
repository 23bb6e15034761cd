"""The report's tables of losses by cause."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.report.table import BLANK, Cell, Column, ReportTable, RunGroup
from tickscope.arena.experiments.rows import Row
from tickscope.arena.review.endings import Loss

_UNKNOWN = "unknown"

# Each kind of loss, in the tables' order: its name, and what that means.
_KINDS = {
    "killed": ("Killed", "the avatar died"),
    "lost-alive": ("Lost alive", "a termination ended the game while the avatar lived"),
    "beaten": ("Beaten", "the other player won first"),
    "outscored": ("Outscored", "the other player had more points at the end"),
    "both-lost": ("Both lost", "the game ended with no winner while the avatar lived"),
    "out-of-time": ("Out of time", "time ran out while the avatar still moved about or gained"),
    "stuck": ("Stuck", "time ran out after a long stay in a few cells with no gain"),
    "late": ("Late", "disqualified, or lost through moves that came late"),
    "gave-up": ("Gave up", "the agent returned ACTION_ESCAPE"),
    "crashed": ("Crashed", "the agent crashed or hung"),
    _UNKNOWN: ("Unknown", "the run's file is missing, or does not replay to its row"),
}


class _Cause(NamedTuple):
    kind: str
    line: int | None = None
    rule: str = ""

    @property
    def name(self) -> str:
        name = _KINDS[self.kind][0]
        return f"{name} by line {self.line}" if self.line else name


def loss_in_general(loss: Loss) -> str:
    """Its kind alone, with nothing of where or when."""
    name, meaning = _KINDS[loss.kind]
    # Beside it, a match's result says "Both lost" already.
    return f"{meaning.capitalize()}." if loss.kind == "both-lost" else f"{name}: {meaning}."


def losses_by_kind(results: Results) -> ReportTable:
    lost: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row, cause in _causes(results):
        lost[row.agent, cause.kind].append(row)
    kinds = [kind for kind in _KINDS if any((agent, kind) in lost for agent in results.agents)]

    def cells(agent: str) -> list[Cell]:
        key = f"lost-{results.agent_numbers[agent]}"
        everything = [row for kind in kinds for row in lost[agent, kind]]
        everything.sort(key=lambda row: row.row)
        by_kind = [
            _count(f"{key}-{kind}", f"Losses of {agent}: {_KINDS[kind][0]}", lost[agent, kind])
            for kind in kinds
        ]
        return [Cell(agent), _count(key, f"Losses of {agent}", everything), *by_kind]

    headings = ["Losses", *(_KINDS[kind][0] for kind in kinds)]
    return ReportTable(
        "losses",
        "Why were runs lost?",
        " ".join("{}: {}.".format(*_KINDS[kind]) for kind in kinds),
        [Column("Agent", is_text=True), *map(Column, headings)],
        [cells(agent) for agent in results.agents] if kinds else [],
    )


def losses_by_game(results: Results) -> ReportTable:
    lost: dict[str, dict[_Cause, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row, cause in _causes(results):
        lost[row.game][cause].append(row)

    def count(agent: str, game: str, cause: _Cause) -> Cell:
        place = f"{results.agent_numbers[agent]}-game-{results.game_numbers[game]}"
        title = f"Losses of {agent} in {game}: {cause.name}"
        rows = [row for row in lost[game][cause] if row.agent == agent]
        return _count(f"lost-{place}-{cause.kind}-{cause.line or 0}", title, rows)

    def commonest_first(game: str) -> list[_Cause]:
        return sorted(lost[game], key=lambda cause: -len(lost[game][cause]))

    texts = [Column("Game", is_text=True), Column("Cause", is_text=True)]
    return ReportTable(
        "causes",
        "Losses by game and cause",
        "The number of runs, with each game's commonest cause first. Lines are of the game's file.",
        [*texts, *map(Column, results.agents)],
        [
            [
                Cell(game),
                Cell(cause.name, cause.rule),
                *(count(agent, game, cause) for agent in results.agents),
            ]
            for game in results.games
            for cause in commonest_first(game)
        ],
    )


def _causes(results: Results) -> Iterable[tuple[Row, _Cause]]:
    for row in results.rows:
        if loss := results.losses.get(row.row):
            yield row, _Cause(loss.kind, loss.line, loss.rule)
        elif row.outcome == "loss":
            yield row, _Cause(_UNKNOWN)


def _count(key: str, title: str, rows: list[Row]) -> Cell:
    group = RunGroup(key, title, [(row.row,) for row in rows])
    return Cell.counting(group) if rows else BLANK
