"""The files other than code that a Java agent may use, as far as its sources tell."""

import re
from collections.abc import Iterator
from pathlib import Path

from tickscope.arena.java.project import Project
from tickscope.arena.java.sources import Source

_RESOURCE_ROOTS = ("src/main/resources", "src/resources", "resources", "res")
_FILE_PATH = re.compile(r"[\w ./\\:-]{0,200}\w\.[A-Za-z]\w*")
_LOADERS = {"getResource", "getResourceAsStream", "getResources", "ResourceBundle"}
_READERS = ("FileReader", "FileInputStream", "Scanner", "Files.", "readFile")
_WRITERS = (
    *("FileWriter", "FileOutputStream", "PrintWriter", "PrintStream", "RandomAccessFile"),
    *(
        "Files.write",
        "Files.newBufferedWriter",
        "Files.newOutputStream",
        "Files.copy",
        "Files.move",
    ),
)
_CODE = (".java", ".class", ".jar")


def loads_resources(sources: list[Source]) -> bool:
    return any(_LOADERS.intersection(name.split(".")) for each in sources for name in each.names)


def resources_of(project: Project, sources: list[Source]) -> dict[str, Path]:
    """What it may load with `getResource`, by name on the class path. An IDE would copy them there.

    Only those whose name or folder a string of the sources starts to spell: a project also holds
    logs, and thousands of games and pictures.
    """
    if not loads_resources(sources):
        return {}
    words = {word for each in sources for text in each.strings for word in text.split("/")}
    beginnings = tuple(word.partition("%")[0] for word in words if word.partition("%")[0])
    places = dict(_places(project, sources))
    found: dict[str, Path] = {}
    for file in map(Path, project.files):
        if file.suffix in _CODE or file.name.endswith("~"):
            continue
        folder = next((each for each in file.parents if each in places), None)
        if folder is None:
            continue
        below = file.relative_to(folder)
        is_named = file.name.startswith(beginnings) or file.parent.name in words & {*below.parts}
        if is_named and file.is_file():
            found.setdefault((places[folder] / below).as_posix(), file)
    return found


def _places(project: Project, sources: list[Source]) -> Iterator[tuple[Path, Path]]:
    """Folders, each with its place on the class path."""
    yield project.source_root, Path()
    for folder in project.source_root.parents:
        yield from ((folder / name, Path()) for name in _RESOURCE_ROOTS)
    for source in sources:
        yield source.path.parent, Path(source.proper_path).parent


def named_files(sources: list[Source]) -> tuple[Path, ...]:
    """What looks like a file's path among the strings. Java does not say what it opens."""
    strings = {text.replace("\\\\", "\\") for source in sources for text in source.strings}
    return tuple(Path(text) for text in sorted(strings) if _FILE_PATH.fullmatch(text))


def only_reads_files(sources: list[Source]) -> bool:
    """If it may write one, then that must not count as an input: it would seem edited in every game."""
    reads = any(source.mentions(*_READERS) for source in sources)
    return reads and not may_write_files(sources)


def may_write_files(sources: list[Source]) -> bool:
    return any(source.mentions(*_WRITERS) for source in sources)
