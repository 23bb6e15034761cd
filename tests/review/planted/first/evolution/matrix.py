"""Evolution on a NumPy matrix, which shows its own population."""

import numpy as np

from tickscope import Agent, Outcome
from tickscope.agents.views import Individual, Population

ROWS, COLUMNS, KEPT = 12, 6, 3
BONUS = {None: 0, Outcome.WIN: 100, Outcome.LOSS: -100}


class Matrix(Agent):
    def act(self, state, budget):
        rng = np.random.default_rng(self.rng.getrandbits(32))
        self.actions = state.actions
        self.genes = rng.integers(len(self.actions), size=(ROWS, COLUMNS))
        self.rate(state)
        while budget.again(calls=ROWS * COLUMNS):
            parents = self.genes[np.argsort(-self.fitness, kind="stable")[:KEPT]]
            young = parents[rng.integers(KEPT, size=ROWS - KEPT)]
            noise = rng.integers(len(self.actions), size=young.shape)
            young = np.where(rng.random(young.shape) < 0.25, noise, young)
            self.genes = np.vstack([parents, young])
            self.rate(state)
        return self.actions[self.genes[np.argmax(self.fitness), 0]]

    def rate(self, state):
        futures = [state.copy() for _ in self.genes]
        for future, row in zip(futures, self.genes, strict=True):
            future.follow([self.actions[index] for index in row])
        self.fitness = np.array([future.score + BONUS[future.outcome] for future in futures])

    def explain(self):
        plans = [[self.actions[index] for index in row] for row in self.genes]
        order = np.argsort(-self.fitness)
        return Population([Individual(plans[row], self.fitness[row]) for row in order])
