"""Blank & Sander's modified A*: over simulated states, to a type of sprite, in bounded memory."""

from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import Literal, NamedTuple

from tickscope.agents.budget import Budget
from tickscope.agents.knowledge import MOVES, KnowledgeBase, cells_ahead
from tickscope.agents.opponent import is_defeated, with_opponent
from tickscope.agents.safety import Safety
from tickscope.engine import Action, Category, Outcome, Sprite, State

OPPOSITE = {
    Action.UP: Action.DOWN,
    Action.DOWN: Action.UP,
    Action.LEFT: Action.RIGHT,
    Action.RIGHT: Action.LEFT,
}
STILL = (Category.PORTAL, Category.RESOURCE, Category.STATIC)

PSEUDOCODE = {
    "take": "Take: remove the most promising node from the open list",
    "generate": "Generate: simulate each sensible action from it, and list the new places",
    "halve": "Halve: if the open list has grown too long, drop its worse half",
}

_USE = Action.USE  # Enum members are slow to look up, and this one is needed for every node.

Status = Literal["open", "expanded", "goal", "halved", "unsafe", "lost"]


class Target(NamedTuple):
    sprite: Sprite
    moves: bool  # If so, the nearest one of its type is looked up anew in each state.

    def distance(self, state: State, avatar: Sprite) -> float:
        """In Manhattan cells: 0 on touching it or winning, and ∞ once neither can happen."""
        itype = self.sprite.itype
        if state.outcome or is_defeated(state):
            return 0 if state.outcome is Outcome.WIN else inf
        for event in state.events:
            if event.passive_itype == itype:
                return 0
        sprite = state.nearest(itype) if self.moves else self.sprite
        if sprite is None or not state.count(itype):
            return inf
        return _cells_between(sprite, avatar, state.block_size)

    def sprite_in(self, state: State) -> int | None:
        """The id of the sprite that `distance` is to, which need not be the one first chosen."""
        itype = self.sprite.itype
        for event in state.events:
            if event.passive_itype == itype:
                return event.passive_id
        sprite = state.nearest(itype) if self.moves else self.sprite
        return sprite.id if sprite else None


def target_of(state: State, itype: int | None) -> Target | None:
    """The nearest sprite of a type, if there is one."""
    sprite = None if itype is None else state.nearest(itype)
    return Target(sprite, moves=sprite.category not in STILL) if sprite else None


@dataclass(slots=True)
class Node:
    state: State | None  # Let go once it is no longer needed.
    avatar: Sprite
    path: tuple[Action, ...]
    h: float
    has_moved: bool = False  # In its last step.
    status: Status = "open"
    changed_at: int = 0  # The expansion that made it, or last changed its fate.
    is_defeat: bool = False  # A node is also "lost" if its target is gone.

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
        self.width, self.height = start.width, start.height
        self.branching = len(start.actions)
        self.start = start
        distance = _cells_between(target.sprite, start.avatar, self.block_size)
        root = Node(with_opponent(start, Action.NIL), start.avatar, (), distance)
        self.nodes = [root]  # All that were made, in order.
        self.open: list[tuple[float, int, Node]] = [(0, 0, root)]
        self.seen = {_key(root.avatar, Action.NIL)}
        self.best: Node | None = None  # The generated node with the least h,
        self.best_state = start  # and its state, which says what it is near to.
        self.expansions = 0
        self.reached = False
        self.finished = False  # The target is reached, or the open list has run empty.

    def run(self, budget: Budget) -> Action:
        """Search, and return the first step towards the nearest place that was found."""
        while not self.finished and budget.again(calls=self.branching):
            self.expand(budget)
        return self.best.path[0] if self.best else Action.NIL

    def expand(self, budget: Budget) -> None:
        """Take the most promising open node, and try each sensible action from it."""
        _, _, node = heappop(self.open)
        state = node.state
        assert state is not None
        self.expansions += 1
        self._close(node, "expanded")
        budget.mark("take")

        calls = max(1, budget.calls_left)
        actions = self._sensible_actions(node, state)[:calls]
        for action in actions:
            self._generate(node, state, action, test_calls=calls // len(actions) - 1)
            if self.reached:
                break
        self.finished = self.reached or not self.open
        budget.mark("generate")

        if len(self.open) > self.max_states and not self.reached:
            self._halve()
            budget.mark("halve")

    def priority(self, node: Node) -> float:
        return node.h if self.greedy else node.g + node.h

    def _sensible_actions(self, node: Node, state: State) -> list[Action]:
        """All but the moves that lead back, off the grid, or into something known to block."""
        way_back = OPPOSITE.get(node.path[-1]) if node.has_moved else None
        sensible = []
        for action in state.actions:
            if action not in MOVES or (
                action is not way_back and self._is_free(node, state, action)
            ):
                sensible.append(action)
        return sensible

    def _is_free(self, node: Node, state: State, move: Action) -> bool:
        for column, row in cells_ahead(node.avatar, move, self.block_size):
            on_grid = 0 <= column < self.width and 0 <= row < self.height
            if not on_grid or self.knowledge.is_blocked(state, column, row):
                return False
        return True

    def _generate(self, parent: Node, state: State, action: Action, test_calls: int) -> None:
        """A first move's safety test may make up to `test_calls` further calls."""
        future = state.copy()
        avatar = self.knowledge.advance(future, action)
        h = self.target.distance(future, avatar)
        key = _key(avatar, action)
        if h > 0 and key in self.seen:
            return

        has_moved = avatar.x != parent.avatar.x or avatar.y != parent.avatar.y
        node = Node(future, avatar, (*parent.path, action), h, has_moved, "open", self.expansions)
        self.nodes.append(node)
        if h == inf:
            node.is_defeat = is_defeated(future)
            self._close(node, "lost")
        elif self.safety and not parent.path and not self.safety.is_safe(state, action, test_calls):
            self._close(node, "unsafe")
        else:
            self.seen.add(key)
            if self.best is None or h < self.best.h:
                self.best, self.best_state = node, future
            if h == 0:
                self.reached = True
                self._close(node, "goal")
            else:
                heappush(self.open, (self.priority(node), len(self.nodes), node))

    def _halve(self) -> None:
        self.open.sort()  # A sorted list is a heap.
        kept = max(1, len(self.open) // 2)
        for _, _, node in self.open[kept:]:
            self._close(node, "halved")
        del self.open[kept:]

    def _close(self, node: Node, status: Status) -> None:
        node.status = status
        node.changed_at = self.expansions
        node.state = None


def _cells_between(one: Sprite, other: Sprite, block_size: int) -> float:
    return (abs(one.x - other.x) + abs(one.y - other.y)) / block_size


def _key(avatar: Sprite, action: Action) -> tuple[object, ...]:
    """What makes two nodes the same. Without the orientation, every turn would be a duplicate."""
    return avatar.x, avatar.y, avatar.orientation, action is _USE
