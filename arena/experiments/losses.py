"""Why each of an experiment's runs was lost. That takes a replay, so the answers are noted.

The notes are only a cache: a line that is missing, damaged or out of date is worked out again.
"""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.review.endings import Loss, why_lost
from tickscope.engine import InputError, LimitError

LOSSES_FILE = ".tickscope-losses"

_METHOD = 3  # Raise it when `why_lost` changes, and old notes are passed over.


class _Note(BaseModel):
    """A line of the file. Of several on one row, the last counts."""

    row: int
    stamp: int
    loss: Loss


def losses_of(store: Store, rows: Iterable[Row]) -> dict[int, Loss]:
    """By row. A run that cannot be replayed is left out."""
    notes, losses = _read_notes(store), {}
    for row in rows:
        note = notes.get(row.row)
        if note and note.stamp == _stamp(store, row):
            losses[row.row] = note.loss
        elif loss := note_loss(store, row):
            losses[row.row] = loss
    return losses


def note_loss(store: Store, row: Row) -> Loss | None:
    """Work out why a stored run was lost, if it was, and keep the answer."""
    if row.outcome == "win":
        return None
    if row.has_failed:
        text = f"{row.status.capitalize()}: {row.problem}"
        return Loss("crashed" if row.has_crashed else "late", text, row.ticks)
    try:
        loss = why_lost(store.replay(row))
    except (InputError, LimitError):  # The rows may have been passed on without runs/.
        return None
    if loss:
        _append(store, _Note(row=row.row, stamp=_stamp(store, row), loss=loss))
    return loss


def copy_notes(old: Store, rows: Mapping[int, Row], new: Store) -> None:
    """`rows` are as the new store has them, by their numbers in the old."""
    notes = _read_notes(old)
    for number, row in rows.items():
        note = notes.get(number)
        if note and note.stamp == _stamp(new, row):
            _append(new, note.model_copy(update={"row": row.row}))


def _stamp(store: Store, row: Row) -> int:
    """An edited game or agent may end with the same figures for another cause."""
    trial = store.experiment.trial(row.row)
    hashes = (config.source_hash for config in trial.lineup)
    played = (trial.game.rules, trial.game.levels[trial.level], *hashes)
    return zlib.crc32(
        f"{_METHOD} {played} {row.model_dump_json(exclude={'row', 'match'})}".encode()
    )


def _read_notes(store: Store) -> dict[int, _Note]:
    notes = {}
    with suppress(OSError):
        for line in store.path(LOSSES_FILE).read_bytes().splitlines():
            with suppress(ValidationError):
                note = _Note.model_validate_json(line)
                notes[note.row] = note
    return notes


def _append(store: Store, note: _Note) -> None:
    path = store.path(LOSSES_FILE)
    if path.is_symlink():  # Looking at someone's results must not write outside their folder.
        return
    with suppress(OSError), path.open("ab") as file:  # The folder may be read-only.
        file.write(b"\n" + note.model_dump_json().encode())  # The line before may be torn.
