"""Blank & Sander's MCTS: the delta heuristic, a discount towards the root, and tree reuse."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.fields import FieldTracker
from tickscope.agents.heuristics import delta
from tickscope.agents.mcts.agent import MCTS
from tickscope.agents.mcts.tree import Node
from tickscope.agents.parameters import parameter
from tickscope.agents.views import View
from tickscope.engine import Action, State


class DeltaMCTS(MCTS):
    """MCTS that rates a rollout by the points gained, or ±10 at the end, and keeps its tree."""

    exploration = 1.0
    depth = 7
    reuse = True
    gamma: float = parameter(1.0, 0, 1, about="What is left of a reward at each step up the tree")
    novelty: float = parameter(
        0.0, 0, 100, about="Field tracker: how much UCB favours places seldom visited in the game"
    )

    normalises = False
    bias_name = "novelty"
    default_budget: ClassVar[str] = "5000calls"  # More of its steps are in the tree, in Python.

    @property
    def remembers(self) -> bool:
        return self.reuse or self.novelty > 0

    def prepare(self, state: State, budget: Budget) -> None:
        self.fields = FieldTracker()
        super().prepare(state, budget)
        self.warm_up(state, budget)

    def warm_up(self, state: State, budget: Budget) -> None:
        """The time before the first tick grows the first tree."""
        if self.reuse:
            self.grow(budget)

    def act(self, state: State, budget: Budget) -> Action:
        self.fields.visit(state)
        return super().act(state, budget)

    def arrive(self, node: Node, state: State) -> bool:
        if self.novelty:
            node.bias = self.novelty * self.fields.novelty(state)
        return super().arrive(node, state)

    def evaluate(self, state: State) -> float:
        state.rollout(self.steps_left(), self.policy)
        return delta(state, self.start)

    def back_up(self, value: float) -> None:
        for node in reversed(self.path):
            node.visits += 1
            node.value += (value - node.value) / node.visits
            value *= self.gamma

    def break_tie(self, leaders: Sequence[Node]) -> tuple[Node, str]:
        return self.rng.choice(leaders), "a random one"

    def explain(self) -> Iterator[View]:
        yield from super().explain()
        if self.novelty:
            yield self.fields.marks()
