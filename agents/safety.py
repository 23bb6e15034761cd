"""Blank & Sander's safety strategies: is it safe to play this action now?"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from tickscope.agents.budget import UNLIMITED, Budget
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.opponent import is_defeated, opponents_avatar, with_opponent
from tickscope.agents.views import ActionValue, ActionValues
from tickscope.engine import Action, Category, State

STRATEGIES = ("advance", "grid", "intelligent", "none")

_WITHIN_ONE_STEP = ((0, 0), (0, -1), (-1, 0), (0, 1), (1, 0))


class Safety(Protocol):
    def is_safe(self, state: State, action: Action, calls: int = UNLIMITED) -> bool:
        """Whether no danger is found, in at most so many forward-model calls."""


@dataclass
class SafetyAdvance:
    """Safe if none of several one-step simulations loses."""

    samples: int
    knowledge: KnowledgeBase

    def is_safe(self, state: State, action: Action, calls: int = UNLIMITED) -> bool:
        state = with_opponent(state, None)
        for _ in range(min(self.samples, calls)):
            future = state.copy()
            self.knowledge.advance(future, action)
            if is_defeated(future):
                return False
        return True


@dataclass
class SafetyGridSearch:
    """Safe if nothing dangerous is on or beside the destination. It simulates nothing."""

    knowledge: KnowledgeBase

    def is_safe(self, state: State, action: Action, calls: int = UNLIMITED) -> bool:
        return not self.dangers(state, action)

    def dangers(self, state: State, action: Action) -> list[tuple[int, int]]:
        """The cells from which something could reach the destination. The unknown is dangerous."""
        known = self.knowledge
        harmless = known.blocking | known.scoring | known.winning
        column, row = state.avatar.cell
        across, down = action.step
        opponent = opponents_avatar(state)
        found = []
        for beside, below in _WITHIN_ONE_STEP:
            cell = (column + across + beside, row + down + below)
            for sprite in known.occupants(state, *cell):
                is_opponent = opponent is not None and sprite.id == opponent.id
                is_own = sprite.category is Category.AVATAR and not is_opponent
                if not is_own and sprite.itype not in harmless:
                    found.append(cell)
        return found


@dataclass
class SafetyIntelligent:
    """Simulates only where the grid test sees danger."""

    grid: SafetyGridSearch
    advance: SafetyAdvance

    def is_safe(self, state: State, action: Action, calls: int = UNLIMITED) -> bool:
        return self.grid.is_safe(state, action) or self.advance.is_safe(state, action, calls)


def make_safety(strategy: str, samples: int, knowledge: KnowledgeBase) -> Safety:
    grid, advance = SafetyGridSearch(knowledge), SafetyAdvance(samples, knowledge)
    strategies: dict[str, Safety] = {
        "advance": advance,
        "grid": grid,
        "intelligent": SafetyIntelligent(grid, advance),
        "none": SafetyAdvance(0, knowledge),
    }
    return strategies[strategy]


def random_safe_action(
    state: State, safety: Safety, budget: Budget, rng: Random
) -> tuple[Action, list[Action]]:
    """The first safe action in a random order, or NIL; and those refused on the way."""
    refused: list[Action] = []
    for action in rng.sample(state.actions, len(state.actions)):
        if safety.is_safe(state, action, budget.calls_left):
            return action, refused
        refused.append(action)
    return Action.NIL, refused


def safety_values(
    actions: Sequence[Action], refused: Sequence[Action], choice: Action | None, reason: str
) -> ActionValues:
    """The evidence for a `random_safe_action`. `reason` is given if one was found."""
    values = []
    for action in actions:
        if action in refused:
            values.append(ActionValue(action, marked=True, note="unsafe"))
        else:
            values.append(ActionValue(action, note="safe" if action is choice else "not tested"))
    if choice is None:
        return ActionValues(values)
    if len(refused) == len(actions):
        reason = "as every move is unsafe"
    return ActionValues(values, reason)
