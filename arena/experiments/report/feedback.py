"""All that one student's page may show. The page is given nothing else of the experiment."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from tickscope.agents import Limit
from tickscope.arena.experiments.experiment import AgentConfig, Student
from tickscope.arena.experiments.report.causes import loss_in_general
from tickscope.arena.experiments.report.disclosure import FailureNote, failure_note
from tickscope.arena.experiments.report.records import (
    CooperativeRecord,
    Record,
    contested_record,
    cooperative_record,
)
from tickscope.arena.experiments.report.results import Results, counted
from tickscope.arena.experiments.report.table import BLANK, Cell, Column, ReportTable
from tickscope.arena.experiments.rows import MatchRow, Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.review.endings import BOTH_LOST
from tickscope.arena.shells import for_posix, for_windows
from tickscope.engine import Catalogue, InputError, Source
from tickscope.engine.catalogue import BUNDLED

_CLASSMATE = "A classmate"
_DRAWS = {"both win": "Both won", "both lose": "Both lost"}


@dataclass
class Occurrences:
    levels: list[str] = field(default_factory=list)
    command: str = ""  # It plays the first of these runs that was on a public level.
    windows_command: str = ""  # The student's system need not be the marker's.
    has_other_opponent: bool = False  # In the command, since the student lacks the real one.


@dataclass
class AgentFeedback:
    name: str
    summary: str
    budget: str
    tables: list[ReportTable]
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
        rows = sorted((row for row in self._results.rows if row.agent == name), key=self._order)
        matches = [row for row in rows if isinstance(row, MatchRow)]
        solo = [row for row in rows if not isinstance(row, MatchRow)]
        tables = [self._runs(solo), *self._records(name), self._matches(matches)]
        budget = _in_words(Limit.parse(self._experiment.configs_by_name[name].budget))
        shown = [table for table in tables if table.rows]
        return AgentFeedback(name, self._summary(name, rows), budget, shown, self._failures(rows))

    def _order(self, row: Row) -> tuple[object, ...]:
        """Matches go by what is shown of them: the order of play would tell who the classmates are."""
        level = list(self._levels).index((row.game, row.level))
        if not isinstance(row, MatchRow):
            return (level,)
        opponent, seed = self._opponent(row), self._experiment.seed_number(row.row)
        shown = [str(cell) for cell in self._match_cells(row)]
        return (level, opponent == _CLASSMATE, opponent, seed, shown)

    def _opponent(self, row: MatchRow) -> str:
        is_submission = self._experiment.configs_by_name[row.opponent].is_submission
        is_others = is_submission and row.opponent not in self._student.agents
        return _CLASSMATE if is_others else row.opponent

    def _built_in_opponent(self, row: MatchRow) -> AgentConfig | None:
        config = self._experiment.configs_by_name[row.opponent]
        return None if config.file or config.is_submission else config

    def _failures(self, rows: list[Row]) -> dict[FailureNote, Occurrences]:
        failures: dict[FailureNote, Occurrences] = {}
        for row in rows:
            if row.has_failed:
                found = failures.setdefault(self._note(row), Occurrences())
                if (level := self._levels[row.game, row.level]) not in found.levels:
                    found.levels.append(level)
                lacks_opponent = isinstance(row, MatchRow) and not self._built_in_opponent(row)
                is_better = not found.command or (found.has_other_opponent and not lacks_opponent)
                if is_better and self._experiment.is_public(row.game, row.level):
                    words = self._command(row)
                    found.command, found.windows_command = for_posix(words), for_windows(words)
                    found.has_other_opponent = lacks_opponent
        return failures

    def _note(self, row: Row) -> FailureNote:
        config = self._experiment.trial(row.row).config
        return failure_note(row, self._traceback(row), config, self._student)

    def _command(self, row: Row) -> list[str]:
        game = self._experiment.trial(row.row).game
        options = {
            "--level": row.level,
            "--agent": self._student.agents[row.agent],
            "--seed": row.seed,
            "--budget": row.budget,
            "--max-ticks": game.max_ticks,
        }
        if isinstance(row, MatchRow):
            options["--seat"] = row.seat
            if opponent := self._built_in_opponent(row):
                options |= {"--opponent": opponent.written, "--opponent-budget": opponent.budget}
        words = [str(word) for option in options.items() for word in option]
        name = _game_argument(game.rules_source())
        return ["tickscope", "play", name, *words, "--strict"]

    def _summary(self, name: str, rows: list[Row]) -> str:
        tournament = self._results.tournament
        solo = [row for row in rows if not isinstance(row, MatchRow)]
        rated = tournament.rated(name)
        contested, together = (
            contested_record(rated),
            CooperativeRecord.of(tournament.cooperative[name]),
        )
        sentences = []
        if rated:
            sentences.append(_won(contested["Wins"], rated, contested["Forfeits"], "match"))
        elif tournament.contested[name]:
            sentences.append("It played only against itself.")
        if tournament.cooperative[name]:
            sentences.append(
                _won(together.wins, together.counted, together.forfeits, "cooperative match")
            )
        if solo or not sentences:
            wins = sum(row.outcome == "win" for row in solo)
            alone = " alone" if sentences else ""
            sentences.append(f"Won {wins:,} of {counted(len(solo), 'run')}{alone}.")
        if failed := sum(row.has_failed for row in solo):
            sentences.append(f"{failed:,} failed.")
        planned = self._experiment.rows_by_agent[name]
        if len(rows) < planned:
            sentences.append(f"Not played yet: {planned - len(rows):,}.")
        return " ".join(sentences)

    def _runs(self, rows: list[Row]) -> ReportTable:
        texts = [Column(heading, is_text=True) for heading in ("Level", "Result")]
        measured = ["Time in ms", "Memory in MB", "Nodes expanded", "Largest open list"]
        columns = [*texts, *map(Column, ["Score", "Ticks to win", *measured, "Seed"])]
        return ReportTable("own-runs", "Runs", "", columns, [self._cells(row) for row in rows])

    def _records(self, name: str) -> list[ReportTable]:
        tournament = self._results.tournament
        among = "Your forfeits are among the losses. An opponent's are among your wins."
        left_out = "A cooperative match is left out if your partner forfeited it."
        return [
            self._record("Opponent", among, tournament.rated(name), contested_record),
            self._record("Partner", left_out, tournament.cooperative[name], cooperative_record),
        ]

    def _record(
        self, whom: str, note: str, rows: list[MatchRow], record: Callable[[list[MatchRow]], Record]
    ) -> ReportTable:
        met = defaultdict(list)
        for row in sorted(rows, key=self._order):
            met[self._opponent(row)].append(row)
        columns = [Column(whom, is_text=True), *map(Column, record([]))]
        lines = [
            [Cell(other), *(_figure(len(each)) for each in record(own).values())]
            for other, own in met.items()
        ]
        return ReportTable("own-runs", f"{whom}s", note, columns, lines)

    def _matches(self, rows: list[MatchRow]) -> ReportTable:
        texts = [Column(heading, is_text=True) for heading in ("Level", "Opponent", "Result")]
        headings = ["Your seat", "Score", "Ticks", "Time in ms", "Memory in MB", "Seed"]
        lines = [self._match_cells(row) for row in rows]
        return ReportTable("own-matches", "Matches", "", [*texts, *map(Column, headings)], lines)

    def _match_cells(self, row: MatchRow) -> list[Cell]:
        is_public = self._experiment.is_public(row.game, row.level)
        measures = self._store.measures(row.row)
        result = self._result(row, is_public)
        figures = [
            _figure(row.score),
            _figure(None if row.has_failed else row.ticks),
            _figure(measures.total_ms, ",.1f"),
            _figure(measures.memory_mb, ",.1f"),
        ]
        if row.opponent_forfeited and not row.has_failed:  # The figures would tell when it did.
            text = "Won" if row.outcome == "win" else "Not counted"
            result, figures = Cell(text, "the opponent forfeited"), [BLANK] * len(figures)
        elif row.result in _DRAWS and not row.has_failed:
            result = replace(
                result, text=_DRAWS[row.result], aside=result.aside.replace(BOTH_LOST, "")
            )
        return [
            Cell(self._levels[row.game, row.level]),
            Cell(self._opponent(row)),
            result,
            _figure(row.seat),
            *figures,
            _figure(row.seed if is_public else None, "d"),
        ]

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


def _won(wins: Sequence[Row], rows: Sequence[Row], forfeits: Sequence[Row], noun: str) -> str:
    forfeited = f", and forfeited {len(forfeits):,}" if forfeits else ""
    return f"Won {len(wins):,} of {len(rows):,} {noun}{'' if len(rows) == 1 else 'es'}{forfeited}."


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
    return BLANK if value is None else Cell(format(value, spec))
