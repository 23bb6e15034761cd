"""A (mu + lambda) strategy that minimises a cost, and shifts its plans from tick to tick."""

from tickscope import Agent, Outcome

MU, LAMBDA, HORIZON = 5, 8, 7


def cost_of(plan, state):
    future, cost = state.copy(), 0.0
    for depth, index in enumerate(plan):
        before = future.score
        future.advance(state.actions[index % len(state.actions)])
        cost -= (future.score - before) * 0.9**depth
        if future.outcome is not None:
            return cost + (100 if future.outcome is Outcome.LOSS else -100) * 0.9**depth
    return cost


class PlusCosts(Agent):
    def prepare(self, state, budget):
        count = len(state.actions)
        self.plans = [[self.rng.randrange(count) for _ in range(HORIZON)] for _ in range(MU)]

    def act(self, state, budget):
        count = len(state.actions)
        ranked = sorted((cost_of(plan, state), plan) for plan in self.plans)
        while budget.again(calls=LAMBDA * HORIZON):
            for _, parent in self.rng.choices(ranked, k=LAMBDA):
                child = list(parent)
                for place in range(HORIZON):
                    if self.rng.random() < 0.2:
                        child[place] = self.rng.randrange(count)
                ranked.append((cost_of(child, state), child))
            ranked = sorted(ranked, key=lambda pair: pair[0])[:MU]
        first = ranked[0][1][0]
        self.plans = [[*plan[1:], self.rng.randrange(count)] for _, plan in ranked]
        return state.actions[first % count]
