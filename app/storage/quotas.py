"""How much is kept. Only runs that a set-up would play again are dropped, and the oldest first."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass

from tickscope.app.storage.database import Database
from tickscope.app.users import HOST

_DROPPABLE = "NOT has_users_work AND name = ''"


@dataclass(frozen=True)
class Quotas:
    """In bytes."""

    host: int = 500_000_000  # For the runs that may be dropped. The host's others have no limit.
    guest: int = 50_000_000  # For all that one guest has.
    all_guests: int = 2_000_000_000

    def stated_for(self, user: str) -> int:
        return self.host if user == HOST else self.guest


def make_room(database: Database, quotas: Quotas, user: str, in_use: Collection[str]) -> str:
    """Drop what is past the user's quotas. If that is not enough, return a sentence that says so."""
    with database.writing() as connection:
        if user == HOST:
            used = _size(connection, "runs", f"owner = ? AND {_DROPPABLE}", HOST)
            _drop_oldest(connection, "owner = ?", HOST, used - quotas.host, in_use)
            return ""
        if not _fits(connection, "owner = ?", user, quotas.guest, in_use):
            return (
                f"Your runs fill the {megabytes(quotas.guest)} that a guest may keep here. "
                "To go on, delete some under Runs."
            )
        if not _fits(connection, "owner != ?", HOST, quotas.all_guests, in_use):
            return (
                f"The class's runs fill the {megabytes(quotas.all_guests)} that it may keep here. "
                "To go on, delete some under Runs, or ask the host to."
            )
    return ""


def megabytes(size: int) -> str:
    return f"{size / 1e6:,g} MB"


def _fits(
    connection: sqlite3.Connection, whose: str, user: str, quota: int, in_use: Collection[str]
) -> bool:
    used = _size(connection, "runs", whose, user) + _size(connection, "drafts", whose, user)
    return _drop_oldest(connection, whose, user, used - quota, in_use) <= 0


def _size(connection: sqlite3.Connection, table: str, whose: str, user: str) -> int:
    (size,) = connection.execute(
        f"SELECT total(bytes) FROM {table} WHERE {whose}", [user]
    ).fetchone()
    return int(size)


def _drop_oldest(
    connection: sqlite3.Connection, whose: str, user: str, excess: int, in_use: Collection[str]
) -> int:
    """Returns the excess that is left."""
    if excess <= 0:
        return excess
    oldest_first = f"SELECT id, bytes FROM runs WHERE {whose} AND {_DROPPABLE} ORDER BY used"
    for run_id, size in connection.execute(oldest_first, [user]).fetchall():
        if excess > 0 and run_id not in in_use:
            connection.execute("DELETE FROM runs WHERE id = ?", [run_id])
            excess -= size
    return excess
