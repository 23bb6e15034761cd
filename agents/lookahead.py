"""The competition's sample one-step lookahead, and its heuristic."""

from collections.abc import Sequence

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.views import ActionValue, ActionValues
from tickscope.engine import Action, Category, Outcome, Sprite, State

LOSS_VALUE = -999_999_999
WIN_BONUS = 1e15


class OneStepLookahead(Agent):
    """Tries each action once, and heads for a portal or else for a character, heedless of walls."""

    remembers = False
    values: Sequence[tuple[Action, float]] = ()

    def act(self, state: State, budget: Budget) -> Action:
        has_portals = bool(state.sprites(category=Category.PORTAL))
        self.values = []
        for action in state.actions:
            future = state.copy()
            future.advance(action)
            self.values.append((action, simple_value(future, has_portals=has_portals)))
        return self.rng.choice(self._best_actions())

    def _best_actions(self) -> list[Action]:
        best = max((value for _, value in self.values), default=0)
        return [action for action, value in self.values if value == best]

    def explain(self) -> ActionValues:
        view = ActionValues(
            [
                ActionValue(action, value, marked=value == LOSS_VALUE)
                for action, value in self.values
            ]
        )
        best = self._best_actions()
        if len(best) > 1:
            view.reason = f"a random one of {len(best)} actions that look best one tick ahead"
        elif best:
            view.reason = "which looks best one tick ahead"
        return view


def simple_value(state: State, *, has_portals: bool) -> float:
    if state.outcome is Outcome.LOSS:
        return LOSS_VALUE
    value = state.score + (WIN_BONUS if state.outcome else 0.0)
    if has_portals:
        portals = state.sprites(category=Category.PORTAL)
        return value - 10 * _squared_distance(state.avatar, portals)
    characters = state.sprites(category=Category.NPC)
    return value - 100 * len(characters) - _squared_distance(state.avatar, characters) / 100


def _squared_distance(avatar: Sprite, sprites: Sequence[Sprite]) -> int:
    """In pixels, to the nearest sprite of the last type; the sample overlooks the other types."""
    of_last_type = [sprite for sprite in sprites if sprite.itype == sprites[-1].itype]
    squares = [(each.x - avatar.x) ** 2 + (each.y - avatar.y) ** 2 for each in of_last_type]
    return min(squares, default=0)
