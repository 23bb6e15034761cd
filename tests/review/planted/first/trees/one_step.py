"""One-step lookahead, with ties broken at random."""

from tickscope import Agent, Outcome


class OneStep(Agent):
    def act(self, state, budget):
        rated = []
        for action in state.actions:
            after = state.copy()
            after.advance(action)
            ending = {Outcome.WIN: 1000, Outcome.LOSS: -1000, None: 0}[after.outcome]
            rated.append((after.score + ending, self.rng.random(), action))
        return max(rated)[2]
