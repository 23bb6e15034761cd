"""Bringing a user's agent, with the files that it uses, to a machine that does not have them.

Which files those are shows only in play. So a game that found any file other than it is at home is
played again, with that file sent along.
"""

import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tickscope.arena.experiments.experiment import Trial
from tickscope.arena.experiments.trials import TrialResult, play_trial
from tickscope.arena.file_uses import MAX_HASHED_BYTES, MISSING, FileUse, listed_names
from tickscope.arena.workers.worker import Worker, WorkerLimits


@dataclass(frozen=True)
class Bundle:
    """What is known of an agent's files at home."""

    working_folder: Path = field(default_factory=Path.cwd)
    uses: frozenset[FileUse] = frozenset()
    contents: dict[Path, bytes | None] = field(default_factory=dict)  # None for a folder.

    @property
    def is_in_place(self) -> bool:
        """Whether this machine has the same files at the same paths, as on a shared disk."""
        return self.working_folder.is_dir() and not any(use.has_changed for use in self.uses)

    def extended(self, uses: Iterable[FileUse]) -> "Bundle":
        at_home = {FileUse.now(use.path.absolute(), use.access) for use in uses}
        contents = dict(self.contents)
        for use in at_home:
            if use.fingerprint == MISSING:
                continue
            names = listed_names(use.path) if use.access == "listed" else []
            for path in (use.path, *(use.path / name for name in names)):
                if path.is_dir():
                    contents[path] = None
                elif use.access != "read":  # Only its name matters.
                    contents.setdefault(path, b"")
                elif path.stat().st_size <= MAX_HASHED_BYTES:
                    contents[path] = path.read_bytes()
        return Bundle(self.working_folder, self.uses | at_home, contents)


def play_with_bundle(trial: Trial, bundle: Bundle, limits: WorkerLimits) -> TrialResult:
    """Runs on the other machine. The result names its files by their paths at home."""
    file = trial.config.file
    with closing(Worker(limits)) as worker, TemporaryDirectory(prefix="tickscope-") as folder:
        if file is None:
            return play_trial(trial, worker)
        if bundle.is_in_place:
            return play_trial(trial, worker, bundle.working_folder)
        root = Path(folder).resolve()

        def copy_of(path: Path) -> Path:
            return root / os.path.normpath(path.relative_to(path.anchor))

        def at_home(use: FileUse) -> FileUse:
            if not use.path.is_relative_to(root):
                return use
            return use._replace(path=file.anchor / use.path.relative_to(root))

        for path, content in {bundle.working_folder: None, **bundle.contents}.items():
            copy_of(path).parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                copy_of(path).mkdir(exist_ok=True)
            else:
                copy_of(path).write_bytes(content)
        config = trial.config.model_copy(update={"file": copy_of(file)})
        result = play_trial(replace(trial, config=config), worker, copy_of(bundle.working_folder))
    return replace(result, file_uses=[at_home(use) for use in result.file_uses])
