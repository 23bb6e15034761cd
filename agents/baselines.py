"""The simplest agents that people compare with. The sample planners are in `ea` and `mcts`."""

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.views import ActionValue, ActionValues
from tickscope.engine import Action, State


class DoNothing(Agent):
    """Stands still, to show what the game does by itself."""

    remembers = False

    def act(self, state: State, budget: Budget) -> Action:
        return Action.NIL

    def explain(self) -> ActionValues:
        return ActionValues([ActionValue(Action.NIL, 1)], "as it always does", value_name="chance")


class RandomAgent(Agent):
    """Plays any of its actions, with no look-ahead."""

    remembers = False
    actions: tuple[Action, ...] = ()

    def act(self, state: State, budget: Budget) -> Action:
        self.actions = state.actions
        return self.rng.choice(state.actions)

    def explain(self) -> ActionValues:
        chances = [ActionValue(action, 1 / len(self.actions)) for action in self.actions]
        return ActionValues(chances, "drawn at random" if chances else "", value_name="chance")
