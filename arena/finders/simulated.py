"""What an agent simulated, by the actions played. Finders check their guesses against it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tickscope.engine import Action, TriedTree

Path = tuple[Action, ...]

_ACTIONS = tuple(Action)


@dataclass(frozen=True, slots=True)
class Tried:
    """The simulations that began with one path."""

    index: int
    count: int
    mean_score: float
    wins: int
    deaths: int
    lost_here: bool
    children: list[int]


class Simulated:
    def __init__(self, tree: TriedTree, legal: Collection[Action]) -> None:
        self.tree = tree
        self._as_played = [action if action in legal else Action.NIL for action in Action]
        self.root = self.node(0)
        self._after: dict[Path, dict[Action, Tried]] = {}

    def node(self, index: int) -> Tried:
        return Tried(index, *self.tree.node(index)[1:])

    def at(self, path: Path) -> Tried | None:
        return self.after(path[:-1]).get(self._as_played[path[-1]]) if path else self.root

    def nodes_along(self, path: Path) -> list[int]:
        """For as far as it was played. An action that the game does not have is played as NIL."""
        return self.tree.nodes_along(map(self._as_played.__getitem__, path))

    def after(self, path: Path) -> Mapping[Action, Tried]:
        """By the action that came next."""
        if path not in self._after:
            here = self.at(path)
            self._after[path] = {
                _ACTIONS[self.tree.node(index)[0]]: self.node(index)
                for index in (here.children if here else ())
            }
        return self._after[path]

    def arrivals(self, index: int) -> tuple[int, int]:
        """How many steps arrived at a node: those after which the game went on, and all."""
        (playing, _), (won, _), (lost, _) = self.tree.steps_at(index, 0)
        return playing, playing + won + lost


def overlap(first: Mapping[Path, float], second: Mapping[Path, float]) -> float:
    return sum(min(count, second.get(path, 0)) for path, count in first.items())


def likeness(first: Mapping[Path, float], second: Mapping[Path, float]) -> float:
    """From 0, for counts that share nothing, to 1 for equal ones."""
    shared = overlap(first, second)
    either = sum(first.values()) + sum(second.values()) - shared
    return shared / either if either > 0 else 0.0
