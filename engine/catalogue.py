"""Finding games: the bundled ones, those in given folders, and the user's kept collections."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from importlib.resources import files
from os import PathLike
from pathlib import Path

from tickscope.engine.errors import GameError, InputError, quote, unknown
from tickscope.engine.game import Game
from tickscope.engine.kept_collections import GVGAI_HINT, kept_collections
from tickscope.engine.language.source import Source

BUNDLED = "tickscope"

_GAME_HEADER = re.compile(r"^[^\S\n]*(BasicGame|GameSpace|SpriteSet)\b", re.MULTILINE)


@dataclass(frozen=True)
class GameEntry:
    id: str  # Its name, with as much of its collection and folder as tells it from others.
    collection: str
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    def source(self) -> Source:
        return Source.read(self.path)

    def load(self) -> Game:
        return Game.from_file(self.path)

    def players(self) -> int | None:
        """None if it does not load."""
        try:
            return self.load().players
        except GameError:
            return None

    def is_game_space(self) -> bool:
        """Whether it is a family of games with open parameters, for game design."""
        return _first_heading(self.source().text) == "GameSpace"


class Catalogue:
    def __init__(self, folders: Iterable[Path] = (), in_projects: Iterable[Path] = ()) -> None:
        """`in_projects` are folders that came with the user's agents, and that nobody asked for."""
        self.folders = {BUNDLED: Path(str(files("tickscope.games")))}
        self._given = list(folders)
        for folder in self._given:
            if not folder.is_dir():
                raise InputError(f"{folder} is not a folder.")
            self._add(folder.resolve().name, folder)
        self._in_projects = list(in_projects)
        for folder in self._in_projects:
            self._add(folder.parent.name, folder)
        for name, folder in kept_collections().items():
            self._add(name, folder)

    def with_projects(self, in_projects: Iterable[Path]) -> "Catalogue":
        return Catalogue(self._given, in_projects)

    @cached_property
    def entries(self) -> list[GameEntry]:
        found: dict[Path, tuple[str, Path]] = {}
        for collection, folder in self.folders.items():
            for path in game_files(folder):
                found.setdefault(path.resolve(), (collection, path))
        names = Counter(path.stem for _, path in found.values())
        names_within = Counter((collection, path.stem) for collection, path in found.values())

        entries = []
        for collection, path in found.values():
            if collection == BUNDLED or names[path.stem] == 1:
                game_id = path.stem
            elif names_within[collection, path.stem] == 1:
                game_id = f"{collection}/{path.stem}"
            else:
                game_id = self._full_id(collection, path)
            entries.append(GameEntry(game_id, collection, path))
        return entries

    def find(self, name: str) -> GameEntry:
        """A game by its id, or by its name where that leaves no doubt."""
        for entry in self.entries:
            if entry.id == name:
                return entry
        matches = [
            entry
            for entry in self.entries
            if name
            in (
                entry.name,
                f"{entry.collection}/{entry.name}",
                self._full_id(entry.collection, entry.path),
            )
        ]
        if any(self.folders[entry.collection] in self._in_projects for entry in matches):
            # Most projects hold all of GVGAI's games, which must not make every name ambiguous.
            matches = [entry for entry in matches if entry.collection == matches[0].collection]
        matches = _likeliest(matches)
        if len(matches) > 1:
            ids = ", ".join(entry.id for entry in matches)
            raise InputError(f"Several games are called {quote(name)}. Ask for one of: {ids}")
        if not matches:
            known = get_close_matches(name.lower(), [entry.name for entry in self.entries])
            raise InputError(f"{unknown('game', name, known)}\n{GVGAI_HINT}")
        return matches[0]

    def load(self, game: str | PathLike[str]) -> Game:
        """A game by its file's path or by its name."""
        path = Path(game)
        if path.is_dir() and all(game not in (entry.id, entry.name) for entry in self.entries):
            raise InputError(
                f"{path} is a folder. Give one game's file, or a name and this folder as --games."
            )
        if path.is_file() or path.suffix == ".txt" or not isinstance(game, str):
            return Game.from_file(path)
        return self.find(game).load()

    def _full_id(self, collection: str, path: Path) -> str:
        inner = path.relative_to(self.folders[collection]).with_suffix("")
        return f"{collection}/{inner.as_posix()}"

    def _add(self, name: str, folder: Path) -> None:
        if folder.resolve() in (known.resolve() for known in self.folders.values()):
            return
        number = 2
        unique = name
        while unique in self.folders:
            unique = f"{name}{number}"
            number += 1
        self.folders[unique] = folder


def _likeliest(namesakes: list[GameEntry]) -> list[GameEntry]:
    """Of those that load, a game for one comes first, and an ordinary game before a GameSpace."""
    if len(namesakes) < 2:
        return namesakes
    players = {entry: count for entry in namesakes if (count := entry.players())}
    loading = [entry for entry in players if players[entry] == min(players.values())]
    ordinary = [entry for entry in loading if not entry.is_game_space()]
    return ordinary or loading or namesakes[:1]


def load_game(game: str | PathLike[str]) -> Game:
    """Load a game by its name, or by the path of its description."""
    return Catalogue().load(game)


def game_files(folder: Path) -> Iterator[Path]:
    """The game descriptions at any depth in a folder, whether they load or not."""
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.suffix.lower() == ".txt" and path.is_file() and _is_game(path):
                yield path


def _is_game(path: Path) -> bool:
    if re.search(r"_lvl[0-9]+$", path.stem):
        return False
    try:
        text = Source.read(path).text
    except GameError:
        return False
    # Dropping NULs shows a UTF-16 game for what it is, so that it gets listed with its reason.
    return _first_heading(text.replace("\0", "")) is not None


def _first_heading(text: str) -> str | None:
    found = _GAME_HEADER.search(text)
    return found[1] if found else None
