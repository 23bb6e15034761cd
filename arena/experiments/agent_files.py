"""The files that each user's agent has used in an experiment's stored games.

All rows of an agent must be games with the same files, and those must be the files that it has now.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from tickscope.arena.experiments.experiment import AgentConfig
from tickscope.arena.file_uses import INPUTS, Access, FileUse
from tickscope.arena.files import write_whole
from tickscope.engine import InputError

AGENT_FILES = "agent-files.json"


class FilesChangedError(InputError):
    """An agent's code or data is not what its earlier games had."""


class _StoredUse(BaseModel):
    """Its path is relative, so that a project can be moved."""

    model_config = ConfigDict(frozen=True)

    path: str
    start: Literal["agent's folder", "working folder"]
    access: Access
    fingerprint: str

    @classmethod
    def of(cls, use: FileUse, folder: Path) -> "_StoredUse":
        path = use.path
        with suppress(ValueError):  # It is on another drive.
            path = Path(os.path.relpath(path, folder)) if path.is_absolute() else path
        return cls(
            path=path.as_posix(),
            start="agent's folder" if use.path.is_absolute() else "working folder",
            access=use.access,
            fingerprint=use.fingerprint,
        )

    def restored(self, folder: Path) -> FileUse:
        is_relative = self.start == "working folder"
        path = self.path if is_relative else os.path.normpath(folder / self.path)
        return FileUse(Path(path), self.access, self.fingerprint)


_CONTENT = TypeAdapter(dict[str, list[_StoredUse]])


class AgentFiles:
    def __init__(self, folder: Path) -> None:
        self._path = folder / AGENT_FILES
        try:
            self._uses = _CONTENT.validate_json(self._path.read_bytes())
        except FileNotFoundError:
            self._uses = {}
        except (OSError, ValidationError):
            raise InputError(f"{self._path} is damaged, or cannot be read.") from None

    def change_for(self, config: AgentConfig) -> str | None:
        """Why the stored rows of an agent might not be the games that it would play now."""
        if config.file is None:
            return None
        if config.name not in self._uses:
            return f"there is no record of the files that {config.name} used"
        for stored in self._uses[config.name]:
            use = stored.restored(config.file.parent)
            if use.has_changed:
                return f"{use.path}, which {config.name} uses, has changed"
        return None

    def keep_only(self, agents: set[str]) -> None:
        """An agent whose rows have all been deleted starts afresh."""
        if self._uses.keys() - agents:
            self._uses = {name: uses for name, uses in self._uses.items() if name in agents}
            self._save()

    def add(self, config: AgentConfig, uses: Iterable[FileUse]) -> None:
        """Take in a game's files, before its row is stored. Raises if an earlier row had others."""
        if config.file is None:
            return
        if config.name in self._uses and (change := self.change_for(config)):
            raise FilesChangedError(
                f"The experiment has stopped: {change} since its earlier games. "
                "Put that back and go on, or give the command again to replace that agent's rows."
            )
        known = self._uses.get(config.name, [])
        inputs = (_StoredUse.of(use, config.file.parent) for use in uses if use.access in INPUTS)
        merged = list(dict.fromkeys([*known, *inputs]))
        if merged != self._uses.get(config.name):
            self._uses[config.name] = merged
            self._save()

    def _save(self) -> None:
        write_whole(self._path, _CONTENT.dump_json(self._uses, indent=1))
