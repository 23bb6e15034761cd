"""All that one student's page may show. The page is given nothing else of the experiment."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tickscope.agents import Limit
from tickscope.arena.experiments.experiment import Student
from tickscope.arena.experiments.report.causes import loss_in_general
from tickscope.arena.experiments.report.disclosure import FailureNote, failure_note
from tickscope.arena.experiments.report.results import Results, counted
from tickscope.arena.experiments.report.table import Cell, Column, ReportTable
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.engine import Catalogue, InputError, Source
from tickscope.engine.catalogue import BUNDLED


@dataclass
class Occurrences:
    levels: list[str] = field(default_factory=list)
    command: str = ""  # It plays the first of these runs that was on a public level.


@dataclass
class AgentFeedback:
    name: str
    summary: str
    runs: ReportTable
    failures: dict[FailureNote, Occurrences]


@dataclass(frozen=True)
class Feedback:
    title: str
    student: str
    agents: list[AgentFeedback]
    missing_files: list[str]
    has_hidden_levels: bool


def feedback_for(student: Student, store: Store, results: Results) -> Feedback:
    experiment, writer = store.experiment, _Writer(student, store, results)
    public = (experiment.is_public(game.name, level) for game, level in experiment.game_levels)
    agents = [writer.agent(name) for name in student.agents]
    return Feedback(experiment.title, student.name, agents, student.missing_files, not all(public))


class _Writer:
    def __init__(self, student: Student, store: Store, results: Results) -> None:
        self._store, self._results, self._experiment = store, results, store.experiment
        self._student = student
        self._levels = dict(self._level_names())

    def _level_names(self) -> Iterator[tuple[tuple[str, int], str]]:
        """The public ones first. Even the game and the number of a hidden one are kept back."""
        levels = [(game, level) for game in self._experiment.games for level in game.levels]
        hidden = []
        for game, level in levels:
            if self._experiment.is_public(game.name, level):
                yield (game.name, level), f"{game.stem}, level {level}"
            else:
                hidden.append((game.name, level))
        for number, key in enumerate(hidden, start=1):
            yield key, f"Hidden level {number}"

    def agent(self, name: str) -> AgentFeedback:
        order = {key: place for place, key in enumerate(self._levels)}
        rows = [row for row in self._results.rows if row.agent == name]
        rows.sort(key=lambda row: order[row.game, row.level])
        return AgentFeedback(
            name, self._summary(rows), self._runs(name, rows), self._failures(rows)
        )

    def _failures(self, rows: list[Row]) -> dict[FailureNote, Occurrences]:
        failures: dict[FailureNote, Occurrences] = {}
        for row in rows:
            if row.has_failed:
                found = failures.setdefault(self._note(row), Occurrences())
                if (level := self._levels[row.game, row.level]) not in found.levels:
                    found.levels.append(level)
                if not found.command and self._experiment.is_public(row.game, row.level):
                    found.command = self._command(row)
        return failures

    def _note(self, row: Row) -> FailureNote:
        config = self._experiment.trial(row.row).config
        return failure_note(row, self._traceback(row), config, self._student)

    def _command(self, row: Row) -> str:
        game = self._experiment.trial(row.row).game
        options = {
            "--level": row.level,
            "--agent": self._student.agents[row.agent],
            "--seed": row.seed,
            "--budget": row.budget,
            "--max-ticks": game.max_ticks,
        }
        words = [str(word) for option in options.items() for word in option]
        name = _game_argument(game.rules_source())
        return shlex.join(["tickscope", "play", name, *words, "--strict"])

    def _summary(self, rows: list[Row]) -> str:
        wins = sum(row.outcome == "win" for row in rows)
        summary = f"Won {wins:,} of {counted(len(rows), 'run')}."
        if failed := sum(row.has_failed for row in rows):
            summary += f" {failed:,} failed."
        planned = self._experiment.size // len(self._experiment.configs)
        if len(rows) < planned:
            summary += f" Not played yet: {planned - len(rows):,}."
        return summary

    def _runs(self, name: str, rows: list[Row]) -> ReportTable:
        config = self._experiment.configs[self._results.agent_numbers[name]]
        texts = [Column(heading, is_text=True) for heading in ("Level", "Result")]
        measured = ["Time in ms", "Memory in MB", "Nodes expanded", "Largest open list"]
        columns = [*texts, *map(Column, ["Score", "Ticks to win", *measured, "Seed"])]
        note = f"The budget was {_in_words(Limit.parse(config.budget))}."
        return ReportTable("own-runs", "Runs", note, columns, [self._cells(row) for row in rows])

    def _cells(self, row: Row) -> list[Cell]:
        is_public = self._experiment.is_public(row.game, row.level)
        measures = self._store.measures(row.row)
        counts = (measures.nodes_expanded, measures.largest_open_list)  # The agent may choose them.
        return [
            Cell(self._levels[row.game, row.level]),
            self._result(row, is_public),
            _figure(row.score),
            _figure(row.ticks if row.outcome == "win" else None),
            _figure(measures.total_ms, ",.1f"),
            _figure(measures.memory_mb, ",.1f"),
            *(_figure(count if is_public else None) for count in counts),
            _figure(row.seed if is_public else None, "d"),
        ]

    def _result(self, row: Row, is_public: bool) -> Cell:
        if row.outcome == "win":
            return Cell("Won", strong=True)
        if row.has_failed:
            return Cell("Failed", self._note(row).label)
        loss = self._results.losses.get(row.row)
        if loss is None:
            return Cell("Lost")
        return Cell("Lost", loss.text if is_public else loss_in_general(loss))

    def _traceback(self, row: Row) -> str:
        try:
            return self._store.game_file(row.row).traceback
        except InputError:  # The rows may have been passed on without runs/.
            return ""


@cache
def _game_argument(rules: Source) -> str:
    """A bundled game's name, or the file that the student was handed."""
    with suppress(InputError):
        entry = Catalogue().find(Path(rules.name).stem)
        if entry.collection == BUNDLED and entry.source().text == rules.text:
            return entry.name
    return rules.name


def _in_words(budget: Limit) -> str:
    amount = budget.amount
    usual = f"{amount:,} ms" if budget.unit == "ms" else counted(amount, budget.unit[:-1])
    if budget.first is None:
        return f"{usual} a move"
    return f"{usual} a move, with {budget.first:,} to prepare and again for the first move"


def _figure(value: float | None, spec: str = ",") -> Cell:
    return Cell("–" if value is None else format(value, spec))
