"""An experiment's folder: experiment.json, results.csv, and a file in runs/ for each row.

A game counts once its line of results.csv is whole. Its own file is written before that line, so a kill
at any moment leaves at worst a torn last line, which the next start drops. A match has a line
for each seat, and counts once it has both.
"""

import codecs
import csv
import gzip
import io
import zlib
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from tickscope.arena.experiments.experiment import VERSION, Experiment, ExperimentHeader, Trial
from tickscope.arena.experiments.rows import (
    FAILURES,
    GameFile,
    GameMeasures,
    MatchRow,
    Row,
    from_text,
)
from tickscope.arena.files import write_whole
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.recording import Recording
from tickscope.engine import InputError
from tickscope.engine.writing import writing

EXPERIMENT_FILE = "experiment.json"
ROWS_FILE = "results.csv"
PENDING_UPDATE = ".tickscope-update"  # A folder whose files count instead: see updating.py.

_COLUMNS = list(Row.model_fields)
_MATCH_COLUMNS = list(MatchRow.model_fields)


@dataclass(frozen=True)
class Store:
    folder: Path
    experiment: Experiment

    @classmethod
    def open(cls, folder: Path) -> "Store":
        path = _contents(folder) / EXPERIMENT_FILE
        if not path.exists():
            raise InputError(f"There are no results in {folder}. Run the experiment first.")
        content = _read(path)
        try:
            version = ExperimentHeader.model_validate_json(content).version
            if version > VERSION:
                raise InputError(
                    f"{folder} was written by a newer tickscope, in format version {version}. "
                    f"This one reads up to version {VERSION}: upgrade it."
                )
            experiment = Experiment.model_validate_json(content)
        except ValidationError as error:
            raise InputError(f"{path} is damaged: {error.errors()[0]['msg']}.") from None
        if version == 1:
            experiment.games = [game.with_bare_grids() for game in experiment.games]
        return cls(folder, experiment)

    @property
    def columns(self) -> list[str]:
        return _MATCH_COLUMNS if self.experiment.has_matches else _COLUMNS

    def path(self, name: str) -> Path:
        return _contents(self.folder) / name

    def game_path(self, row: int) -> Path:
        return self.path(f"runs/{row}.json.gz")

    def prints_path(self, row: int) -> Path:
        return self.path(f"runs/{row}.txt")

    def rows(self) -> list[Row]:
        """The games that count, in the experiment's order."""
        path = self.path(ROWS_FILE)
        content = _read(path) if path.exists() else b""
        whole_lines = content[: content.rfind(b"\n") + 1].decode("utf-8-sig", errors="replace")
        reader = csv.reader(io.StringIO(whole_lines, newline=""))
        rows: dict[int, Row] = {}
        try:
            columns = next(reader, self.columns)
            if columns not in (_COLUMNS, _MATCH_COLUMNS):  # Games for two may have come or gone.
                raise ValueError(f"its columns should be {','.join(self.columns)}")
            for cells in filter(any, reader):
                row = self._checked(columns, cells)
                if rows.setdefault(row.row, row) is not row:
                    raise ValueError(f"row {row.row} is there twice")
        except (ValueError, IndexError, csv.Error) as error:
            raise InputError(
                f"{path}:{reader.line_num} is not as tickscope wrote it: {error}. "
                "Mend it, or delete the line to have its game played again."
            ) from None
        return [row for _, row in sorted(rows.items()) if _is_whole(row, rows)]

    def game_file(self, row: int) -> GameFile:
        path = self.game_path(row)
        try:
            return GameFile.model_validate_json(gzip.decompress(_read(path)))
        except (ValidationError, gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{path} is damaged.") from None

    def measures(self, row: int) -> Measures:
        """Blank if there are none, as when the rows were passed on without runs/."""
        try:
            content = gzip.decompress(self.game_path(row).read_bytes())
            return GameMeasures.model_validate_json(content).measures
        except (OSError, ValidationError, EOFError, zlib.error):
            return Measures()

    def recording(self, number: int) -> Recording:
        """The very game that a row counts, with who played it and who forfeited."""
        rows = {row.row: row for row in self.rows()}
        if number not in rows:
            raise InputError(f"{self.experiment.title} has no game in row {number}.")
        played = self.replay(rows[number])
        for trial in self.experiment.trial(number).seats:
            row, controller = rows[trial.row], played.branch.controllers[trial.seat]
            assert controller is not None
            self.experiment.identify(controller, trial.config)
            if row.status in FAILURES:
                played.note_loss(row.status, row.problem, trial.seat)
        return played

    def replay(self, row: Row) -> PlayedGame:
        """From the row's seat. A game in which an agent failed is left unfinished."""
        trial = self.experiment.trial(row.row)
        played = trial.recording(*(self.game_file(each.row).turns for each in trial.seats))
        is_cut_short = any(status in FAILURES for status in row.statuses)
        outcome = None if is_cut_short else row.outcome
        score = max(1, played.score) if row.outcome == "win" else played.score
        if (played.outcome, score, played.ticks) != (outcome, row.score, row.ticks):
            raise InputError(
                f"Row {row.row} has a {row.outcome} with score {row.score} after {row.ticks} ticks, "
                "which is not what its stored actions give."
            )
        return played

    def add(self, row: Row, game: GameFile, prints: str = "") -> None:
        if prints:
            write_whole(self.prints_path(row.row), prints.encode())
        else:  # The row may have been played before, and its line deleted.
            with writing(self.folder):
                self.prints_path(row.row).unlink(missing_ok=True)
        write_whole(self.game_path(row.row), gzip.compress(game.model_dump_json().encode()))
        path, line = self.folder / ROWS_FILE, csv_lines([self._cells(row)])
        if not line.isascii() and not _has_mark(path):  # A stopped experiment is not tidied.
            write_whole(path, codecs.BOM_UTF8 + _read(path))
        with writing(path), path.open("ab") as file:
            file.write(line)

    def tidy(self) -> None:
        """Put the rows in order, and drop a torn last line or half a match."""
        self.save_rows(self.rows())

    def save_rows(self, rows: Iterable[Row]) -> None:
        content = csv_lines([self.columns, *map(self._cells, rows)])
        mark = b"" if content.isascii() else codecs.BOM_UTF8  # Without it Excel garbles accents.
        write_whole(self.folder / ROWS_FILE, mark + content)

    def save_experiment(self) -> None:
        content = self.experiment.model_dump_json(indent=1, by_alias=True)
        write_whole(self.folder / EXPERIMENT_FILE, content.encode())

    def _cells(self, row: Row) -> list[str]:
        cells = row.cells()
        return cells + [""] * (len(self.columns) - len(cells))

    def _checked(self, columns: Sequence[str], cells: list[str]) -> Row:
        if len(cells) != len(columns):
            raise ValueError(f"it has {len(cells)} cells in place of {len(columns)}")
        fields = dict(zip(columns, map(from_text, cells), strict=True))
        try:
            row = (MatchRow if fields.get("match") else Row).model_validate(fields)
        except ValidationError as error:
            problem = error.errors()[0]
            raise ValueError(f"{problem['input']!r} is no {problem['loc'][0]}") from None
        trial = self.experiment.trial(row.row)
        planned = (trial.config.name, trial.game.name, trial.level, trial.seed)
        if (row.agent, row.game, row.level, row.seed) != planned:
            raise ValueError(f"row {row.row} belongs to another agent, game, level or seed")
        if not _is_seated_as(row, trial):
            raise ValueError(f"row {row.row} belongs to another match, seat or opponent")
        return row


def _is_seated_as(row: Row, trial: Trial) -> bool:
    if not isinstance(row, MatchRow):
        return trial.game.players == 1
    planned = (2, trial.row - trial.seat, trial.seat, trial.names[trial.seat - 1])
    return (trial.game.players, row.match, row.seat, row.opponent) == planned


def _is_whole(row: Row, rows: Container[int]) -> bool:
    return not isinstance(row, MatchRow) or (row.match in rows and row.match + 1 in rows)


def _contents(folder: Path) -> Path:
    pending = folder / PENDING_UPDATE
    return pending if pending.is_dir() else folder


def _has_mark(path: Path) -> bool:
    with writing(path), path.open("rb") as file:
        return file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8


def csv_lines(rows: Iterable[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
