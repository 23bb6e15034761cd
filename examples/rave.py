"""A variant of the built-in MCTS. docs/mcts-variants.md explains it."""

from math import sqrt

from tickscope import Action, State, parameter
from tickscope.agents.heuristics import ENDGAME_VALUES
from tickscope.agents.mcts import MCTS, Node
from tickscope.engine.tick_results import RolloutStep


class RaveNode(Node):
    """It also counts the iterations that played its action at any time after its parent."""

    def __init__(self, action: Action = Action.NIL) -> None:
        super().__init__(action)
        self.amaf_visits = 0
        self.amaf_value = 0.0


class RAVE(MCTS):
    """Rapid Action Value Estimation: a move that did well later on is worth trying now."""

    equivalence: float = parameter(
        10.0, 0, 10_000, about="After this many visits, a node's own mean counts for half"
    )

    node_class = RaveNode

    def evaluate(self, state: State) -> float:
        steps: list[RolloutStep] = []
        state.rollout(self.steps_left(), self.policy, steps)
        self.rollout_actions = {step.action for step in steps}
        return state.score + ENDGAME_VALUES[state.outcome]

    def back_up(self, value: float) -> None:
        super().back_up(value)
        played_later = set(self.rollout_actions)
        for node in reversed(self.path):
            for child in node.children:
                assert isinstance(child, RaveNode)
                if child.action in played_later:
                    child.amaf_visits += 1
                    child.amaf_value += (value - child.amaf_value) / child.amaf_visits
            played_later.add(node.action)

    def ucb_terms(self, parent: Node, child: Node) -> dict[str, float]:
        assert isinstance(child, RaveNode)
        terms = super().ucb_terms(parent, child)
        weight = sqrt(self.equivalence / (3 * child.visits + self.equivalence))
        terms["value"] *= 1 - weight
        terms["RAVE"] = weight * self.scaled(child.amaf_value, parent)
        return terms
