"""A class's agents, named by one pattern such as `submissions/*/agent.py`."""

import glob
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

from tickscope.agents import Agent
from tickscope.arena.experiments.experiment import AgentConfig
from tickscope.arena.failures import AgentError, ArenaError, ArenaFailure, Failure
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.specs import FILE_SPEC, AgentInfo, AgentSpec
from tickscope.arena.workers.describing import describe
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError
from tickscope.engine.errors import quote

_LEAST_PATIENCE = 1  # Seconds. Loading has to start Python too.
_NO_STUDENTS = {"__pycache__", "__MACOSX", "results"}


@dataclass(frozen=True)
class Submission:
    name: str
    file: Path
    spec: AgentSpec

    def load(self, patience: float) -> AgentInfo | Failure:
        """Raises only for a failure that is not the submission's."""
        if self.spec.is_java:
            find_jdk()
        try:
            infos = describe(self.spec, limits=WorkerLimits(max(patience, _LEAST_PATIENCE)))
        except AgentError as error:
            if isinstance(error.failure, ArenaFailure):
                raise ArenaError(f"{self.name} was not loaded. {error.failure.text}") from None
            return error.failure
        if len(infos) > 1:
            classes = ", ".join(info.spec.name for info in infos)
            return Failure(f"{self.file.name} has several agents, and none is chosen: {classes}")
        return infos[0]

    def failed_config(self, name: str, failure: Failure, budget: str | None) -> AgentConfig:
        """It has no file to run. Its hash changes with its text, or with the reason."""
        digest = sha256(ascii(failure.message).encode())
        with suppress(OSError):
            digest.update(self.file.read_bytes())
        return AgentConfig(
            name=name,
            agent=f"{self.file.name}:{self.spec.name or 'Agent'}",
            title=self.name,
            parameters={},
            settings={},
            budget=budget or Agent.default_budget,
            source_hash=digest.hexdigest()[:16],
            load_failure=replace(failure, message=f"It does not load. {failure.message}"),
        )


def is_pattern(written: str, folder: Path) -> bool:
    found = FILE_SPEC.fullmatch(written.strip())
    return bool(found and _has_wildcard(found["file"]) and not (folder / found["file"]).is_file())


def find_submissions(written: str, folder: Path) -> list[Submission]:
    """In the order of their paths, which is the same on every system."""
    found = FILE_SPEC.fullmatch(written.strip())
    assert found is not None
    parts = Path(found["file"]).expanduser().parts
    fixed = list(takewhile(lambda part: not _has_wildcard(part), parts))
    root, pattern = folder.joinpath(*fixed), parts[len(fixed) :]
    matches = {path for path in _matches(root, pattern) if (root / path).is_file()}
    if not matches:
        raise InputError(f"no agent file matches {quote(found['file'])}.")
    paths = sorted(matches, key=lambda path: path.parts)

    # The wildcards at the start stand for the student.
    depth = len(list(takewhile(lambda part: part != "**" and _has_wildcard(part), pattern[:-1])))
    if depth:
        _warn_of_empty_folders(root, pattern, depth, paths)
    names = _names(paths, depth or 1)
    return [
        Submission(name, root / path, AgentSpec.of_file(root / path, found))
        for name, path in zip(names, paths, strict=True)
    ]


def _has_wildcard(text: str) -> bool:
    return glob.escape(text) != text


def _matches(root: Path, pattern: tuple[str, ...]) -> list[Path]:
    """Unlike `Path.glob`, this leaves out hidden files, such as those that macOS puts in a zip."""
    return list(map(Path, glob.glob("/".join(pattern), root_dir=root, recursive=True)))  # noqa: PTH207


def _names(paths: list[Path], depth: int) -> list[str]:
    """Each one's folder. Where that has several agents, the whole path from there."""
    students = ["/".join(path.parent.parts[:depth]) or path.stem for path in paths]
    agents = Counter(students)
    names = (
        student if agents[student] == 1 else path.as_posix()
        for student, path in zip(students, paths, strict=True)
    )
    return ["".join(char if char.isprintable() else "_" for char in name) for name in names]


def _warn_of_empty_folders(
    root: Path, pattern: tuple[str, ...], depth: int, paths: list[Path]
) -> None:
    """A student who has misnamed the file must not drop out unnoticed."""
    students = {path.parts[:depth] for path in paths}
    for path in sorted(_matches(root, pattern[:depth])):
        is_student = (root / path).is_dir() and _NO_STUDENTS.isdisjoint(path.parts)
        if is_student and path.parts not in students:
            wanted = "/".join(pattern[depth:])
            print(f"{root / path} has no {wanted}, so it gets no rows.", file=sys.stderr)
