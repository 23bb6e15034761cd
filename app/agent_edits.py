"""Noticing when a file that a user's agent has used is saved."""

import hashlib
import threading
from contextlib import suppress
from pathlib import Path

from tickscope.arena.file_uses import INPUTS, Access, FileUse, fingerprint
from tickscope.arena.specs import AgentInfo


def without_edits(source_hash: str) -> str:
    """Undo `UsedFiles.with_edits`."""
    return source_hash.partition("+")[0]


class UsedFiles:
    """Those of one agent file. Workers report them from their own threads, as they are used."""

    def __init__(self, agent_file: Path) -> None:
        self._lock = threading.Lock()
        self._first: dict[tuple[Path, Access], str] = {}  # The fingerprints when first used.
        self._latest: dict[tuple[Path, Access], str] = {}
        self._stamps: dict[tuple[Path, Access], object] = {}
        self._written: set[Path] = set()  # What the agent writes itself is no edit.
        self.note(FileUse.now(agent_file, "read"))

    def note(self, use: FileUse) -> None:
        path = use.path.absolute()
        with self._lock:
            if use.access == "written":
                self._written.add(path)
            elif use.access in INPUTS:
                self._first.setdefault((path, use.access), use.fingerprint)
                self._latest.setdefault((path, use.access), use.fingerprint)

    def look_again(self) -> bool:
        """Whether any has been edited since the last look."""
        with self._lock:
            before = dict(self._latest)
        now = {key: fingerprint(*key) for key in before if self._was_touched(key)}
        with self._lock:
            edits = {
                key: found
                for key, found in now.items()
                if found != before[key] and not self._is_written(*key)
            }
            self._latest |= edits
        return bool(edits)

    def with_edits(self, info: AgentInfo) -> str:
        """The hash of the agent's sources, with a suffix if its other files were edited since first used."""
        with self._lock:
            edits = sorted(
                (key, found)
                for key, found in self._latest.items()
                if found != self._first[key] and key[0] not in info.sources
            )
        suffix = hashlib.sha256(repr(edits).encode()).hexdigest()[:8]
        return f"{info.source_hash}+{suffix}" if edits else info.source_hash

    def _was_touched(self, key: tuple[Path, Access]) -> bool:
        """Far cheaper than a fingerprint."""
        stamp = None
        with suppress(OSError, ValueError):
            status = key[0].stat()
            stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        was_touched = key not in self._stamps or self._stamps[key] != stamp
        self._stamps[key] = stamp
        return was_touched

    def _is_written(self, path: Path, access: Access) -> bool:
        if access == "read":
            return path in self._written
        return any(written.is_relative_to(path) for written in self._written)
