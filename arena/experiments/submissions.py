"""A class's agents, named by one pattern such as `submissions/*/agent.py`."""

import glob
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

from tickscope.agents import Agent
from tickscope.arena.experiments.experiment import AgentConfig, Student
from tickscope.arena.failures import Failure
from tickscope.arena.specs import FILE_SPEC, AgentSpec, write_spec
from tickscope.engine import InputError
from tickscope.engine.errors import quote

RIGHTS_NOTICE = (
    "Submissions run with your rights: they can read and change your files, hidden levels and "
    "results among them, and use the network. docs/course.md shows how to mark in a container."
)

_NO_STUDENTS = {"__pycache__", "__MACOSX", "results"}
_SHARED = {"src", "lib", "libs"}  # The lecturer's, if they lie among the students' folders.


@dataclass(frozen=True)
class Submission:
    name: str
    file: Path
    spec: AgentSpec
    student: Student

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
            compile_error=self._compile_error(failure),
        )

    def _compile_error(self, failure: Failure) -> str:
        if self.spec.is_java:  # None of it has run, and only javac's failures have a traceback.
            return failure.message if failure.traceback else ""
        # An import can raise a SyntaxError with any text, so the file is compiled again here.
        innermost = re.findall(r'File "([^"\0]+)", line', failure.traceback)[-1:]
        for path in (self.file, *map(Path, innermost)):
            with suppress(OSError, ValueError, RuntimeError, MemoryError):
                is_own = path.is_file() and path.resolve().is_relative_to(self.student.path)
                if is_own and (error := _syntax_error(path)):
                    return error
        return ""


def _syntax_error(file: Path) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(file.read_bytes(), file.name, "exec", dont_inherit=True)
    except SyntaxError as error:
        line = f":{error.lineno}" if error.lineno else ""
        return f"{file.name}{line}: {type(error).__name__}: {error.msg}"
    return ""


def is_pattern(written: str, folder: Path) -> bool:
    found = FILE_SPEC.fullmatch(written.strip())
    return bool(found and _has_wildcard(found["file"]) and not (folder / found["file"]).is_file())


def find_submissions(written: str, folder: Path, others: Iterable[str] = ()) -> list[Submission]:
    """In the order of their paths, which is the same on every system.

    `others` are patterns for the same task, as when it may be done in Python or in Java.
    """
    pattern = _Pattern(written, folder)
    if not pattern.files:
        raise InputError(f"no agent file matches {quote(pattern.found['file'])}.")
    owners = pattern.files.copy()
    for other in others:
        owners |= _Pattern(other, folder).files
    agents = Counter(student.name for student in owners.values())
    folders = {path.resolve() for path in pattern.folders() if path.name not in _SHARED}
    submissions = []
    for file, student in pattern.files.items():
        name = student.name if agents[student.name] == 1 else pattern.name_of(file)
        spec = AgentSpec.of_file(file, pattern.found)
        if spec.is_java:
            spec = replace(spec, excluded=frozenset(folders - {student.path}))
        submissions.append(Submission(name, file, spec, student))
    return submissions


def students_without(patterns: Iterable[str], folder: Path) -> list[Student]:
    """Those whom none of a task's patterns matches. They must not drop out unnoticed."""
    parsed = [_Pattern(written, folder) for written in patterns]
    present = {student.path for pattern in parsed for student in pattern.files.values()}
    wanted = " or ".join(dict.fromkeys("/".join(each.parts[each.depth :]) for each in parsed))
    names = {path: pattern.name_of(path) for pattern in parsed for path in pattern.folders()}
    missing = [path for path in names if path.resolve() not in present]
    for path in missing:
        print(f"{path} has no {wanted}, so it gets no rows.", file=sys.stderr)
    return [
        Student(name=names[path], path=path.resolve(), missing_files=[wanted]) for path in missing
    ]


def enrol(student: Student, config: AgentConfig, submission: Submission) -> None:
    """Note an agent as the student's, with the files that a failure may be traced to."""
    file = submission.file.resolve()
    own = file.relative_to(student.path).as_posix() if student.path in file.parents else file.name
    agent = f"{own}:{submission.spec.name}" if submission.spec.name else own
    student.agents[config.name] = write_spec(agent, config.parameters)
    for source in (each.resolve() for each in (file, *config.sources)):
        if source.is_relative_to(student.path):
            with suppress(OSError):
                name = source.relative_to(student.path.parent).as_posix()
                student.line_counts[name] = len(source.read_bytes().splitlines())


class _Pattern:
    def __init__(self, written: str, folder: Path) -> None:
        found = FILE_SPEC.fullmatch(written.strip())
        assert found is not None
        self.found = found
        parts = Path(found["file"]).expanduser().parts
        fixed = list(takewhile(lambda part: not _has_wildcard(part), parts))
        self.root, self.parts = folder.joinpath(*fixed), parts[len(fixed) :]
        # The wildcards at the start stand for the student.
        leading = takewhile(lambda part: part != "**" and _has_wildcard(part), self.parts[:-1])
        self.depth = len(list(leading))

    @cached_property
    def files(self) -> dict[Path, Student]:
        paths = sorted(set(_matches(self.root, self.parts)), key=lambda path: path.parts)
        return {
            self.root / path: self._student_of(path)
            for path in paths
            if (self.root / path).is_file()
        }

    def _student_of(self, match: Path) -> Student:
        path = self.root.joinpath(*match.parts[: self.depth or 1])
        name = self.name_of(path if path.is_dir() else path.with_suffix(""))
        return Student(name=name, path=path.resolve())

    def folders(self) -> list[Path]:
        paths = sorted(_matches(self.root, self.parts[: self.depth])) if self.depth else []
        students = (self.root / path for path in paths if _NO_STUDENTS.isdisjoint(path.parts))
        return [path for path in students if path.is_dir()]

    def name_of(self, path: Path) -> str:
        name = path.relative_to(self.root).as_posix()
        return "".join(char if char.isprintable() else "_" for char in name)


def _has_wildcard(text: str) -> bool:
    return glob.escape(text) != text


def _matches(root: Path, pattern: tuple[str, ...]) -> list[Path]:
    """Unlike `Path.glob`, this leaves out hidden files, such as those that macOS puts in a zip."""
    return list(map(Path, glob.glob("/".join(pattern), root_dir=root, recursive=True)))  # noqa: PTH207
