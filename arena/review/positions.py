"""The positions that an agent's simulations led to, found by playing them again with their luck."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import cached_property
from typing import NamedTuple

from tickscope.arena.review.simulations import FROM_ROOT, Simulations
from tickscope.engine import Action, Category, State

Path = tuple[Action, ...]

_STILL_TICKS = 30
_MAX_DEPTH = 300


class Position(NamedTuple):
    """It tells apart all that a sound search may, so two that are equal are the same to any."""

    key: int
    score: int
    sprites: Hashable  # Those that can move, with their ids and the way that they face.
    tick: int | None  # Only where waiting changes anything.


class Positions:
    def __init__(self, state: State, simulations: Simulations) -> None:
        self._state, self._simulations = state, simulations

    @cached_property
    def paths(self) -> dict[int, Path]:
        """Of the steps that can be played again."""
        paths: dict[int, Path] = {FROM_ROOT: ()}
        steps = zip(self._simulations.steps, self._simulations.luck, strict=False)
        for index, (step, luck) in enumerate(steps):
            if luck and step.parent in paths and len(paths[step.parent]) < _MAX_DEPTH:
                paths[index] = (*paths[step.parent], step.action)
        return paths

    @cached_property
    def continued(self) -> set[int]:
        """Those of them from which another step goes on."""
        return {self._simulations.steps[index].parent for index in self.paths.keys() - {FROM_ROOT}}

    @cached_property
    def steps_by_path(self) -> dict[Path, list[int]]:
        steps = defaultdict(list)
        for index, path in self.paths.items():
            steps[path].append(index)
        return dict(steps)

    def after(self, wanted: Collection[int]) -> dict[int, Position]:
        """By step."""
        steps, luck = self._simulations.steps, self._simulations.luck
        following = defaultdict(list)
        for index in self.paths.keys() - {FROM_ROOT}:
            following[steps[index].parent].append(index)
        positions = {}
        pending = [(FROM_ROOT, self._state)]
        while pending:
            index, state = pending.pop()
            if index in wanted:
                positions[index] = self._position_of(state)
            for child in following[index]:
                future = state.clone()
                future._set_luck(*luck[child] or (0, 0))
                future.advance(steps[child].action)
                pending.append((child, future))
        return positions

    def _position_of(self, state: State) -> Position:
        moving = tuple(each for each in state.sprites() if each.category is not Category.STATIC)
        tick = None if self._is_still else state.tick
        return Position(state.key(), state.score, hash(moving), tick)

    @cached_property
    def _is_still(self) -> bool:
        """Whether nothing changes while the avatar waits."""
        future = self._state.clone()
        for _ in range(_STILL_TICKS):
            future.advance(Action.NIL)
            if future.key() != self._state.key():
                return False
        return True
