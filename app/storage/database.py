"""The SQLite file in the user's data folder. Several servers may have it open at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tickscope.engine import InputError
from tickscope.engine.kept_collections import home

VERSION = 2  # The schema only adds what is missing, so running it again is the migration.

_BUSY_SECONDS = 5  # How long to wait for another server's write.
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;  -- Deleting a run gives its space back.
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    revision INTEGER NOT NULL,  -- Counts the changes of its document.
    used REAL NOT NULL,  -- Seconds since 1970.
    bytes INTEGER NOT NULL,
    has_users_work INTEGER NOT NULL,
    summary TEXT NOT NULL,
    view TEXT NOT NULL,
    document TEXT NOT NULL  -- Without its moves, so that a tick adds one row and rewrites no other.
);
CREATE INDEX IF NOT EXISTS runs_by_use ON runs (owner, used, has_users_work, name, bytes, id);
CREATE TABLE IF NOT EXISTS moves (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    branch INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- Among the branch's own moves.
    bytes INTEGER NOT NULL,
    move TEXT NOT NULL,
    evidence_version INTEGER NOT NULL,
    evidence BLOB NOT NULL,
    PRIMARY KEY (run, branch, position)
);
CREATE TABLE IF NOT EXISTS channels (
    id TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS channels_by_run ON channels (run);
CREATE TABLE IF NOT EXISTS drafts (
    owner TEXT NOT NULL,
    game TEXT NOT NULL,
    edited REAL NOT NULL,
    bytes INTEGER NOT NULL,
    work TEXT,  -- Null once it has been saved or discarded.
    PRIMARY KEY (owner, game)
);
CREATE TABLE IF NOT EXISTS corrections (
    owner TEXT NOT NULL,
    agent TEXT NOT NULL,
    role TEXT NOT NULL,
    choice TEXT NOT NULL,
    PRIMARY KEY (owner, agent, role)
);
CREATE TABLE IF NOT EXISTS class_links (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StorageError(InputError):
    """The database cannot be read or written. The message says why."""


class Database:
    """For one thread at a time. It connects when first used, and again if that has failed."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "debugger.sqlite3"
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """What is written in here is there after `kill -9`, all of it or none."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                self._connection.execute(begin)
                yield self._connection
        except (sqlite3.Error, OSError) as error:
            raise StorageError(self._cause_of(error)) from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(mode=0o600)  # It holds a class's tokens.
        connection = sqlite3.connect(
            self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StorageError(f"{self.path.name} is from a newer tickscope: upgrade this one.")
        if version < VERSION:
            connection.executescript(_SCHEMA)
        # With a write-ahead log, NORMAL can lose the latest writes only if the power fails.
        connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
        return connection

    def _cause_of(self, error: sqlite3.Error | OSError) -> str:
        """Guests read this too, so it names no folder."""
        file = f"{self.path.name} in tickscope's data folder"
        if isinstance(error, OSError):
            return f"{file} cannot be opened: {error.strerror}."
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_FULL":
            return "The disk is full: free some space on it."
        if name.startswith("SQLITE_IOERR"):
            return "The disk cannot be written. Is it full?"
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return f"{file} is damaged. Move it away, and start tickscope again."
        return f"{file} cannot be used: {error}."
