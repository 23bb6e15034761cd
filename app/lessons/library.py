"""The lessons on offer: a teacher's folders, and the bundled ones. Requests name them by id."""

import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from tickscope.app.lessons.lesson import Lesson, read_lesson
from tickscope.app.protocol.lessons import LessonListing
from tickscope.app.roster import Roster
from tickscope.engine import InputError
from tickscope.engine.errors import unknown

BUNDLED = Path(str(files("tickscope.lessons")))


def bundled_lesson(name: Path) -> Path | None:
    """A bundled lesson can be named from any folder, with or without its suffix."""
    path = BUNDLED / f"{str(name).removesuffix('.toml')}.toml"
    return path if path.is_file() and not name.exists() else None


def _by_number(path: Path) -> str:
    """Lesson 10 comes after lesson 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), path.name)


class LessonLibrary:
    """A file is read again when it changes, so a teacher only has to reload the page."""

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        self._folders = [*folders, BUNDLED]
        self._read: dict[Path, tuple[object, Lesson]] = {}
        for folder in self._folders:
            if not folder.is_dir():
                raise InputError(f"There is no folder of lessons at {folder}.")

    @property
    def paths(self) -> dict[str, Path]:
        """Of two files with one name, the teacher's is the one that counts."""
        paths: dict[str, Path] = {}
        for folder in self._folders:
            for path in sorted(filter(Path.is_file, folder.glob("*.toml")), key=_by_number):
                paths.setdefault(path.stem, path)
        return paths

    def find(self, lesson_id: str, roster: Roster) -> Lesson:
        paths = self.paths
        if lesson_id not in paths:
            raise InputError(unknown("lesson", lesson_id, paths))
        path = paths[lesson_id]
        version = (path.stat().st_mtime_ns, path.stat().st_size, roster.version)
        if path not in self._read or self._read[path][0] != version:
            self._read[path] = version, read_lesson(path, roster)
        return self._read[path][1]

    def listings(self, roster: Roster) -> list[LessonListing]:
        """A faulty file is listed with its fault, and keeps no other from loading."""
        listings = []
        for lesson_id, path in self.paths.items():
            listing = LessonListing(lesson_id, lesson_id, is_own=path.parent != BUNDLED)
            try:
                file = self.find(lesson_id, roster).file
                listing.title, listing.summary = file.title, file.summary
            except InputError as error:
                listing.problem = str(error)
            listings.append(listing)
        return listings
