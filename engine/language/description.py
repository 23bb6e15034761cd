"""A game as its file describes it, with every name resolved to a number."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from tickscope.engine.core.declared import Behaviour, Effect, Termination
from tickscope.engine.errors import Diagnostic
from tickscope.engine.language.common import GameOptions, RuleOptions, Schedule, Traits
from tickscope.engine.language.source import Source
from tickscope.engine.terminations import Timeout  # type: ignore[import-not-found]

EDGE = -1  # Stands in for the partner of an edge rule.


@dataclass(frozen=True)
class SpriteType:
    itype: int
    name: str
    line: int | None  # None for a built-in type that the game does not declare.
    class_name: str
    behaviour: Behaviour | None  # None if no sprite of this type can be made.
    traits: Traits
    ancestors: tuple[int, ...]  # From the root down.
    family: tuple[int, ...]  # Ancestors, itself, descendants: whose sprites a rule on it covers.
    singleton: bool
    order: int  # Its place in the sprite order, or -1 for a group, whose sprites are never updated.
    defects: tuple[Diagnostic, ...]  # Why no sprite of it can be made.

    @property
    def is_avatar(self) -> bool:
        return self.behaviour is not None and bool(self.behaviour.actions)


@dataclass(frozen=True)
class Rule:
    line: int
    effect_name: str
    effect: Effect
    options: RuleOptions
    pairs: tuple[tuple[int, int], ...] = ()  # The first type and its partner, for each partner.
    subject: int | None = None  # The type of a TIME rule.
    schedule: Schedule | None = None  # For a TIME rule, and for the effect that addTimer delays.


@dataclass(frozen=True)
class Ending:
    line: int
    termination: Termination

    @property
    def is_timeout(self) -> bool:
        return isinstance(self.termination, Timeout)

    def results(self, players: int) -> set[tuple[bool, ...]]:
        """Each way in which it may end a game: whether each player has won."""
        declared: Any = self.termination
        if not declared.can_end:
            return set()
        if self.is_timeout and declared.use_counter:
            return {(True, False)[:players], (False, declared.compare)[:players]}
        if declared.count_score:
            return set(product((False, True), repeat=players))
        return {(*declared.win, False)[:players]}


@dataclass(frozen=True)
class MappedTypes:
    """What a character of a level stands for."""

    line: int | None
    names: tuple[str, ...]


@dataclass(frozen=True)
class Description:
    source: Source
    options: GameOptions
    types: tuple[SpriteType, ...]
    resources: tuple[int, ...]
    rules: tuple[Rule, ...]
    endings: tuple[Ending, ...]
    mapping: dict[str, MappedTypes]
    obstacles: frozenset[int]
    warnings: tuple[Diagnostic, ...]

    @property
    def players(self) -> int:
        return self.options.no_players

    @property
    def results(self) -> set[tuple[bool, ...]]:
        """Each way in which a termination may end the game: whether each player has won."""
        return {result for ending in self.endings for result in ending.results(self.players)}

    @property
    def is_cooperative(self) -> bool:
        """Whether it has two players, and neither can win without the other."""
        return self.players > 1 and all(len(set(result)) == 1 for result in self.results)
