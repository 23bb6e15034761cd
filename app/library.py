"""The games that the debugger offers. Requests name them by id, never by path."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from tickscope.app.protocol.listings import GameListing
from tickscope.engine import Catalogue, Game, GameError, Source
from tickscope.engine.catalogue import GameEntry
from tickscope.engine.game import level_names_in


class GameLibrary:
    def __init__(
        self,
        folders: Iterable[Path],
        in_projects: Iterable[Path] = (),
        max_ticks: int | None = None,
    ) -> None:
        self.max_ticks = max_ticks  # For new runs and action files. None for each game's own.
        self._folders = list(folders)
        self._in_projects = list(in_projects)
        self.refresh()

    def refresh(self) -> None:
        self.catalogue = Catalogue(self._folders, self._in_projects)

    def listings(self) -> list[GameListing]:
        """The games as they are on disk now."""
        self.refresh()
        levels_in = cache(level_names_in)  # Each folder is read once, however many games it has.
        listings = []
        entries = self.catalogue.entries
        names = Counter(entry.name for entry in entries)
        # Of namesakes, the one that the name alone stands for comes first.
        for entry in sorted(
            entries, key=lambda each: names[each.name] > 1 and each.is_game_space()
        ):
            goal, problem = _examine(entry.path, entry.path.stat().st_mtime_ns)
            levels = sorted(levels_in(entry.path.parent).get(entry.name.lower(), {}))
            if not levels and not problem:
                problem = f"no level lies beside it, such as {entry.name}_lvl0.txt."
            listings.append(
                GameListing(entry.id, entry.name, entry.collection, levels, goal, problem)
            )
        return listings

    def own_games(self) -> list[GameEntry]:
        """Those of the folders on the command line or, if they have none, of the agents' projects."""
        catalogue = self.catalogue
        for folders in (self._folders, self._in_projects):
            wanted = {folder.resolve() for folder in folders}
            names = {name for name, each in catalogue.folders.items() if each.resolve() in wanted}
            if entries := [entry for entry in catalogue.entries if entry.collection in names]:
                return entries
        return []

    def find(self, game_id: str) -> GameEntry:
        return self.catalogue.find(game_id)

    def entry_like(self, game: Game) -> GameEntry | None:
        """The game here that has the same name and rules as one from a recording."""
        namesakes = (entry for entry in self.catalogue.entries if entry.name == game.name)
        return next((entry for entry in namesakes if entry.source().text == game.source.text), None)


@lru_cache(4096)
def _examine(path: Path, modified: int) -> tuple[str, str]:
    """Its goal, and its first fault."""
    try:
        return Game(path.stem, Source.read(path)).goal, ""
    except GameError as error:
        first = next(found for found in error.diagnostics if found.severity == "error")
        return "", f"line {first.line}: {first.message}" if first.line else first.message
