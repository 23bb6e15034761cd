"""The one tree search, UCT (Kocsis and Szepesvári, 2006). Each step is a method, to be varied."""

from collections.abc import Sequence
from math import fsum, inf, log, sqrt
from typing import ClassVar, Generic, TypeVar

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.mcts.opponents import OPPONENT_MODELS, OpponentModel
from tickscope.agents.mcts.tree import Node
from tickscope.agents.parameters import parameter
from tickscope.engine import Action, Outcome, State

AnyNode = TypeVar("AnyNode", bound=Node)

WIN, LOSS = Outcome.WIN, Outcome.LOSS  # Enum members are slow to look up in the inner loop.


class TreeSearch(Generic[AnyNode], Agent):
    """A subclass says what kind of node it has, and how it evaluates a leaf."""

    exploration: float = parameter(sqrt(2), 0, 100, about="How much UCB favours the little tried")
    depth: int = parameter(10, 1, 500, about="How many ticks ahead each iteration looks")
    reuse: bool = parameter(False, about="Keep the subtree of the played action for the next tick")
    ndp: bool = parameter(False, about="Non-Defeat Policy: never play a move seen to lose at once")
    opponent: str = parameter(
        "random", choices=tuple(OPPONENT_MODELS), about="How a second player is assumed to move"
    )

    node_class: type[AnyNode]
    normalises: ClassVar[bool] = False  # Whether UCB scales values by the parent's least and most.
    evaluation_phase: ClassVar[str] = "roll out"
    value_name: ClassVar[str] = "mean"
    bias_name: ClassVar[str] = "bias"
    # A class with its own `select` or `best_child` must say this again, or no terms are shown.
    selects_by_terms: ClassVar[bool] = True

    @property
    def remembers(self) -> bool:
        return self.reuse

    @property
    def iteration_calls(self) -> int:
        """The calls that must be left for an iteration to start."""
        return self.depth

    def prepare(self, state: State, budget: Budget) -> None:
        self.root = self.node_class()
        self.start = state
        self.actions = state.actions
        self.begin(state)

    def act(self, state: State, budget: Budget) -> Action:
        self.begin(state)
        self.grow(budget)
        return self.conclude()

    def begin(self, state: State) -> None:
        kept = self._subtree_for(state) if self.reuse else None
        self.root = kept or self.node_class()
        self.inherited_visits = self.root.visits
        self.start = state
        self.actions = state.actions
        self.opponent_model = self.model_of_opponent(state) if state.players > 1 else None
        self.horizon = self.depth  # Less only where the budget has no room for the whole depth.
        self.path = [self.root]  # Of the current iteration.
        self.value: float | None = None  # Likewise.
        self.choice: AnyNode | None = None
        self.recommended: Action | None = None  # A variant's `recommend` need not set `choice`.
        # The old tree takes a while to free, so all of it must go before the search, not after.
        self.rivals: list[AnyNode] = []  # The children that the choice was made among,
        self.leaders: list[AnyNode] = []  # and the most visited of those.

    def model_of_opponent(self, state: State) -> OpponentModel:
        return OPPONENT_MODELS[self.opponent](1 - state.seat, self.exploration, self.rng)

    def grow(self, budget: Budget) -> None:
        while budget.again(calls=self.iteration_calls):
            self.horizon = max(1, min(self.depth, budget.calls_left))
            future = self.start.copy()  # A fresh sample of what may happen.
            can_expand = self.select(future)
            budget.mark("select")
            if can_expand:
                self.descend(self.path[-1].add_child(self.actions, self.rng), future)
            budget.mark("expand")
            if self.opponent_model:
                self.opponent_model.leave_tree(future)
            self.value = self.evaluate(future)
            budget.mark(self.evaluation_phase)
            self.back_up(self.value)
            if self.opponent_model:
                self.opponent_model.back_up(future)
            if future.outcome:
                self._count_ending(future.outcome)
            budget.mark("back up")

    def select(self, state: State) -> bool:
        """Go down to a node with an untried action. False if the way ends before there is one."""
        node = self.root
        self.path = [node]
        self.value = None
        while len(node.children) == len(self.actions):
            node = self.best_child(node)
            if not self.descend(node, state):
                return False
        return True

    def best_child(self, parent: AnyNode) -> AnyNode:
        """The child with the greatest sum of `ucb_terms`.

        A tie goes to the older child, which is a fair draw: children are added in a random order.
        """
        if type(self).ucb_terms is not TreeSearch.ucb_terms:
            # Unlike `sum`, `fsum` rounds alike in every version of Python.
            return max(
                parent.children, key=lambda child: fsum(self.ucb_terms(parent, child).values())
            )
        # The stock terms written out, less what all children share: the search is far quicker so.
        span = (parent.high - parent.low or 1.0) if self.normalises else 1.0
        exploration_scale = self.exploration * sqrt(log(parent.visits + 1))
        best, best_score = parent, -inf
        for child in parent.children:
            score = child.value / span + exploration_scale / sqrt(child.visits) + child.bias
            if score > best_score:
                best, best_score = child, score
        return best

    def ucb_terms(self, parent: AnyNode, child: AnyNode) -> dict[str, float]:
        """The named parts of a child's selection score: how good it has been, how little tried."""
        bonus = self.exploration * sqrt(log(parent.visits + 1) / child.visits)
        terms = {"value": self.scaled(child.value, parent), "exploration": bonus}
        if child.bias:
            terms[self.bias_name] = child.bias
        return terms

    def scaled(self, value: float, parent: AnyNode) -> float:
        """From 0 to 1 between the parent's least and greatest return, if this search normalises."""
        if self.normalises and parent.low < parent.high:
            return (value - parent.low) / (parent.high - parent.low)
        return value

    def descend(self, node: AnyNode, state: State) -> bool:
        """Play a node's action, and say whether the iteration may go deeper."""
        if self.opponent_model:
            self.opponent_model.move_at(self.path[-1], state)
        self.play_in_tree(state, node.action)
        return self.arrive(node, state)

    def play_in_tree(self, state: State, action: Action) -> None:
        state.advance(action)

    def arrive(self, node: AnyNode, state: State) -> bool:
        self.path.append(node)
        if state.outcome is None:
            return len(self.path) <= self.horizon
        if state.outcome is LOSS and len(self.path) == 2:
            node.lost_at_once = True
        return False

    def evaluate(self, state: State) -> float:
        raise NotImplementedError

    def back_up(self, value: float) -> None:
        for node in self.path:
            node.visits += 1
            node.value += (value - node.value) / node.visits
            if value < node.low:
                node.low = value
            if value > node.high:
                node.high = value

    def conclude(self) -> Action:
        self.recommended = self.recommend()
        return self.recommended

    def recommend(self) -> Action:
        """Play the most visited action; with the Non-Defeat Policy, none seen to lose at once."""
        self.rivals = self.root.children
        if self.ndp:
            self.rivals = [child for child in self.rivals if not child.lost_at_once] or self.rivals
        most_visits = max(child.visits for child in self.rivals)
        self.leaders = [child for child in self.rivals if child.visits == most_visits]
        self.choice, self.tie_break = self.break_tie(self.leaders)
        return self.choice.action

    def break_tie(self, leaders: Sequence[AnyNode]) -> tuple[AnyNode, str]:
        """One of the most visited children, and what decided. If all tie, the best mean does."""
        if len(leaders) == len(self.rivals) and len({child.value for child in leaders}) > 1:
            return max(leaders, key=lambda child: child.value), "the best mean"
        return self.rng.choice(leaders), "a random one"

    def _subtree_for(self, state: State) -> AnyNode | None:
        """It follows the action that was really played: the user may have forced another."""
        ticks_passed = state.tick - self.start.tick
        if state.actions != self.actions or ticks_passed not in (0, 1):
            return None
        return self.root.child_for(state.last_action) if ticks_passed else self.root

    def _count_ending(self, outcome: Outcome) -> None:
        for node in self.path:
            if outcome is WIN:
                node.wins += 1
            else:
                node.deaths += 1
