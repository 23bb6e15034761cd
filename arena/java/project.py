"""Finding the project that a Java agent's file belongs to, and the files in it."""

import os
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from tickscope.arena.java.declared_jars import declared_jars, settings_files
from tickscope.arena.java.sources import Source
from tickscope.arena.specs import AgentSpec

MAX_FILES = 20_000  # And folders. GVGAI has 2,700.

_PROJECT_MARKS = (
    *("pom.xml", "build.gradle", "build.gradle.kts", "build.xml", ".classpath", ".idea"),
    "src/core/game",
)
_PARENT_BUILDS = ("pom.xml", "settings.gradle", "settings.gradle.kts")
_LIBRARY_FOLDERS = {"lib", "libs"}
_NEVER_JAVA = {"node_modules", "__pycache__", "site-packages"}
_MAX_LEVELS_UP = 4


@dataclass(frozen=True)
class Project:
    agent_file: Path
    source_root: Path
    folder: Path
    # As in `AgentSpec`. A cache's key has the files that are left, and need not have these.
    excluded: frozenset[Path] = field(default=frozenset(), repr=False)

    @classmethod
    def around(cls, file: Path, excluded: frozenset[Path] = frozenset()) -> "Project":
        package = ""
        with suppress(OSError):  # Whoever compiles it will say so.
            package = Source.read(file).package if file.suffix.lower() == ".java" else ""
        root = _source_root(file, package)
        return cls(file, root, _project_folder(root), excluded)

    @cached_property
    def files(self) -> list[str]:
        """Those nearest to the agent first. As text, because making thousands of Paths is slow."""
        return [each for each in islice(self._walk(), MAX_FILES) if each]

    @cached_property
    def source_paths(self) -> list[str]:
        return [file for file in self.files if file.endswith(".java")]

    @cached_property
    def jars(self) -> list[Path]:
        """Not those in other folders, which are mostly the output of old builds."""
        jars = [Path(file) for file in self.files if file.lower().endswith(".jar")]
        declared = (jar for folder in self._own_folders for jar in declared_jars(folder))
        wanted = dict.fromkeys([*filter(self._is_library, jars), *declared])
        return [jar for jar in wanted if jar.is_file() and zipfile.is_zipfile(jar)]

    @property
    def settings(self) -> list[Path]:
        """The files and folders, other than sources and jars, that a copy of the project must have."""
        names = (*_PROJECT_MARKS, *_PARENT_BUILDS)
        marks = [folder / name for folder in self._own_folders for name in names]
        files = [file for folder in self._own_folders for file in settings_files(folder)]
        return [*filter(Path.exists, marks), *files]

    def file_times(self) -> list[tuple[str, int, int, int]]:
        """Differs after any change to the project's code. Has the size and times of each file."""
        times = []
        for path in [*self.source_paths, *map(str, [self.agent_file, *self.jars])]:
            with suppress(OSError):
                status = os.stat(path)  # noqa: PTH116
                times.append((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        return times

    @property
    def _own_folders(self) -> list[Path]:
        """From the agent's up to the project's."""
        return [each for each in self.agent_file.parents if each.is_relative_to(self.folder)]

    def _is_library(self, jar: Path) -> bool:
        """Whether it lies on the way from the agent to the project's folder, or in a `lib` there."""
        below = next(
            jar.relative_to(each) for each in self.agent_file.parents if jar.is_relative_to(each)
        )
        return len(below.parts) == 1 or below.parts[0].lower() in _LIBRARY_FOLDERS

    def _walk(self) -> Iterator[str]:
        """Widens the search one folder at a time. Yields "" for a folder, so that it counts too."""
        enters_projects = _is_project(self.folder)  # They are its modules, and not strangers.
        seen = set(map(str, self.excluded))
        for start in self._own_folders:
            waiting = deque([str(start)])
            while waiting:
                for entry in _entries(waiting.popleft(), seen):
                    if not _is_folder(entry):
                        yield entry.path
                    elif enters_projects or not _is_project(Path(entry)):
                        waiting.append(entry.path)
                        yield ""


def project_games(specs: Iterable[AgentSpec]) -> list[Path]:
    """The folders of games in the projects of these agents, where GVGAI keeps its own."""
    projects = (Project.around(spec.file) for spec in specs if spec.file and spec.is_java)
    return list(filter(Path.is_dir, (project.folder / "examples" for project in projects)))


def _entries(folder: str, seen: set[str]) -> list[os.DirEntry[str]]:
    real = os.path.realpath(folder)  # Links may lead in a circle.
    if real in seen:
        return []
    seen.add(real)
    with suppress(OSError), os.scandir(folder) as listing:
        entries = (each for each in listing if each.name[0] != "." and each.name not in _NEVER_JAVA)
        return sorted(islice(entries, MAX_FILES), key=lambda each: each.name)
    return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link to itself, or to a forbidden place.
        return False


def _source_root(file: Path, package: str) -> Path:
    """The folder that the package starts from or, if the folders do not match it, the nearest `src`."""
    root = file.parent
    parts = package.split(".")
    while parts and parts[-1].casefold() == root.name.casefold():
        parts.pop()
        root = root.parent
    if not parts:
        return root
    return next((folder for folder in _upwards(root) if folder.name == "src"), root)


def _project_folder(source_root: Path) -> Path:
    marked = next(filter(_is_project, _upwards(source_root)), None)
    if marked:
        return marked.parent if _is_module(marked) else marked
    for layout in ("src", "src/main/java", "src/test/java"):
        if source_root.match(layout):
            return source_root.parents[layout.count("/")]
    return source_root


def _upwards(start: Path) -> list[Path]:
    """A folder and the few above it, but not the user's home or `~/src`, which hold many projects."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises if there is none.)
    too_wide = {home / "src", home, *home.parents}
    return [each for each in [start, *start.parents[:_MAX_LEVELS_UP]] if each not in too_wide]


def _is_project(folder: Path) -> bool:
    return any(os.path.exists(f"{folder}/{mark}") for mark in _PROJECT_MARKS)  # noqa: PTH110


def _is_module(folder: Path) -> bool:
    """Of a Maven or Gradle build."""
    return any((folder.parent / name).is_file() for name in _PARENT_BUILDS)
