"""The files that an agent's play depends on, and telling whether they have changed."""

import hashlib
import os
import stat
import sys
from pathlib import Path
from typing import Literal, NamedTuple

Access = Literal["read", "listed", "looked for", "written", "read back"]
"""`read back` is a read of what the same process has written from scratch."""

INPUTS: tuple[Access, ...] = ("read", "listed", "looked for")
DECLARED_INPUT = "tickscope.input"  # An audit event.
MISSING = "missing"
MAX_HASHED_BYTES = 8_000_000  # Hashing a larger file would use up the agent's time.


class FileUse(NamedTuple):
    path: Path  # Relative if the agent found it through the folder that its process started in.
    access: Access
    fingerprint: str = ""  # For an input: of what the agent found there.

    @classmethod
    def now(cls, path: Path, access: Access) -> "FileUse":
        return cls(path, access, fingerprint(path, access))

    @property
    def has_changed(self) -> bool:
        return self.fingerprint != fingerprint(self.path, self.access)


def declare_input(path: Path) -> None:
    """Tell a worker's file audit of a file that a Java agent is made from, or reads."""
    sys.audit(DECLARED_INPUT, path)


def fingerprint(path: Path, access: Access) -> str:
    """Changes when this access would find something else."""
    if access not in INPUTS:
        return ""
    try:
        status = path.stat()
        if access == "listed":
            return _digest(repr(listed_names(path)).encode())
        if access == "looked for" or not stat.S_ISREG(status.st_mode):
            return "folder" if stat.S_ISDIR(status.st_mode) else "present"
        if status.st_size > MAX_HASHED_BYTES:
            return f"{status.st_size} bytes, modified at {status.st_mtime_ns}"
        return _digest(path.read_bytes())
    except (OSError, ValueError):  # No file has a name with a null in it.
        return MISSING


def listed_names(folder: Path) -> list[str]:
    """Without what Python and editors leave there."""
    names = (entry.name for entry in os.scandir(folder))
    return sorted(name for name in names if not name.startswith((".", "__pycache__")))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
