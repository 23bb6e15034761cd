"""The files that an agent may load with `getResource`, which an IDE would copy beside its classes."""

from collections.abc import Iterator
from pathlib import Path

from tickscope.arena.java.project import Project
from tickscope.arena.java.sources import Source

_RESOURCE_ROOTS = ("src/main/resources", "src/resources", "resources", "res")
_CODE = (".java", ".class", ".jar")


def resources_of(project: Project, sources: list[Source]) -> dict[str, Path]:
    """By their names on the class path.

    Only those whose name or folder a string of the sources starts to spell: a project also holds
    logs, and thousands of games and pictures.
    """
    if not any(source.mentions("getResource", "ResourceBundle") for source in sources):
        return {}
    words = {word for each in sources for text in each.strings for word in text.split("/")}
    beginnings = tuple(word.partition("%")[0] for word in words if word.partition("%")[0])
    places = dict(_places(project, sources))
    found: dict[str, Path] = {}
    for file in map(Path, project.files):
        if file.suffix in _CODE:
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
