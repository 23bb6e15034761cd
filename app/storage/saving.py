"""Writing a run to the database as it goes, and reading it back."""

import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain

import msgspec

from tickscope.app.runs.document import new_run_id
from tickscope.app.runs.run import Run
from tickscope.app.storage.database import Database, StorageError
from tickscope.app.storage.run_conversion import (
    in_ticks,
    restore_document,
    restore_view,
    store_document,
    store_view,
    summary_of,
)
from tickscope.app.storage.run_format import (
    ADVISER_BRANCH,
    EVIDENCE_VERSION,
    StoredDocument,
    StoredView,
)
from tickscope.arena.history import shared_start
from tickscope.arena.moves import JointMove
from tickscope.arena.recording_conversion import ControllerNumbers, join_stored, store_move
from tickscope.arena.recording_format import StoredMove

_COPIED = (
    "Another tickscope changed this run meanwhile, so this page goes on with a copy of it. "
    "Both are under Runs."
)
_RESTORED = "Another tickscope had deleted this run. It is kept again, since you went on with it."


@dataclass
class _Contents:
    """A run as the database holds it, or is about to."""

    document: str = ""
    view: str = ""
    moves: dict[int, list[JointMove]] = field(
        default_factory=dict
    )  # Each branch's own, by its number.

    @property
    def history(self) -> object:
        """What two servers must not both change. An adviser's moves belong to the view."""
        played = [moves for number, moves in self.moves.items() if number != ADVISER_BRANCH]
        return self.document, played


class RunSaver:
    """Keeps the database's copy of one run up to date, by writing only what has changed."""

    def __init__(self, database: Database, run: Run, owner: str) -> None:
        self.run = run
        self.owner = owner
        self._database = database
        self._numbers = ControllerNumbers()
        self._saved = _Contents()
        self._revision = 0
        self._move_bytes = 0

    @classmethod
    def load(cls, database: Database, run_id: str) -> "RunSaver | None":
        with database.reading() as connection:
            row = connection.execute("SELECT * FROM runs WHERE id = ?", [run_id]).fetchone()
            move_rows = connection.execute(
                "SELECT * FROM moves WHERE run = ? ORDER BY branch, position", [run_id]
            ).fetchall()
        if row is None:
            return None
        try:
            run, numbers = _restore(row, move_rows)
        except ValueError as error:
            raise StorageError(f"That run is stored, but is damaged: {error}"[:400]) from error
        saver = cls(database, run, row["owner"])
        saver._numbers, saver._revision = numbers, row["revision"]
        saver._move_bytes = sum(each["bytes"] for each in move_rows)
        saver._saved = saver._contents()
        return saver

    def is_current(self) -> bool:
        """False if another server has changed or deleted the run since."""
        with self._database.reading() as connection:
            return self._stored_revision(connection) == self._revision

    def save(self) -> bool:
        """Returns whether there was anything new. The run gets a new id if it has to be copied."""
        contents = self._contents()
        if contents == self._saved:
            return False
        with self._database.writing() as connection:
            revision = self._stored_revision(connection)
            has_new_history = contents.history != self._saved.history
            if revision is not None and revision != self._revision:
                if not has_new_history:  # Our view may not fit the other server's version.
                    return False
                self.run.document.id = new_run_id()
                self._remark(_COPIED)
                contents, revision = self._contents(), None
            elif revision is None and self._revision:
                self._remark(_RESTORED)
            if revision is None:
                self._saved, self._move_bytes = _Contents(), 0
            revision = (revision or 0) + (has_new_history or revision is None)
            move_bytes = self._write(connection, contents, revision)
        self._saved, self._revision, self._move_bytes = contents, revision, move_bytes
        return True

    def _contents(self) -> _Contents:
        moves = _own_moves(self.run)
        for number, own in moves.items():
            if number != ADVISER_BRANCH:
                for move in chain.from_iterable(own[self._saved_count(number, own) :]):
                    self._numbers.of(move.controller)
        document = store_document(self.run.document, self._numbers)
        return _Contents(document.model_dump_json(), store_view(self.run).model_dump_json(), moves)

    def _saved_count(self, number: int, moves: list[JointMove]) -> int:
        return shared_start(self._saved.moves.get(number, []), moves)

    def _stored_revision(self, connection: sqlite3.Connection) -> int | None:
        row = connection.execute("SELECT revision FROM runs WHERE id = ?", [self.run.id]).fetchone()
        return int(row["revision"]) if row else None

    def _remark(self, text: str) -> None:
        if text not in self.run.runtime.remarks:
            self.run.runtime.remarks.append(text)

    def _write(self, connection: sqlite3.Connection, contents: _Contents, revision: int) -> int:
        """Returns the size of all the run's moves."""
        connection.execute("PRAGMA defer_foreign_keys = ON")  # The run's own row comes last.
        move_bytes = self._move_bytes
        for number, moves in contents.moves.items():
            if moves != self._saved.moves.get(number, []):
                move_bytes += self._write_branch(connection, number, moves)
        row = {
            "id": self.run.id,
            "owner": self.owner,
            "revision": revision,
            "used": time.time(),
            "bytes": move_bytes + len(contents.document.encode()),
            "has_users_work": self.run.document.has_users_work,
            "summary": msgspec.json.encode(summary_of(self.run)).decode(),
            "view": contents.view,
            "document": contents.document,
        }
        connection.execute(
            f"INSERT INTO runs ({', '.join(row)}) VALUES ({', '.join(f':{key}' for key in row)}) "
            f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{key} = :{key}' for key in row)}",
            row,
        )
        return move_bytes

    def _write_branch(
        self, connection: sqlite3.Connection, number: int, moves: list[JointMove]
    ) -> int:
        """Returns by how many bytes it has grown. Each seat's move has a row, with its evidence."""
        kept = self._saved_count(number, moves)
        outdated = "FROM moves WHERE run = ? AND branch = ? AND position >= ?"
        first = kept * self.run.recording.game.players
        place = [self.run.id, number, first]
        (freed,) = connection.execute(f"SELECT total(bytes) {outdated}", place).fetchone()
        connection.execute(f"DELETE {outdated}", place)

        numbers = ControllerNumbers() if number == ADVISER_BRANCH else self._numbers
        added = 0
        for position, move in enumerate(chain.from_iterable(moves[kept:]), start=first):
            text = store_move(move, numbers).model_dump_json(exclude_defaults=True)
            evidence = move.decision.evidence if move.decision else b""
            size = len(text.encode()) + len(evidence)
            connection.execute(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
                [self.run.id, number, position, size, text, EVIDENCE_VERSION, evidence],
            )
            added += size
        return added - int(freed)


def _own_moves(run: Run) -> dict[int, list[JointMove]]:
    branches = enumerate(run.recording.branches)
    moves = {number: branch.moves[branch.fork :] for number, branch in branches}
    adviser = run.view.adviser
    moves[ADVISER_BRANCH] = adviser.shadow.moves[adviser.controller.since :] if adviser else []
    return moves


def _restore(row: sqlite3.Row, move_rows: list[sqlite3.Row]) -> tuple[Run, ControllerNumbers]:
    saved = StoredDocument.model_validate_json(row["document"])
    moves: dict[int, list[StoredMove]] = defaultdict(list)
    for each in move_rows:
        moves[each["branch"]].append(StoredMove.model_validate_json(each["move"]))
    for number, branch in enumerate(saved.recording.branches):
        players = 2 if branch.second else 1
        branch.moves = [join_stored(each) for each in in_ticks(moves[number], players)]

    document, numbers = restore_document(row["id"], saved)
    view = StoredView.model_validate_json(row["view"])
    run = Run(document, restore_view(view, document.recording, moves[ADVISER_BRANCH]))
    own = _own_moves(run)
    for each in move_rows:
        tick, seat = divmod(each["position"], document.recording.game.players)
        decision = own[each["branch"]][tick][seat].decision
        if decision and each["evidence_version"] == EVIDENCE_VERSION:
            decision.evidence = each["evidence"]
    return run, numbers
