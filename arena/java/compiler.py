"""Turning a Java agent's file into a class path.

There are three tiers, each cached by its content: our own Java, the project's copy of GVGAI, and the
agent. So projects share the first two, and a save compiles only the last.
"""

import os
import time
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from tickscope import arena
from tickscope.arena.failures import AgentError, ArenaError, Failure
from tickscope.arena.java import cache
from tickscope.arena.java.class_index import ClassIndex
from tickscope.arena.java.javac import Compilation, Compiled
from tickscope.arena.java.jdk import Jdk, find_jdk
from tickscope.arena.java.project import Project
from tickscope.arena.java.resources import resources_of
from tickscope.arena.java.sources import Source
from tickscope.engine import InputError
from tickscope.engine.errors import unknown

OUR_JAVA = Path(arena.__file__).parent.with_name("java")

_GVGAI_MARKS = ("core.game.Game", "core.game.ForwardModel", "core.game.StateObservation")
_GVGAI_ENTRANCES = ("core.game.StateObservation", "core.player.AbstractPlayer")
_COARSEST_FILE_TIME = 2  # Seconds.


@dataclass(frozen=True)
class Build:
    class_name: str  # Of the agent, with its package.
    class_path: tuple[Path, ...]  # The agent's classes, the project's GVGAI classes, then jars.
    has_own_gvgai: bool  # Whether `class_path` comes before our API.
    sources: tuple[Path, ...]  # The user's files that it was made from, with jars and resources.
    source_files: Mapping[str, Path]  # "pkg/File.java" -> the user's own file, for stack traces.


class CompileError(AgentError):
    def __init__(self, failure: Failure, sources: Iterable[Path] = ()) -> None:
        super().__init__(failure)
        self.sources = tuple(sources)  # A change to any of them may mend it.


def runtime_classes(jdk: Jdk) -> Path:
    """All of our own Java, compiled."""
    sources = [Source.read(path) for path in sorted(OUR_JAVA.rglob("*.java"))]
    compiled = Compilation(jdk, sources, ()).run()
    if compiled.failure:
        raise ArenaError(
            f"tickscope's own Java does not compile with {jdk.javac}.\n{compiled.failure.text}"
        )
    return compiled.classes


def build(file: Path, class_name: str = "") -> Build:
    """From a .java file, or from a .jar and the name of a class in it."""
    jdk = find_jdk()
    try:
        project = Project.around(file.resolve())
        if file.suffix.lower() == ".jar":
            return _build_from_jar(project, class_name)
        return _build_unless_unchanged(project, class_name, jdk)
    except OSError as error:
        raise InputError(f"{error.filename or file} cannot be read: {error.strerror}.") from None


def _build_unless_unchanged(project: Project, class_name: str, jdk: Jdk) -> Build:
    """The tiers' keys take reading the whole project. File times tell sooner that they are the same."""
    runtime = runtime_classes(jdk)
    times = _file_times([*project.source_paths, *project.jars, project.agent_file])
    key = cache.key_of(project, class_name, runtime, times)
    if entry := cache.existing_entry(key):
        known = msgspec.json.decode(
            (entry / "build.json").read_bytes(), type=Build, dec_hook=lambda _, path: Path(path)
        )
        tiers = [path.parent.name for path in known.class_path if path not in project.jars]
        if all(map(cache.existing_entry, tiers)):
            return known
    made, has_resources = _build_from_source(project, class_name, jdk, runtime)
    newest = max(modified for _, _, modified, _ in times) / 1e9
    if not has_resources and newest < time.time() - _COARSEST_FILE_TIME:
        with suppress(UnicodeEncodeError):  # A path that is not text.
            content = msgspec.json.encode(made, enc_hook=str)
            cache.entry(key, lambda folder: (folder / "build.json").write_bytes(content))
    return made


def _file_times(paths: Iterable[str | Path]) -> list[tuple[str, int, int, int]]:
    times = []
    for path in paths:
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116
            times.append((str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return times


def _build_from_source(
    project: Project, class_name: str, jdk: Jdk, runtime: Path
) -> tuple[Build, bool]:
    index = ClassIndex(project)
    class_name = _class_in_source(index.agent, class_name)
    gvgai = _compile_gvgai(index, project, jdk)
    gvgai_sources = gvgai.sources if gvgai else []
    tiers = [gvgai] if gvgai and not gvgai.failure else []
    libraries = [*(tier.classes for tier in tiers), *project.jars]
    has_own_gvgai = bool(tiers) or (gvgai is None and _holds_gvgai(project.jars))
    provider = tiers[0].classes if tiers else None if has_own_gvgai else runtime

    def is_compiled(source: Source) -> bool:
        return bool(provider and (provider / source.proper_path).with_suffix(".class").is_file())

    def compile_from(targets: list[Source]) -> tuple[Compiled, Mapping[str, Path]]:
        available = index.needed_by(targets, is_compiled)
        targets = list(dict.fromkeys([*targets, *index.hidden_from_javac(available)]))
        class_path = [*libraries, runtime] if has_own_gvgai else [runtime, *libraries]
        resources = resources_of(project, available)
        return Compilation(jdk, targets, available, class_path, resources).run(), resources

    reflected = index.named_in_strings(index.needed_by([index.agent], is_compiled))
    reflected = [source for source in reflected if not is_compiled(source)]
    agent, resources = compile_from([index.agent, *reflected])
    read = [*agent.sources, *gvgai_sources]
    if agent.failure and reflected:  # A string may only happen to name a class.
        agent, resources = compile_from([index.agent])
    files = [project.agent_file, *(each.path for each in read), *project.jars, *resources.values()]
    sources = tuple(sorted(set(files)))
    if agent.failure:
        raise CompileError(_with_cause(agent.failure, gvgai), sources)
    tiers.insert(0, agent)
    source_files = {each.proper_path: each.path for tier in tiers for each in tier.sources}
    made = Build(class_name, (agent.classes, *libraries), has_own_gvgai, sources, source_files)
    return made, any(each.mentions("getResource", "ResourceBundle") for each in agent.sources)


def _compile_gvgai(index: ClassIndex, project: Project, jdk: Jdk) -> Compiled | None:
    """The project's copy, if it has one as source."""
    if not all(map(index.find, _GVGAI_MARKS)):
        return None
    entrances = list(filter(None, map(index.find, _GVGAI_ENTRANCES)))
    available = index.needed_by(entrances)
    targets = list(dict.fromkeys([*entrances, *index.hidden_from_javac(available)]))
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
