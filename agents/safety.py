"""Blank & Sander's safety strategies: is it safe to play this action now?"""

from dataclasses import dataclass
from random import Random
from typing import Protocol

from tickscope.agents.knowledge import KnowledgeBase
from tickscope.engine import Action, Category, Outcome, State

STRATEGIES = ("advance", "grid", "intelligent", "none")


class Safety(Protocol):
    def is_safe(self, state: State, action: Action) -> bool: ...


@dataclass
class SafetyAdvance:
    """Safe if none of several one-step simulations loses."""

    samples: int
    knowledge: KnowledgeBase

    def is_safe(self, state: State, action: Action) -> bool:
        futures = (self.knowledge.simulate(state, action) for _ in range(self.samples))
        return all(future.outcome is not Outcome.LOSS for future in futures)


@dataclass
class SafetyGridSearch:
    """Safe if nothing dangerous is on or beside the destination. Unknown types count as dangerous."""

    knowledge: KnowledgeBase

    def is_safe(self, state: State, action: Action) -> bool:
        known = self.knowledge
        harmless = known.blocking | known.scoring | known.winning
        (column, row), (across, down) = state.avatar.cell, action.step
        return all(
            sprite.category is Category.AVATAR or sprite.itype in harmless
            for beside, below in ((0, 0), (0, -1), (-1, 0), (0, 1), (1, 0))
            for sprite in known.occupants(state, column + across + beside, row + down + below)
        )


@dataclass
class SafetyIntelligent:
    """Simulates only where the grid test sees danger."""

    grid: SafetyGridSearch
    advance: SafetyAdvance

    def is_safe(self, state: State, action: Action) -> bool:
        return self.grid.is_safe(state, action) or self.advance.is_safe(state, action)


def make_safety(strategy: str, samples: int, knowledge: KnowledgeBase) -> Safety:
    grid, advance = SafetyGridSearch(knowledge), SafetyAdvance(samples, knowledge)
    strategies: dict[str, Safety] = {
        "advance": advance,
        "grid": grid,
        "intelligent": SafetyIntelligent(grid, advance),
        "none": SafetyAdvance(0, knowledge),
    }
    return strategies[strategy]


def random_safe_action(state: State, safety: Safety, rng: Random) -> tuple[Action, list[Action]]:
    """The first safe action in a random order, or NIL; and those that were refused on the way."""
    refused: list[Action] = []
    for action in rng.sample(state.actions, len(state.actions)):
        if safety.is_safe(state, action):
            return action, refused
        refused.append(action)
    return Action.NIL, refused
