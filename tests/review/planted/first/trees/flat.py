"""Flat Monte Carlo: the same number of random games after each action, and no tree."""

from tickscope import Agent, Outcome


class Flat(Agent):
    def act(self, state, budget):
        totals = dict.fromkeys(state.actions, 0.0)
        for _ in budget:
            for action in totals:
                trial = state.copy()
                trial.advance(action)
                trial.rollout(5)
                totals[action] += self.worth(trial)
        best = max(totals.values())
        return self.rng.choice([action for action in totals if totals[action] == best])

    def worth(self, end):
        return end.score + {Outcome.WIN: 100, Outcome.LOSS: -100, None: 0}[end.outcome]
