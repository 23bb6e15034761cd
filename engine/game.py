"""A game that is ready to play."""

import operator
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import SupportsIndex

from tickscope.engine.core.compiled_level import CompiledLevel
from tickscope.engine.core.state import State, start
from tickscope.engine.errors import Diagnostic, GameError, InputError
from tickscope.engine.language.level import Level, read_level
from tickscope.engine.language.parser import parse
from tickscope.engine.language.source import Source
from tickscope.engine.limits import MAX_TICKS
from tickscope.engine.tables import tabulate

LevelChoice = int | str | PathLike[str] | Source

_LEVELS_KEPT = 8
_LEVEL_FILE = re.compile(r"(.*)_lvl([0-9]+)\.txt", re.IGNORECASE)
_GOAL = re.compile(r"#\s*Goal:\s*(.*\S)")


class Game:
    """A game's rules and its numbered levels. It is parsed once and never changes."""

    def __init__(
        self,
        name: str,
        source: Source,
        levels: Mapping[int, Path | Source] | None = None,
        max_ticks: int | None = None,
    ) -> None:
        if max_ticks is not None:
            max_ticks = checked_max_ticks(max_ticks)
        self.name = name
        self.source = source
        self.description = parse(source)
        self._levels = dict(sorted((levels or {}).items()))
        self._tables = tabulate(self.description, max_ticks)
        self._compiled_level = lru_cache(_LEVELS_KEPT)(self._compile_level)

    @classmethod
    def from_file(cls, path: Path) -> "Game":
        source = Source.read(path)
        return cls(path.stem, source, levels_beside(path))

    @classmethod
    def from_text(cls, rules: str, *levels: str, name: str = "game") -> "Game":
        sources = {
            number: Source(f"{name}_lvl{number}.txt", text) for number, text in enumerate(levels)
        }
        return cls(name, Source(f"{name}.txt", rules), sources)

    @property
    def levels(self) -> list[int]:
        return list(self._levels)

    @property
    def players(self) -> int:
        return self.description.players

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self.description.warnings

    @property
    def goal(self) -> str:
        """How it is won, if its file has a comment that starts with `Goal:`."""
        found = _GOAL.search(self.source.text)
        return found[1] if found else ""

    @property
    def max_ticks(self) -> int:
        """GVGAI's MAX_TIMESTEPS. Unless it was given, it is 2,000 or the game's own later Timeout."""
        return self._tables.max_ticks

    def with_max_ticks(self, max_ticks: int | None) -> "Game":
        """The same game under another limit. None keeps the one that it has."""
        if max_ticks is None:
            return self
        return type(self)(self.name, self.source, self._levels, max_ticks)

    def start(self, level: LevelChoice = 0, seed: int = 0) -> State:
        """The first state of a level, given by number or file. The seed is the reference's."""
        return start(self._compiled_level(self.level_source(level)), operator.index(seed) % 2**64)

    def level(self, level: LevelChoice = 0) -> Level:
        return self._compiled_level(self.level_source(level)).level

    def is_fixed(self, itype: int) -> bool:
        """Whether the sprites of a type are the same in every state of a level."""
        return bool(self._tables.type_parameters[itype]["fixed"])

    def level_source(self, level: LevelChoice) -> Source:
        if isinstance(level, SupportsIndex):
            level = operator.index(level)
            if level not in self._levels:
                raise InputError(self._no_such_level(level))
            level = self._levels[level]
        return level if isinstance(level, Source) else Source.read(Path(level))

    def _no_such_level(self, number: int) -> str:
        if self._levels:
            return (
                f"{self.name} has no level {number}. It has: {', '.join(map(str, self._levels))}."
            )
        return (
            f"{self.name} has no levels beside it. "
            f"Name one {self.name}_lvl0.txt, or give a level's path."
        )

    def _compile_level(self, source: Source) -> CompiledLevel:
        return CompiledLevel(self._tables, read_level(source, self.description))

    def __reduce__(self) -> tuple[object, ...]:
        """The levels' texts go along, since their files may not be where it is loaded."""
        levels = dict(self._levels)
        for number in levels:
            with suppress(GameError):  # Asking for that level will say why it cannot be read.
                levels[number] = self.level_source(number)
        return type(self), (self.name, self.source, levels, self.max_ticks)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def checked_max_ticks(given: int) -> int:
    if isinstance(given, bool) or not isinstance(given, SupportsIndex):
        raise InputError(f"The limit on ticks must be a whole number, not {given!r}.")
    if not 1 <= given <= MAX_TICKS:
        raise InputError(f"The limit on ticks must be from 1 to {MAX_TICKS:,}, not {given:,}.")
    return operator.index(given)


def levels_beside(path: Path) -> dict[int, Path]:
    """The files NAME_lvlN.txt beside a game's, by N."""
    names = level_names_in(path.parent).get(path.stem.lower(), {})
    return {number: path.with_name(name) for number, name in names.items()}


def level_names_in(folder: Path) -> dict[str, dict[int, str]]:
    """The names of a folder's level files, by their game's name in lower case and their number."""
    levels: dict[str, dict[int, str]] = {}
    for name in os.listdir(folder):  # noqa: PTH208  A Path for each would take most of the time.
        if found := _LEVEL_FILE.fullmatch(name):
            levels.setdefault(found[1].lower(), {})[int(found[2])] = name
    return levels
