"""Best-first search (Russell and Norvig, figure 3.7), and the searches that are cases of it.

A position is a `state.key()`, every move costs 1, and the goal is any state that is won.
A search stops when its budget does, and can go on from there in a later tick.
"""

from collections import Counter, deque
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import ClassVar, Literal

from tickscope.agents.budget import Budget
from tickscope.agents.textbook.heuristic import Manhattan, cell_of
from tickscope.agents.views import Cell
from tickscope.engine import Action, Outcome, State

# They bound the memory. An open node holds a whole state.
MAX_OPEN = 20_000
MAX_REACHED = 300_000
_RECENT = 20


@dataclass(slots=True, eq=False)
class Node:
    state: State | None  # Let go once the node has been expanded.
    key: int
    cell: Cell
    score: int
    g: int = 0
    parent: "Node | None" = None
    action: Action = Action.NIL  # The move from its parent,
    first: Action = Action.NIL  # and the one from the root.
    status: Literal["open", "expanded", "goal", "lost"] = "open"
    is_win: bool = False
    distance: float = 0  # To the nearest goal, which may only be a guess.
    h: float = 0

    def lineage(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def path(self) -> list[Action]:
        return [node.action for node in self.lineage()[1:]]


class BestFirstSearch:
    """Always expands the open node of least f. A subclass says what f is."""

    uses_h: ClassVar[bool] = False

    def __init__(self, start: State, heuristic: Manhattan, actions: tuple[Action, ...]) -> None:
        self.reached: dict[int, Node] = {}  # The cheapest node of each position.
        self.open: dict[int, Node] = {}
        self.queue: list[tuple[float, float, int, Node]] = []  # A heap, with outdated nodes too.
        self.start = start.clone()
        self.heuristic = heuristic
        self.actions = actions
        self.goal: Node | None = None
        self.current: Node | None = None  # The node that was taken last,
        self.untried: list[Action] = []  # and the moves that are yet to be simulated from it.

        self.best_opened: Node | None = None
        self.best_survivor: Node | None = None  # It has a move that does not lose.
        self.closed: dict[Cell, None] = {}
        self.recent: deque[Node] = deque(maxlen=_RECENT)  # Taken or lost, the latest first.
        self.nodes_after: Counter[Action] = Counter()  # By their first move.
        self.taken = self.generated = self.largest_open = 0
        self.root = self.add_root()

    def f(self, node: Node) -> float:
        raise NotImplementedError

    def tie_break(self, node: Node) -> float:
        """Among nodes of equal f the least goes first, and among those the oldest."""
        return node.distance if self.uses_h else 0

    def run(self, budget: Budget) -> None:
        while not self.is_over and budget.calls_left and budget.again(calls=1):
            node = self.current if self.current and self.untried else self.take()
            if node.is_win:
                self.finish(node)
            budget.mark("take")
            if not self.goal:
                self.expand(node, budget)
                budget.mark("expand")
        if self.is_over:
            for node in self.open.values():
                node.state = None

    @property
    def is_over(self) -> bool:
        return bool(self.goal) or self.is_full or not (self.open or self.untried)

    @property
    def is_full(self) -> bool:
        return len(self.open) > MAX_OPEN or len(self.reached) > MAX_REACHED

    def take(self) -> Node:
        """Remove the node of least f from the open list."""
        node = heappop(self.queue)[-1]
        while self.open.get(node.key) is not node:  # A cheaper way there has replaced it.
            node = heappop(self.queue)[-1]
        del self.open[node.key]
        self.taken += 1
        self.current = node
        if not node.is_win:
            node.status = "expanded"
            self.untried = list(self.actions)
            self.closed[node.cell] = None
            self.recent.appendleft(node)
        return node

    def expand(self, node: Node, budget: Budget) -> None:
        """Simulate each move from the node, and open the children that are worth it."""
        while self.untried and budget.calls_left and not self.goal:
            child = self.child(node, self.untried.pop(0))
            if child.status == "lost":
                self.recent.appendleft(child)
                continue
            if node.parent:
                self.best_survivor = _more_promising(self.best_survivor, node)
            if self.is_worth_opening(child):
                self.best_opened = _more_promising(self.best_opened, child)
                self.add(child)
        if not self.untried:
            node.state = None

    def is_worth_opening(self, child: Node) -> bool:
        """Its position is new, or this is a cheaper way there."""
        known = self.reached.get(child.key)
        return known is None or child.g < known.g

    def add(self, node: Node) -> None:
        self.reached[node.key] = self.open[node.key] = node
        self.generated += 1
        heappush(self.queue, (self.f(node), self.tie_break(node), self.generated, node))
        self.largest_open = max(self.largest_open, len(self.open))
        self.nodes_after[node.first] += bool(node.parent)

    def add_root(self) -> Node:
        state = self.start
        root = Node(state, state.key(), cell_of(state), state.score)
        self.estimate(root, state)
        self.add(root)
        return root

    def child(self, parent: Node, action: Action) -> Node:
        assert parent.state is not None
        state = parent.state.copy()
        state.advance(action)
        first = parent.first if parent.parent else action
        child = Node(
            state, state.key(), cell_of(state), state.score, parent.g + 1, parent, action, first
        )
        if state.outcome is None:
            self.estimate(child, state)
        elif state.outcome is Outcome.WIN:
            child.is_win = True
        else:
            child.status, child.h, child.state = "lost", inf, None
        return child

    def estimate(self, node: Node, state: State) -> None:
        node.distance = self.heuristic(state)
        node.h = node.distance if self.heuristic.is_h else 0

    def finish(self, goal: Node) -> None:
        goal.status = "goal"
        self.goal = goal

    @property
    def most_promising(self) -> Node | None:
        """Where to head for, short of a goal: never a node from which every move was seen to lose."""
        is_untried = self.best_opened and self.best_opened.status == "open"
        return self.best_opened if is_untried else self.best_survivor


def _more_promising(best: Node | None, other: Node) -> Node:
    """That of more points, or else the nearer to a goal."""
    if best and (best.score, -best.distance) >= (other.score, -other.distance):
        return best
    return other


class BreadthFirstSearch(BestFirstSearch):
    """Figure 3.9. No later node can be shallower, so it stops as soon as it generates a goal."""

    def f(self, node: Node) -> float:
        return node.g

    def add(self, node: Node) -> None:
        if node.is_win:
            self.finish(node)
        else:
            super().add(node)


class DepthFirstSearch(BestFirstSearch):
    """Section 3.4.3, as a graph search: it never comes back to a position."""

    def f(self, node: Node) -> float:
        return -node.g

    def is_worth_opening(self, child: Node) -> bool:
        return child.key not in self.reached


class UniformCostSearch(BestFirstSearch):
    """Section 3.4.2: Dijkstra's algorithm."""

    def f(self, node: Node) -> float:
        return node.g


class AStarSearch(BestFirstSearch):
    """Section 3.5.2."""

    uses_h = True

    def f(self, node: Node) -> float:
        return node.g + node.h


class GreedySearch(DepthFirstSearch):
    """Section 3.5.1, by points and then by distance. Like depth first, it keeps the first route."""

    def f(self, node: Node) -> float:
        return -node.score

    def tie_break(self, node: Node) -> float:
        return node.distance


class IterativeDeepeningAStar(BestFirstSearch):
    """Korf (1985): depth-first passes that go no further than a bound on g + h.

    It keeps the least g of each position (Reinefeld and Marsland, 1994). Without that, every loop
    in a maze would double its work.
    """

    uses_h = True

    def __init__(self, start: State, heuristic: Manhattan, actions: tuple[Action, ...]) -> None:
        super().__init__(start, heuristic, actions)
        self.least_g: dict[int, int] = {}
        self.bound = self.root.h
        self.next_bound = inf  # The least g + h that this pass has cut off.
        self.passes = 1

    def f(self, node: Node) -> float:
        return -node.g

    def is_worth_opening(self, child: Node) -> bool:
        if child.g > self.least_g.get(child.key, inf) or not super().is_worth_opening(child):
            return False
        self.least_g[child.key] = child.g
        if child.g + child.h > self.bound:
            self.next_bound = min(self.next_bound, child.g + child.h)
            return False
        return True

    def expand(self, node: Node, budget: Budget) -> None:
        super().expand(node, budget)
        if not (self.open or self.untried) and self.next_bound < inf:
            self.bound, self.next_bound = self.next_bound, inf
            self.passes += 1
            self.reached.clear()
            self.closed.clear()
            self.queue.clear()
            self.root = self.add_root()
