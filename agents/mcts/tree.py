"""The search tree. It is open loop: a node holds an action, since the same moves can end differently."""

from collections.abc import Sequence
from math import inf, log, sqrt
from random import Random

from tickscope.engine import Action, Outcome

EPSILON = 1e-6


class Node:
    __slots__ = ("action", "children", "deaths", "high", "low", "marked", "total", "visits", "wins")

    def __init__(self, action: Action = Action.NIL) -> None:
        self.action = action
        self.children: list[Node] = []
        self.visits = 0
        self.total = 0.0
        self.low = inf  # The least and the greatest return seen through this node.
        self.high = -inf
        self.wins = 0
        self.deaths = 0
        self.marked = False  # The game was lost right after this action, at least once.

    @property
    def mean(self) -> float:
        return self.total / (self.visits + EPSILON)

    def add_child(self, actions: Sequence[Action], rng: Random) -> "Node":
        """Add a child for one of the actions that have none, at random."""
        tried = [child.action for child in self.children]
        untried = [action for action in actions if action not in tried]
        child = Node(untried[int(rng.random() * len(untried))])
        self.children.append(child)
        return child

    def scale(self) -> tuple[float, float]:
        """The offset and span that map this node's returns onto 0 to 1."""
        return (self.low, self.high - self.low) if self.low < self.high else (0, 1)

    def ucb_terms(self, child: "Node", exploration: float) -> tuple[float, float]:
        """How good a child has been, and the bonus for how little it has been tried."""
        low, span = self.scale()
        bonus = exploration * sqrt(log(self.visits + 1) / (child.visits + EPSILON))
        return (child.mean - low) / span, bonus

    def best_child(self, exploration: float, rng: Random) -> "Node":
        """The child with the greatest sum of `ucb_terms`. They are written out here for speed."""
        low, span = self.scale()
        log_visits = log(self.visits + 1)
        best, best_score = self, -inf
        for child in self.children:
            visits = child.visits + EPSILON
            score = (child.total / visits - low) / span + exploration * sqrt(log_visits / visits)
            score += EPSILON * rng.random()  # Breaks ties.
            if score > best_score:
                best, best_score = child, score
        return best


def back_up(path: Sequence[Node], value: float, outcome: Outcome | None) -> None:
    for node in path:
        node.visits += 1
        node.total += value
        if value < node.low:
            node.low = value
        if value > node.high:
            node.high = value
    if outcome is Outcome.WIN:
        for node in path:
            node.wins += 1
    elif outcome is Outcome.LOSS:
        for node in path:
            node.deaths += 1


def most_visited(nodes: Sequence[Node], rng: Random) -> Node:
    """The usual recommendation. If all were visited alike, the best mean decides."""
    if len({node.visits for node in nodes}) == 1:
        return max(nodes, key=lambda node: (node.mean, rng.random()))
    return max(nodes, key=lambda node: (node.visits, rng.random()))
