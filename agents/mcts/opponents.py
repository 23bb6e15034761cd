"""Opponent models: how the other player moves in a tree search's simulations.

Both players move at once, so a model never sees the move that the agent is about to make.
"""

from collections.abc import Sequence
from math import log, sqrt
from random import Random
from typing import ClassVar

from tickscope.agents.heuristics import ENDGAME_VALUES
from tickscope.agents.mcts.tree import Node, Replies
from tickscope.engine import Action, State


class OpponentModel:
    """Chooses the opponent's moves in the tree, and keeps at each node how they turned out for it."""

    is_prediction: ClassVar[bool] = True
    in_rollouts: ClassVar[Action | None] = None  # None is at random.

    def __init__(self, player: int, exploration: float, rng: Random) -> None:
        self.player = player
        self.exploration = exploration
        self.rng = rng
        self.path: list[tuple[Replies, Action]] = []  # Of the current iteration.

    def choose(self, replies: Replies, actions: Sequence[Action]) -> Action:
        raise NotImplementedError

    def move_at(self, node: Node, state: State) -> None:
        """Settle what the opponent plays in the next `advance` of the node's state."""
        if node.replies is None:
            node.replies = Replies()
        actions = state.actions_of(self.player)
        if Action.NIL not in actions:
            actions = (Action.NIL, *actions)
        action = self.choose(node.replies, actions)
        self.path.append((node.replies, action))
        state.assume_opponent(action)

    def leave_tree(self, state: State) -> None:
        state.assume_opponent(self.in_rollouts)

    def back_up(self, end: State) -> None:
        """Its result is its own, not the opposite of the agent's: in some games both can win."""
        value = end.scores[self.player] + ENDGAME_VALUES[end.outcomes[self.player]]
        for replies, action in self.path:
            replies.add(action, value)
        self.path.clear()


class RandomOpponent(OpponentModel):
    """Any of its actions or NIL, as the forward model itself assumes."""

    is_prediction = False

    def choose(self, replies: Replies, actions: Sequence[Action]) -> Action:
        return self.rng.choice(actions)


class StillOpponent(OpponentModel):
    in_rollouts = Action.NIL

    def choose(self, replies: Replies, actions: Sequence[Action]) -> Action:
        return Action.NIL


class SearchingOpponent(OpponentModel):
    """Decoupled UCT: at each node, each player selects by UCB1 from statistics of its own.

    Tak, Lanctot and Winands (2014), Monte Carlo Tree Search Variants for Simultaneous Move Games.
    """

    def choose(self, replies: Replies, actions: Sequence[Action]) -> Action:
        if untried := [action for action in actions if action not in replies.visits]:
            return self.rng.choice(untried)
        log_total = log(sum(replies.visits.values()))

        def ucb(action: Action) -> float:
            bonus = self.exploration * sqrt(log_total / replies.visits[action])
            return replies.scaled_mean(action) + bonus

        # Ties go at random. In a fixed order, each reply would keep meeting the same move.
        return max(actions, key=lambda action: (ucb(action), self.rng.random()))


OPPONENT_MODELS: dict[str, type[OpponentModel]] = {
    "random": RandomOpponent,
    "still": StillOpponent,
    "search": SearchingOpponent,
}
