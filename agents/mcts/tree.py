"""The search tree. It is open loop: nodes hold actions, as the same moves can end differently."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Self

from tickscope.engine import Action


class Replies:
    """The opponent's statistics at a node: how often it played each action there, and what it got."""

    __slots__ = ("high", "low", "means", "visits")

    def __init__(self) -> None:
        self.visits: dict[Action, int] = {}
        self.means: dict[Action, float] = {}
        self.low = inf
        self.high = -inf

    def add(self, action: Action, value: float) -> None:
        visits = self.visits[action] = self.visits.get(action, 0) + 1
        mean = self.means.get(action, 0.0)
        self.means[action] = mean + (value - mean) / visits
        self.low, self.high = min(self.low, value), max(self.high, value)

    def scaled_mean(self, action: Action) -> float:
        """From 0 to 1, between its least and its greatest return."""
        return (self.means[action] - self.low) / (self.high - self.low or 1.0)


class Node:
    __slots__ = (
        "action",
        "bias",
        "children",
        "deaths",
        "high",
        "lost_at_once",
        "low",
        "replies",
        "value",
        "visits",
        "wins",
    )

    def __init__(self, action: Action = Action.NIL) -> None:
        self.action = action
        self.children: list[Self] = []
        self.visits = 0
        self.value = 0.0  # The mean of the returns seen through this node,
        self.low = inf  # the least,
        self.high = -inf  # and the greatest.
        self.bias = 0.0  # What a variant adds to its selection score.
        self.wins = 0
        self.deaths = 0
        self.lost_at_once = False  # The game was lost right after this action, at least once.
        self.replies: Replies | None = None  # Played in the same tick as the children's actions.

    def add_child(self, actions: Sequence[Action], rng: Random) -> Self:
        """Add a child for one of the actions that have none, at random."""
        untried = list(actions)
        for child in self.children:
            untried.remove(child.action)
        child = type(self)(untried[int(rng.random() * len(untried))])
        self.children.append(child)
        return child

    def child_for(self, action: Action) -> Self | None:
        return next((child for child in self.children if child.action is action), None)
