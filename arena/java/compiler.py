"""Turning a Java agent's file into a class path.

There are three tiers, each cached by its content: our own Java, the project's copy of GVGAI, and the
agent. So projects share the first two, and a save compiles only the last.
"""

import pickle
import time
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path

from tickscope import arena
from tickscope.arena.failures import AgentError, ArenaError, Failure
from tickscope.arena.file_uses import declare_input
from tickscope.arena.java import cache
from tickscope.arena.java.class_index import ClassIndex
from tickscope.arena.java.javac import Compilation, Compiled
from tickscope.arena.java.jdk import Jdk, find_jdk
from tickscope.arena.java.project import Project
from tickscope.arena.java.resources import (
    loads_resources,
    may_write_files,
    named_files,
    only_reads_files,
    resources_of,
)
from tickscope.arena.java.sources import Source
from tickscope.engine import InputError
from tickscope.engine.errors import unknown

OUR_JAVA = Path(arena.__file__).parent.with_name("java")

_GVGAI_MARKS = ("core.game.Game", "core.game.ForwardModel", "core.game.StateObservation")
_GVGAI_ENTRANCES = (
    "core.game.StateObservation",
    "core.player.AbstractPlayer",
    "core.player.AbstractMultiPlayer",
)
_SECOND = 10**9


@dataclass(frozen=True)
class Build:
    class_name: str  # Of the agent, with its package.
    class_path: tuple[Path, ...]  # The agent's classes, the project's GVGAI classes, then jars.
    has_own_gvgai: bool  # Whether `class_path` comes before our API.
    sources: tuple[Path, ...]  # The user's files that it was made from, with jars and resources.
    source_files: Mapping[str, Path]  # "pkg/File.java" -> the user's own file, for stack traces.
    gvgai_errors: str = ""  # Why the project's copy of GVGAI is not used, if it has one.
    named_files: tuple[Path, ...] = ()  # As the agent's strings spell them. They need not exist.
    only_reads_files: bool = False
    may_write_files: bool = False
    own_sources: tuple[Path, ...] = ()  # Without GVGAI's. A jar has none.


def runtime_classes(jdk: Jdk) -> Path:
    """All of our own Java, compiled."""
    sources = [Source.read(path) for path in sorted(OUR_JAVA.rglob("*.java"))]
    compiled = Compilation(jdk, sources, ()).run()
    if compiled.failure:
        raise ArenaError(
            f"tickscope's own Java does not compile with {jdk.javac}.\n{compiled.failure.text}"
        )
    return compiled.classes


def build(file: Path, class_name: str = "", excluded: frozenset[Path] = frozenset()) -> Build:
    """From a .java file, or from a .jar and the name of a class in it."""
    jdk = find_jdk()
    try:
        if file.suffix.lower() == ".jar":
            made = _build_from_jar(Project.around(file.resolve(), excluded), class_name)
        else:
            made = _build_unless_unchanged(file.resolve(), class_name, excluded, jdk)
    except OSError as error:
        raise InputError(f"{error.filename or file} cannot be read: {error.strerror}.") from None
    for path in (*made.sources, *(made.named_files if made.only_reads_files else ())):
        declare_input(path)
    return made


def _build_unless_unchanged(
    file: Path, class_name: str, excluded: frozenset[Path], jdk: Jdk
) -> Build:
    """The tiers' keys take reading the whole project. File times tell sooner that they are the same."""
    runtime, project = runtime_classes(jdk), Project.around(file, excluded)
    began, times = time.time_ns(), project.file_times()
    key = cache.key_of(project, class_name, runtime, times)
    if entry := cache.existing_entry(key):
        known: Build = pickle.loads((entry / "build.pickle").read_bytes())
        tiers = [path.parent.name for path in known.class_path if path not in project.jars]
        if all(map(cache.existing_entry, tiers)):
            return known
    made, uses_resources = _build_from_source(project, class_name, jdk, runtime)
    saved_since = {path for path, *_ in set(times) - set(project.file_times())}
    if not saved_since.isdisjoint(map(str, made.sources)):
        return _build_unless_unchanged(file, class_name, excluded, jdk)
    if not uses_resources and not any(_is_too_recent(each, began) for _, _, each, _ in times):
        cache.entry(key, lambda folder: (folder / "build.pickle").write_bytes(pickle.dumps(made)))
    return made


def _is_too_recent(modified: int, now: int) -> bool:
    """Whether another save could still get the same time. Some disks count in steps of 2 s."""
    step = 2 * _SECOND if modified % (_SECOND // 100) == 0 else _SECOND // 50
    return abs(now - modified) < step


def _build_from_source(
    project: Project, class_name: str, jdk: Jdk, runtime: Path
) -> tuple[Build, bool]:
    """Also returns whether it uses resources, which `file_times` does not cover."""
    index = ClassIndex(project)
    class_name = _class_in_source(index.agent, class_name)
    gvgai = _compile_gvgai(index, project, jdk)
    libraries = list(project.jars)
    if gvgai and not gvgai.failure:
        libraries.insert(0, gvgai.classes)
    has_own_gvgai = not gvgai.failure if gvgai else _holds_gvgai(project.jars)
    class_path = [*libraries, runtime] if has_own_gvgai else [runtime, *libraries]

    def is_compiled(source: Source) -> bool:
        return (class_path[0] / source.proper_path).with_suffix(".class").is_file()

    def compile_from(*targets: Source) -> Compiled:
        available = index.needed_by(targets, is_compiled)
        hidden, resources = index.hidden_from_javac(available), resources_of(project, available)
        return Compilation(jdk, [*targets, *hidden], available, class_path, resources).run()

    reflected = index.named_in_strings(index.needed_by([index.agent], is_compiled))
    reflected = list(filterfalse(is_compiled, reflected))
    agent = whole = compile_from(index.agent, *reflected)
    if whole.failure and reflected:  # A string may only happen to name a class.
        agent = compile_from(index.agent)
    if agent.failure:
        raise AgentError(_with_cause(agent.failure, gvgai))

    used = [*(gvgai.sources if gvgai else ()), *whole.sources]
    files = {*(each.path for each in used), *project.jars, *agent.resources}
    running = used if has_own_gvgai else whole.sources
    made = Build(
        class_name,
        (agent.classes, *libraries),
        has_own_gvgai,
        sources=tuple(sorted(files)),
        source_files={each.proper_path: each.path for each in running},
        gvgai_errors=gvgai.failure.text if gvgai and gvgai.failure else "",
        named_files=named_files(agent.sources),
        only_reads_files=only_reads_files(agent.sources),
        may_write_files=may_write_files(agent.sources),
        own_sources=tuple(each.path for each in agent.sources),
    )
    return made, loads_resources(agent.sources)


def _compile_gvgai(index: ClassIndex, project: Project, jdk: Jdk) -> Compiled | None:
    """The project's copy, if it has one as source."""
    if not all(map(index.find, _GVGAI_MARKS)):
        return None
    entrances = list(filter(None, map(index.find, _GVGAI_ENTRANCES)))
    available = index.needed_by(entrances)
    targets = [*entrances, *index.hidden_from_javac(available)]
    return Compilation(jdk, targets, available, project.jars).run()


def _with_cause(failure: Failure, gvgai: Compiled | None) -> Failure:
    if not gvgai or not gvgai.failure or gvgai.failure.message == failure.message:
        return failure
    note = "The project's copy of GVGAI does not compile either, so tickscope's own was used:"
    return replace(failure, traceback=f"{failure.traceback}\n{note}\n{gvgai.failure.traceback}")


def _class_in_source(source: Source, given: str) -> str:
    name = given.removeprefix(f"{source.package}.") or source.types[0]
    if name not in source.types:
        raise InputError(f"{source.path.name} has an {unknown('class', given, source.types)}")
    return source.class_name.removesuffix(source.types[0]) + name


def _build_from_jar(project: Project, class_name: str) -> Build:
    jar = project.agent_file
    classes = _classes_in(jar)
    if not class_name:
        agents = [name for name in classes if name.rpartition(".")[2] == "Agent"]
        if len(agents) != 1:
            example = agents[0] if agents else "package.Agent"
            raise InputError(f"Name the agent's class in {jar.name}, as in {jar.name}:{example}")
        class_name = agents[0]
    if class_name not in classes:
        raise InputError(f"{jar.name} has an {unknown('class', class_name, classes)}")
    # A jar beside it with the same class is another version, or another student's.
    jars = (jar, *(each for each in project.jars if class_name not in _classes_in(each)))
    return Build(class_name, jars, _holds_gvgai(jars), tuple(sorted(jars)), {})


def _holds_gvgai(jars: Iterable[Path]) -> bool:
    return any(set(_classes_in(jar)).issuperset(_GVGAI_MARKS) for jar in jars)


def _classes_in(jar: Path) -> list[str]:
    try:
        with zipfile.ZipFile(jar) as archive:
            names = sorted(archive.namelist())
    except zipfile.BadZipFile:
        raise InputError(f"{jar} is not a jar, or is damaged.") from None
    return [name[: -len(".class")].replace("/", ".") for name in names if name.endswith(".class")]
