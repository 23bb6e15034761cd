"""The simple agents that people compare with."""

from tickscope.agents.agent import Agent
from tickscope.agents.budget import Budget
from tickscope.agents.views import ActionValue, ActionValues
from tickscope.engine import Action, State


class RandomAgent(Agent):
    """Plays any of its actions, with no look-ahead."""

    remembers = False

    def act(self, state: State, budget: Budget) -> Action:
        self.actions = state.actions
        return self.rng.choice(state.actions)

    def explain(self) -> ActionValues:
        chances = [ActionValue(action, 1 / len(self.actions)) for action in self.actions]
        return ActionValues(chances, "drawn at random", value_name="chance")
