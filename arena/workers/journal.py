"""A file that a game is written to as it is played in another process.

The parent sees from its growth that no tick hangs, and has the turns so far if the process dies.
"""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tickscope.agents.parameters import Value
from tickscope.arena.failures import ArenaError
from tickscope.arena.game_loop import Turn
from tickscope.arena.loading import AgentInfo


@dataclass(frozen=True)
class AgentLoaded:
    """A journal's first record."""

    info: AgentInfo
    parameters: dict[str, Value]  # Those that are not at their defaults.


Record = AgentLoaded | Turn


@contextmanager
def new_journal() -> Iterator[Path]:
    """An empty one, in a temporary folder of its own."""
    try:
        with TemporaryDirectory(prefix="tickscope-", ignore_cleanup_errors=True) as folder:
            journal = Path(folder, "journal").absolute()
            journal.touch()
            yield journal
    except OSError as error:
        raise ArenaError(f"A game cannot be played with a journal: {error}.") from None


def append_to_journal(journal: Path, record: Record) -> None:
    try:
        with journal.open("ab") as file:
            file.write(pickle.dumps(record))
    except OSError as error:
        raise ArenaError(f"The journal {journal} cannot be written: {error.strerror}.") from None


def read_journal(journal: Path) -> list[Record]:
    records = []
    # A process that died may have left half a record.
    with journal.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            records.append(pickle.load(file))
    return records
