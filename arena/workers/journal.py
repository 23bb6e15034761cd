"""A file that a game is written to as it is played in another process.

The parent sees from its growth that no tick hangs, and has the turns so far if the process dies.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tickscope.arena.failures import ArenaError
from tickscope.arena.host import GameEvent, renumber


@contextmanager
def new_journal(on_event: Callable[[GameEvent], None]) -> Iterator[Path]:
    """An empty one, in a temporary folder. However the block ends, `on_event` then gets its events."""
    try:
        with TemporaryDirectory(prefix="tickscope-", ignore_cleanup_errors=True) as folder:
            journal = Path(folder, "journal").absolute()
            journal.touch()
            try:
                yield journal
            finally:
                _read(journal, on_event)
    except OSError as error:
        raise ArenaError(f"A game cannot be played with a journal: {error}.") from None


def append_to_journal(journal: Path, event: GameEvent) -> None:
    try:
        with journal.open("ab") as file:
            file.write(pickle.dumps(event))
    except OSError as error:
        raise ArenaError(f"The journal {journal} cannot be written: {error.strerror}.") from None


def _read(journal: Path, on_event: Callable[[GameEvent], None]) -> None:
    # A process that died may have left half an event.
    with journal.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            event = pickle.load(file)
            renumber(event)
            on_event(event)
