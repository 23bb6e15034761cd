"""A genetic algorithm with no elite. The best plan so far is kept apart from the population."""

import math
import random

from tickscope import Agent, Outcome

SIZE, LENGTH = 8, 6


class BestEver(Agent):
    def act(self, state, budget):
        plans = [random.choices(state.actions, k=LENGTH) for _ in range(SIZE)]
        scores = []
        record, champion = -math.inf, plans[0]
        while budget.again(calls=SIZE * LENGTH):
            if scores:
                plans = [self.child(plans, scores, state.actions) for _ in range(SIZE)]
            scores = [self.score(plan, state) for plan in plans]
            if max(scores) > record:
                record = max(scores)
                champion = list(plans[scores.index(record)])
        return champion[0]

    def child(self, plans, scores, actions):
        first, second = random.sample(range(SIZE), 2)
        child = list(plans[first if scores[first] >= scores[second] else second])
        for place in range(LENGTH):
            if random.random() < 0.25:
                child[place] = random.choice(actions)
        return child

    def score(self, plan, state):
        future = state.copy()
        future.follow(plan)
        if future.outcome is Outcome.LOSS:
            return -50.0
        if future.outcome is Outcome.WIN:
            return 50.0
        return future.score - state.score + 0.02 * math.dist(future.avatar.cell, state.avatar.cell)
