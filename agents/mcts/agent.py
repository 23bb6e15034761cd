"""The sample open-loop MCTS, with the two enhancements of dos Santos & Bernardino."""

from collections.abc import Iterator
from typing import ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.heuristics import ENDGAME_VALUES
from tickscope.agents.mcts import evidence
from tickscope.agents.mcts.redundancy import Redundancy, avoiding, detect_redundancies
from tickscope.agents.mcts.search import TreeSearch
from tickscope.agents.mcts.tree import Node
from tickscope.agents.parameters import parameter
from tickscope.agents.views import View
from tickscope.engine import Action, RolloutPolicy, State


class MCTS(TreeSearch[Node]):
    """Grows a tree of moves, guided by random rollouts, and plays the most visited action."""

    raa: float = parameter(
        0.0, 0, 1, about="Redundant Action Avoidance: how much rollouts shun undoing a move"
    )

    node_class = Node
    normalises = True
    pseudocode: ClassVar[dict[str, str]] = {
        "select": "Select: go down by the best UCB score, to a node with an untried action",
        "expand": "Expand: add a child for one untried action",
        "roll out": "Roll out: play at random to the depth limit, and rate where that ends",
        "back up": "Back up: add that value to each node on the way",
    }

    def prepare(self, state: State, budget: Budget) -> None:
        super().prepare(state, budget)
        self.redundancies: dict[Action, Redundancy] = {}
        self.policy: RolloutPolicy | None = None
        if self.raa:
            self.redundancies = detect_redundancies(state)
            self.policy = avoiding(self.redundancies, state.actions, self.raa)

    def evaluate(self, state: State) -> float:
        if state.outcome is None:
            state.rollout(self.steps_left(), self.policy)
        return state.score + ENDGAME_VALUES[state.outcome]

    def steps_left(self) -> int:
        """The depth counts from the root, so rollouts get shorter as the tree grows."""
        return self.horizon - (len(self.path) - 1)

    def explain(self) -> Iterator[View]:
        yield evidence.action_values(self)
        yield evidence.tree(self)
        if self.raa:
            yield evidence.redundant_pairs(self.redundancies, self.actions, self.raa)
