"""Which of a project's files declares each class, and which files a class may need."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tickscope.arena.java.project import Project
from tickscope.arena.java.sources import Source, qualified

_MAX_SOURCE_BYTES = 10_000_000


class ClassIndex:
    """Goes by what files declare, and not by where they lie."""

    def __init__(self, project: Project) -> None:
        self.agent = Source.read(project.agent_file)
        self._packages: defaultdict[str, list[Source]] = defaultdict(list)
        self._source_root = project.source_root
        self._types: dict[str, dict[str, Source]] = {}
        others = list(_read_all(project))
        copies = self._folders_of_copies(others)
        for source in (self.agent, *others):
            if copies.isdisjoint(source.path.parents):
                self._packages[source.package].append(source)

    def find(self, class_name: str) -> Source | None:
        package, _, name = class_name.rpartition(".")
        return self._types_in(package).get(name)

    def needed_by(
        self, starts: Iterable[Source], is_compiled: Callable[[Source], bool] = lambda _: False
    ) -> list[Source]:
        """These, and all that they may need. It errs on the side of more, and javac takes its pick."""
        found = dict.fromkeys(starts)
        waiting = list(found)
        while waiting:
            user = waiting.pop()
            for source in self._named(user.names, user):
                if source not in found and not is_compiled(source):
                    found[source] = None
                    waiting.append(source)
        return _in_order(found)

    def hidden_from_javac(self, sources: list[Source]) -> list[Source]:
        """Those with a class that another uses and that is not named like its file."""
        hidden = {
            source
            for user in sources
            for name in {name.partition(".")[0] for name in user.names}.difference(user.types)
            if (source := self._types_in(user.package).get(name)) and name != source.types[0]
        }
        return _in_order(hidden.intersection(sources))

    def named_in_strings(self, sources: list[Source]) -> list[Source]:
        """What `Class.forName` may be given: a class's name, or a package's with the rest added later."""
        if not any(source.mentions("forName", "loadClass") for source in sources):
            return []
        found: set[Source] = set()
        for user in sources:
            found.update(self._named({text.partition("$")[0] for text in user.strings}, user))
            for text in user.strings:
                if text.endswith(".") and text != ".":
                    found.update(self._types_in(text[:-1]).values())
        return _in_order(found)

    def _named(self, names: Iterable[str], user: Source) -> Iterator[Source]:
        visible = [self._types_in(package) for package in user.visible_packages]
        for name in names:
            package, *rest = name.split(".")
            if package not in user.types:
                yield from (types[package] for types in visible if package in types)
            for part in rest:
                if source := self._types_in(package).get(part):
                    yield source
                package = qualified(package, part)

    def _types_in(self, package: str) -> dict[str, Source]:
        if package not in self._packages:
            return {}
        if package not in self._types:
            files: dict[str, Source] = {}  # One for each proper path.
            for source in sorted(self._packages[package], key=self._rank):
                files.setdefault(source.types[0], source)
            types = {name: source for source in reversed(files.values()) for name in source.types}
            own = self.agent.types if package == self.agent.package else ()
            self._types[package] = types | files | dict.fromkeys(own, self.agent)
        return self._types[package]

    def _rank(self, source: Source) -> tuple[bool, ...]:
        """Among files that declare the same class. Of equals, the nearest to the agent comes first."""
        agent = self.agent
        is_neighbour = (source.path.parent, source.package) == (agent.path.parent, agent.package)
        return (
            source is not agent,
            not is_neighbour,
            source.path != self._source_root / source.proper_path,
            source.types[0] != source.path.stem,  # Such as "Node copy.java".
        )

    def _folders_of_copies(self, others: list[Source]) -> set[Path]:
        """Other students' submissions, or backups, which must not fill in what this agent lacks."""
        proper_folder = (self._source_root / self.agent.proper_path).parent
        return {
            source.path.parent
            for source in others
            if source.path.name == self.agent.path.name and source.package == self.agent.package
        } - {proper_folder, *self.agent.path.parents}


def _read_all(project: Project) -> Iterator[Source]:
    for path in map(Path, project.source_paths):
        with suppress(OSError):  # It may have nothing to do with the agent.
            is_plain = path.is_file() and path.stat().st_size <= _MAX_SOURCE_BYTES
            if is_plain and path != project.agent_file:
                yield Source.read(path)


def _in_order(sources: Iterable[Source]) -> list[Source]:
    return sorted(sources, key=lambda source: source.proper_path)
