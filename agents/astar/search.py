"""Blank & Sander's modified A*: over simulated states, towards a type of sprite, in bounded memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import Literal, NamedTuple

from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.safety import Safety
from tickscope.engine import Action, Outcome, Sprite, State

OPPOSITE = {
    Action.UP: Action.DOWN,
    Action.DOWN: Action.UP,
    Action.LEFT: Action.RIGHT,
    Action.RIGHT: Action.LEFT,
}

Fate = Literal["open", "expanded", "goal", "halved", "unsafe", "lost"]


class Target(NamedTuple):
    sprite: Sprite
    moves: bool  # If so, the nearest one of its type is looked up anew in each state.

    def distance(self, state: State, avatar: Sprite) -> float:
        """The Manhattan distance in cells: 0 on touching it or winning, and ∞ if that cannot be any more."""
        itype = self.sprite.itype
        if state.outcome:
            return 0 if state.outcome is Outcome.WIN else inf
        for event in state.events:
            if event.passive_itype == itype:
                return 0
        sprite = state.nearest(itype) if self.moves else self.sprite
        if sprite is None or not state.count(itype):
            return inf
        return (abs(sprite.x - avatar.x) + abs(sprite.y - avatar.y)) / state.block_size


@dataclass(slots=True)
class Node:
    state: State | None  # Let go once it is no longer needed.
    avatar: Sprite
    path: tuple[Action, ...]
    h: float
    has_moved: bool = False  # In its last step.
    fate: Fate = "open"
    changed_at: int = 0  # The expansion that made it, or last changed its fate.

    @property
    def g(self) -> int:
        return len(self.path)


class Search:
    def __init__(
        self,
        start: State,
        target: Target,
        knowledge: KnowledgeBase,
        *,
        max_states: int,
        greedy: bool = False,
        safety: Safety | None = None,
    ) -> None:
        self.target = target
        self.knowledge = knowledge
        self.max_states = max_states
        self.greedy = greedy
        self.safety = safety
        self.block_size = start.block_size
        root = Node(start, start.avatar, (), 0)
        self.nodes = [root]  # All that were made, in order.
        self.open: list[tuple[float, int, Node]] = [(0, 0, root)]
        self.seen = {self._key(root.avatar, Action.NIL)}
        self.best: Node | None = None  # The generated node with the least h.
        self.expansions = 0

    @property
    def reached(self) -> bool:
        return self.best is not None and self.best.h == 0

    @property
    def finished(self) -> bool:
        return self.reached or not self.open

    def priority(self, node: Node) -> float:
        return node.h if self.greedy else node.g + node.h

    def expand(self) -> None:
        """Take the most promising open node, and try each sensible action from it."""
        _, _, node = heappop(self.open)
        self.expansions += 1
        state = node.state
        assert state is not None
        self._settle(node, "expanded")
        for action in self._sensible_actions(node, state):
            self._generate(node, state, action)
            if self.reached:
                return
        if len(self.open) > self.max_states:
            self._halve()

    def _sensible_actions(self, node: Node, state: State) -> Iterator[Action]:
        column, row = node.avatar.cell
        way_back = OPPOSITE.get(node.path[-1]) if node.has_moved else None
        for action in state.actions:
            across, down = action.step
            if not (across or down):
                yield action
            elif action is not way_back:
                on_grid = 0 <= column + across < state.width and 0 <= row + down < state.height
                if on_grid and not self.knowledge.is_blocked(state, column + across, row + down):
                    yield action

    def _generate(self, parent: Node, state: State, action: Action) -> None:
        future = self.knowledge.simulate(state, action)
        avatar = future.avatar
        h = self.target.distance(future, avatar)
        key = self._key(avatar, action)
        if h > 0 and key in self.seen:
            return

        has_moved = avatar.x != parent.avatar.x or avatar.y != parent.avatar.y
        node = Node(
            future, avatar, (*parent.path, action), h, has_moved, changed_at=self.expansions
        )
        self.nodes.append(node)
        if h == inf:
            self._settle(node, "lost")
        elif self.safety and not parent.path and not self.safety.is_safe(state, action):
            self._settle(node, "unsafe")
        else:
            self.seen.add(key)
            if self.best is None or h < self.best.h:
                self.best = node
            if h == 0:
                self._settle(node, "goal")
            else:
                heappush(self.open, (self.priority(node), len(self.nodes), node))

    def _halve(self) -> None:
        self.open.sort()  # A sorted list is a heap.
        kept = max(1, len(self.open) // 2)
        for _, _, node in self.open[kept:]:
            self._settle(node, "halved")
        del self.open[kept:]

    def _settle(self, node: Node, fate: Fate) -> None:
        node.fate = fate
        node.changed_at = self.expansions
        node.state = None

    @staticmethod
    def _key(avatar: Sprite, action: Action) -> tuple[object, ...]:
        """What makes two nodes the same. Without the orientation, every turn would be a duplicate."""
        return avatar.x, avatar.y, avatar.orientation, action is Action.USE
