"""Bringing a user's agent, with the files that it uses, to a machine that does not have them.

Which files those are shows only in play. So a game that found any file other than it is at home is
played again, with that file sent along.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tickscope.arena.experiments.experiment import AgentConfig, Trial
from tickscope.arena.experiments.trials import TrialResult, play_trial
from tickscope.arena.failures import AgentError, ArenaError
from tickscope.arena.file_uses import MAX_HASHED_BYTES, MISSING, FileUse, listed_names
from tickscope.arena.java.compiler import build
from tickscope.arena.java.project import Project
from tickscope.arena.workers.worker import Worker, WorkerLimits
from tickscope.engine import InputError


@dataclass(frozen=True)
class Bundle:
    """What is known of an agent's files at home."""

    working_folder: Path = field(default_factory=Path.cwd)
    uses: frozenset[FileUse] = frozenset()
    contents: dict[Path, bytes | None] = field(default_factory=dict)  # None for a folder.
    times: dict[Path, int] = field(default_factory=dict)  # A large file is known by its time.

    @classmethod
    def of(cls, config: AgentConfig) -> "Bundle":
        """What is known before any game. For Java that is all, since play shows no more."""
        files = list(config.sources)
        data_files: Iterable[Path] = ()
        if config.file and config.spec.is_java:
            files += Project.around(config.file).settings
            named = build(config.file, config.spec.name, config.excluded).named_files
            data_files = filter(os.path.isfile, named)
        bundle = cls().extended(FileUse(path, "read") for path in (*files, *data_files))
        large = [path for path in files if path not in bundle.contents and path.is_file()]
        return replace(
            bundle,
            contents=bundle.contents | {path: path.read_bytes() for path in large},
            times={path: path.stat().st_mtime_ns for path in large},
        )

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
        return replace(self, uses=self.uses | at_home, contents=contents)


def play_with_bundles(trial: Trial, bundles: Sequence[Bundle], limits: WorkerLimits) -> TrialResult:
    """Runs on the other machine, with a bundle for each seat. The result has the paths at home."""
    scratch = TemporaryDirectory(prefix="tickscope-", ignore_cleanup_errors=True)
    with scratch as folder, ExitStack() as stack:
        lineup, working_folders = list(trial.lineup), {}
        copies: dict[int, _Copy] = {}
        for seat, (config, bundle) in enumerate(zip(trial.lineup, bundles, strict=True)):
            if config.file is None:
                continue
            working_folders[seat] = bundle.working_folder
            if not bundle.is_in_place:
                copy = copies[seat] = _Copy(Path(folder, str(seat)).resolve(), config.file.anchor)
                copy.unpack(bundle)
                lineup[seat] = config.model_copy(update={"file": copy.of(config.file)})
                working_folders[seat] = copy.of(bundle.working_folder)
            _compile(lineup[seat])
        workers = [stack.enter_context(closing(Worker(limits))) for _ in lineup]
        result = play_trial(replace(trial, lineup=tuple(lineup)), workers, working_folders)
    for seat, copy in copies.items():
        uses = [copy.at_home(use) for use in result[seat].file_uses]
        result[seat] = replace(result[seat], file_uses=uses)
    return result


@dataclass(frozen=True)
class _Copy:
    """A bundle's files, in a folder that stands for the root of their disk at home."""

    root: Path
    anchor: str  # That root.

    def of(self, path: Path) -> Path:
        return self.root / os.path.normpath(path.relative_to(path.anchor))

    def at_home(self, use: FileUse) -> FileUse:
        if not use.path.is_relative_to(self.root):
            return use
        return use._replace(path=self.anchor / use.path.relative_to(self.root))

    def unpack(self, bundle: Bundle) -> None:
        for path, content in {bundle.working_folder: None, **bundle.contents}.items():
            self.of(path).parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                self.of(path).mkdir(exist_ok=True)
            else:
                self.of(path).write_bytes(content)
        for path, modified in bundle.times.items():
            os.utime(self.of(path), ns=(modified, modified))


def _compile(config: AgentConfig) -> None:
    """It has compiled at home, so neither a failure nor the time that this takes is the agent's."""
    if config.file and config.spec.is_java:
        try:
            build(config.file, config.spec.name, config.excluded)
        except (AgentError, InputError) as error:
            raise ArenaError(
                f"A worker of the cluster cannot compile {config.name}. {error}"
            ) from None
