"""Open Loop Expectimax Tree Search (Couëtoux), which won the first competition in 2014."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.mcts import evidence
from tickscope.agents.mcts.search import LOSS, WIN, TreeSearch
from tickscope.agents.mcts.tree import Node
from tickscope.agents.parameters import parameter
from tickscope.agents.views import Marks, View
from tickscope.engine import Action, State


class ExpectimaxNode(Node):
    """Its `value` mixes the iterations that ended here with the value of its best child."""

    __slots__ = ("exit_total", "exits", "seen_this_tick", "total")

    def __init__(self, action: Action = Action.NIL) -> None:
        super().__init__(action)
        self.total = 0.0  # Of all the returns through this node.
        self.exits = 0  # How many iterations ended here,
        self.exit_total = 0.0  # and the sum of their values.
        self.seen_this_tick = False

    def revalue(self) -> None:
        best_child = self.children[0].value if self.children else 0.0
        for child in self.children:
            if child.value > best_child:
                best_child = child.value
        onward = self.visits - self.exits
        self.value = (self.exit_total + onward * best_child) / self.visits

    def age(self) -> None:
        """For the next tick, all that this subtree has seen counts as one visit to each node."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            node.value = node.total = node.total / node.visits
            node.visits = node.exits = 1
            node.wins = node.deaths = 0
            node.replies = None
            node.seen_this_tick = False
            waiting += node.children


class OLETS(TreeSearch[ExpectimaxNode]):
    """Tree search with no rollouts, which trusts the best child and shuns where it has been."""

    depth = 500  # In effect no limit.
    reuse = True
    randomness: float = parameter(0.05, 0, 1, about="The chance of selecting a child at random")
    taboo: float = parameter(0.5, 0, 100, about="The penalty for a place visited lately")
    memory: int = parameter(15, 0, 1000, about="For how many ticks a place stays taboo")

    node_class = ExpectimaxNode
    evaluation_phase = "evaluate"
    value_name = "expectimax"
    bias_name = "taboo"
    selects_by_terms = True  # But for the random selections, which the tree's note tells of.
    default_budget: ClassVar[str] = "4000calls"  # Each call is a step in the tree, in Python.
    pseudocode: ClassVar[dict[str, str]] = {
        "select": "Select: go down by the best score, to a node with an untried action",
        "expand": "Expand: add a child for one untried action",
        "evaluate": "Evaluate: take the score there, with no rollout",
        "back up": "Back up: mix what ended at each node with the value of its best child",
    }

    @property
    def remembers(self) -> bool:
        return True

    @property
    def iteration_calls(self) -> int:
        """An iteration is as long as its path, and the next path is much like the last."""
        return len(self.path)

    def prepare(self, state: State, budget: Budget) -> None:
        self.recent_places: deque[tuple[int, int]] = deque(maxlen=self.memory)
        super().prepare(state, budget)

    def act(self, state: State, budget: Budget) -> Action:
        self.recent_places.append((state.avatar.x, state.avatar.y))
        self.begin(state)
        if self.root.visits:
            self.root.age()
        self.grow(budget)
        return self.conclude()

    def best_child(self, parent: ExpectimaxNode) -> ExpectimaxNode:
        if self.rng.random() < self.randomness:
            return self.rng.choice(parent.children)
        return super().best_child(parent)

    def arrive(self, node: ExpectimaxNode, state: State) -> bool:
        goes_on = super().arrive(node, state)
        if node.seen_this_tick:
            return goes_on
        node.seen_this_tick = True
        avatar = state.avatar
        node.bias = -self.taboo if (avatar.x, avatar.y) in self.recent_places else 0.0
        return goes_on and len(self.path) > 2  # A first move is rated afresh in each tick.

    def evaluate(self, state: State) -> float:
        score = state.score
        if state.outcome is WIN:
            return score + 100 * (1 + abs(score))
        if state.outcome is LOSS:  # The further off it is, the less it weighs.
            return score - 2000 * (1 + abs(score)) / len(self.path) ** 2
        return score

    def back_up(self, value: float) -> None:
        leaf = self.path[-1]
        leaf.exits += 1
        leaf.exit_total += value
        for node in reversed(self.path):
            node.visits += 1
            node.total += value
            node.revalue()

    def break_tie(self, leaders: Sequence[ExpectimaxNode]) -> tuple[ExpectimaxNode, str]:
        if len(leaders) == len(self.rivals) and len({child.total for child in leaders}) > 1:
            return max(leaders, key=lambda child: child.total), "the highest total"
        return self.rng.choice(leaders), "a random one"

    def explain(self) -> Iterator[View]:
        yield evidence.action_values(self)
        chance = f"{100 * self.randomness:.3g}% of its selections are random, whatever the scores."
        yield evidence.tree(self, chance if self.randomness else "")
        size = self.start.block_size
        cells = [(x / size, y / size) for x, y in dict.fromkeys(self.recent_places)]
        yield Marks("Taboo", cells, tone="neutral")
