"""The sample open-loop MCTS, with the two enhancements of dos Santos & Bernardino."""

from collections.abc import Iterator
from math import sqrt
from typing import ClassVar

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.mcts import evidence
from tickscope.agents.mcts.redundancy import Redundancy, avoiding, detect_redundancies
from tickscope.agents.mcts.tree import Node, back_up, most_visited
from tickscope.agents.parameters import parameter
from tickscope.agents.views import View
from tickscope.engine import Action, Outcome, RolloutPolicy, State

ENDGAME_VALUES = {None: 0, Outcome.WIN: 1e7, Outcome.LOSS: -1e7}


class MCTS(Agent):
    """Grows a tree of action sequences, guided by random rollouts, and plays the most visited action."""

    exploration: float = parameter(
        sqrt(2), 0, 100, about="How much UCB favours little-tried actions"
    )
    depth: int = parameter(10, 1, 500, about="How many ticks ahead each iteration looks")
    raa: float = parameter(
        0.0,
        0,
        1,
        about="Redundant Action Avoidance: how much rollouts shun undoing their last action",
    )
    ndp: bool = parameter(
        False, about="Non-Defeat Policy: never play an action that was seen to lose at once"
    )

    remembers = False
    pseudocode: ClassVar[dict[str, str]] = {
        "select": "Select: go down by the best UCB score, to a node with an untried action",
        "expand": "Expand: add a child for one untried action",
        "roll out": "Roll out: play at random to the depth limit, and take the score",
        "back up": "Back up: add that value to each node on the way",
    }

    def prepare(self, state: State, budget: Budget) -> None:
        self.redundancies: dict[Action, Redundancy] = {}
        self.policy: RolloutPolicy | None = None
        self.actions = state.actions
        self.root = Node()
        self.path = [self.root]  # Of the current iteration.
        self.value: float | None = None  # Likewise.
        self.choice: Node | None = None
        if self.raa:
            self.redundancies = detect_redundancies(state)
            self.policy = avoiding(self.redundancies, state.actions, self.raa)

    def act(self, state: State, budget: Budget) -> Action:
        self.actions = state.actions
        self.root = Node()
        self.path, self.value, self.choice = [self.root], None, None
        for _ in budget:
            future = state.copy()  # A fresh sample of what may happen.
            self.select(future)
            budget.mark("select")
            self.expand(future)
            budget.mark("expand")
            self.value = self.roll_out(future)
            budget.mark("roll out")
            back_up(self.path, self.value, future.outcome)
            budget.mark("back up")
        self.choice = self.recommend()
        return self.choice.action

    def select(self, state: State) -> None:
        node = self.root
        self.path, self.value = [node], None
        while len(node.children) == len(self.actions) and self._goes_on(state):
            node = node.best_child(self.exploration, self.rng)
            self._descend(node, state)

    def expand(self, state: State) -> None:
        if self._goes_on(state):
            self._descend(self.path[-1].add_child(self.actions, self.rng), state)

    def roll_out(self, state: State) -> float:
        state.rollout(self.depth - (len(self.path) - 1), self.policy)
        return state.score + ENDGAME_VALUES[state.outcome]

    def recommend(self) -> Node:
        unmarked = [child for child in self.root.children if not child.marked]
        return most_visited(unmarked if self.ndp and unmarked else self.root.children, self.rng)

    def _goes_on(self, state: State) -> bool:
        return len(self.path) <= self.depth and state.outcome is None

    def _descend(self, node: Node, state: State) -> None:
        state.advance(node.action)
        self.path.append(node)
        if len(self.path) == 2 and state.outcome is Outcome.LOSS:
            node.marked = True

    def explain(self) -> Iterator[View]:
        yield evidence.action_values(self)
        yield evidence.tree(self)
        if self.raa:
            yield evidence.redundant_pairs(self)
