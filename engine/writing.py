"""Writing a file whole or not at all. `arena/files.py` adds the checks for files that users name."""

import os
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tickscope.engine.errors import InputError

_PAUSES = (0.01, 0.03, 0.1, 0.3, 1)  # Seconds.


def write_whole(path: Path, content: bytes) -> None:
    """A failure leaves an earlier file intact. A link is written through, and permissions stay."""
    with writing(path):
        refuse_if_protected(path)
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(content)
        else:
            _replace(target_of(path), content)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's errors into a message about this file."""
    try:
        yield
    except OSError as error:
        may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
        hint = " If it is open in another program, such as Excel, close it." if may_be_open else ""
        raise InputError(f"{path} cannot be written: {error.strerror}.{hint}") from None


def move(source: Path, target: Path) -> None:
    """Windows refuses while a file in either is open, as to a virus scanner or another reader."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def target_of(path: Path) -> Path:
    """Where its links lead, whether a file is there yet or not."""
    with suppress(FileNotFoundError):
        path.stat()  # Raises for links that lead in a circle.
    return path.resolve()


def is_write_protected(path: Path) -> bool:
    """`os.access` alone would let root write anything."""
    return path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def refuse_if_protected(path: Path) -> None:
    if is_write_protected(path):
        raise InputError(f"{path} is write-protected, so it will not be replaced.")


def _replace(target: Path, content: bytes) -> None:
    # Not `tempfile`, whose files are private whatever the user's umask says.
    draft = target.with_name(f".tickscope-{secrets.token_hex(8)}.part")
    file = draft.open("xb")
    try:
        with file:
            if target.exists():
                _copy_permissions(target.stat(), draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave neither the old nor the new.
        move(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # Only root may give a file away.
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
    with suppress(OSError):  # Some disks, such as FAT, have no permissions.
        draft.chmod(stat.S_IMODE(old.st_mode))
