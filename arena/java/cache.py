"""The folder of compiled classes, which all workers share.

Each entry is a folder that is named after all that went into it. It appears whole, and never changes.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from tickscope.arena.failures import ArenaError
from tickscope.engine.kept_collections import home
from tickscope.engine.writing import move

MAX_ENTRIES = 200
_FORMAT = 4  # Raise it when the same inputs would make a different entry.
_MAY_BE_IN_USE = 24 * 3600  # Seconds. A running agent loads its classes again when it is rewound.


def cache_folder() -> Path:
    return home().absolute() / "java-cache"


def key_of(*inputs: object) -> str:
    return hashlib.sha256(ascii((_FORMAT, inputs)).encode()).hexdigest()[:24]


def existing_entry(key: str) -> Path | None:
    """Asking for an entry counts as using it."""
    folder = cache_folder() / key
    if not folder.is_dir():
        return None
    with suppress(OSError):
        os.utime(folder)
    return folder


def entry(key: str, fill: Callable[[Path], object]) -> Path:
    """The entry of this key. If there is none, one process fills it while the others wait."""
    if found := existing_entry(key):
        return found
    cache = cache_folder()
    try:
        (cache / "locks").mkdir(parents=True, exist_ok=True)
        # Keys share 256 locks, because a lock's file cannot safely be removed.
        with FileLock(cache / "locks" / key[:2]):
            if not existing_entry(key):
                with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
                    draft = Path(scratch, "entry")
                    draft.mkdir()
                    fill(draft)
                    move(draft, cache / key)
    except OSError as error:
        raise ArenaError(f"Classes cannot be cached in {cache}: {error}.") from None
    _remove_least_recently_used(cache)
    return cache / key


def _remove_least_recently_used(cache: Path) -> None:
    with suppress(OSError):  # Another process is doing the same.
        used = {each: each.stat().st_mtime for each in cache.iterdir() if each.name != "locks"}
        for folder in sorted(used, key=used.__getitem__)[:-MAX_ENTRIES]:
            if used[folder] < time.time() - _MAY_BE_IN_USE:
                # Renamed first, so that nobody finds half an entry.
                shutil.rmtree(folder.rename(folder.with_suffix(".old")))
