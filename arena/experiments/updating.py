"""Bringing a folder of results up to date with its experiment, which may have been edited.

Rows that still hold get the numbers that a fresh run would give them, and the others are set aside.
That changes many files, so the new contents are first put together in a draft. One rename makes the
draft the pending update, which readers prefer to the folder's own files. Copying it into place can
then be cut short and begun again any number of times.
"""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from tickscope.arena.experiments.agent_files import AGENT_FILES, AgentFiles
from tickscope.arena.experiments.changes import Changes, changes_since
from tickscope.arena.experiments.experiment import Experiment
from tickscope.arena.experiments.losses import LOSSES_FILE, copy_notes
from tickscope.arena.experiments.outputs import remove_report
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import EXPERIMENT_FILE, PENDING_UPDATE, ROWS_FILE, Store
from tickscope.arena.files import write_whole
from tickscope.engine import InputError
from tickscope.engine.writing import move, refuse_if_protected, writing

SET_ASIDE = "set-aside"

_DRAFT = ".tickscope-draft"  # Nothing in it counts.
_RUN_FILE = re.compile(r"[0-9]+\.(json\.gz|txt)")
_WAY_OUT = "Give another folder with --out, or delete this one."

Listener = Callable[[str], None]


@contextmanager
def store_for(
    experiment: Experiment, folder: Path, on_change: Listener = lambda message: None
) -> Iterator[Store]:
    """The folder, ready for more rows of this experiment and closed to any other process."""
    lock = FileLock(folder / ".lock", blocking=False)
    with writing(folder):
        (folder / "runs").mkdir(parents=True, exist_ok=True)
        try:
            held = lock.acquire()
        except Timeout:
            raise InputError(f"Another process is running an experiment in {folder}.") from None
    with held:
        with writing(folder):
            _update(experiment, folder, on_change)
        store = Store(folder, experiment)
        store.save_experiment()
        store.tidy()
        AgentFiles(folder).keep_only({row.agent for row in store.rows()})
        yield store
        store.tidy()


def _update(experiment: Experiment, folder: Path, on_change: Listener) -> None:
    if not (folder / EXPERIMENT_FILE).exists():
        if (folder / ROWS_FILE).exists():
            raise InputError(f"{folder} has a {ROWS_FILE} but no {EXPERIMENT_FILE}. {_WAY_OUT}")
        return
    _finish_update(folder, on_change)
    old = Store.open(folder)
    if old.experiment.release != experiment.release and old.rows():
        raise InputError(
            f"{folder} holds results of another release: they were played by tickscope "
            f"{old.experiment.release}, and this is {experiment.release}. {_WAY_OUT}"
        )
    if old.experiment.has_matches:
        old.tidy()  # The number of half a match may come to mean another.
    changes = changes_since(old, experiment)
    if changes.moves_rows:
        _draft_update(old, experiment, changes)
    is_same = old.experiment.model_dump() == experiment.model_dump()
    if not is_same or len(changes.kept) < experiment.size:
        remove_report(folder)  # Before any row changes, or after a stop it would pass for current.
    if changes.moves_rows:
        move(folder / _DRAFT, folder / PENDING_UPDATE)
        _finish_update(folder, on_change)


def _draft_update(old: Store, experiment: Experiment, changes: Changes) -> None:
    for name in (EXPERIMENT_FILE, ROWS_FILE):
        refuse_if_protected(old.folder / name)
    draft = old.folder / _DRAFT
    _copy_rows(old, changes.kept, Store(draft, experiment))
    if not changes.outdated:
        return
    (old.folder / SET_ASIDE).mkdir(exist_ok=True)
    labels = {"title": f"{old.experiment.title} (set aside)", "about": "\n".join(changes.summary)}
    aside = Store(draft / SET_ASIDE, old.experiment.model_copy(update=labels))
    _copy_rows(old, {row.row: row for row in changes.outdated}, aside)
    if (old.folder / AGENT_FILES).exists():
        shutil.copyfile(old.folder / AGENT_FILES, aside.folder / AGENT_FILES)


def _copy_rows(old: Store, rows: Mapping[int, Row], new: Store) -> None:
    """`rows` are as the new store will have them, by their numbers in the old."""
    (new.folder / "runs").mkdir(parents=True)
    new.save_experiment()
    new.save_rows(sorted(rows.values(), key=lambda row: row.row))
    for number, row in rows.items():
        _link(old.game_path(number), new.game_path(row.row))
        _link(old.prints_path(number), new.prints_path(row.row))
    copy_notes(old, rows, new)


def _finish_update(folder: Path, on_change: Listener) -> None:
    pending, draft = folder / PENDING_UPDATE, folder / _DRAFT
    if draft.exists():
        shutil.rmtree(draft)
    if not pending.is_dir():
        return
    if (pending / SET_ASIDE).exists():
        places = (folder / SET_ASIDE / str(number) for number in count(1))
        place = next(each for each in places if not each.exists())
        reasons = Store.open(pending / SET_ASIDE).experiment.about
        on_change(f"{reasons}\nThe old rows are set aside in {place}.")
        place.parent.mkdir(exist_ok=True)
        move(pending / SET_ASIDE, place)

    for path in list((folder / "runs").iterdir()):
        if _RUN_FILE.fullmatch(path.name):
            path.unlink()
    for path in (pending / "runs").iterdir():
        _link(path, folder / "runs" / path.name)
    (folder / LOSSES_FILE).unlink(missing_ok=True)
    _link(pending / LOSSES_FILE, folder / LOSSES_FILE)
    for name in (ROWS_FILE, EXPERIMENT_FILE):
        write_whole(folder / name, (pending / name).read_bytes())
    move(pending, draft)
    shutil.rmtree(draft)


def _link(source: Path, target: Path) -> None:
    if not source.is_file():  # The rows may have been passed on without runs/.
        return
    try:
        os.link(source, target)
    except OSError:  # Some disks, such as FAT, have no links.
        shutil.copy2(source, target)
