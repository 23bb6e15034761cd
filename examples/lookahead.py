"""The smallest useful agent. Try it with: tickscope --agent examples/lookahead.py"""

from tickscope import Action, Agent, Budget, State


class Lookahead(Agent):
    """Try each action once, and play the one that scores best."""

    def act(self, state: State, budget: Budget) -> Action:
        def score_after(action: Action) -> float:
            future = state.copy()
            future.advance(action)
            return future.score

        return max(state.actions, key=score_after)
