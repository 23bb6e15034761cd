"""Rolling horizon evolution with objects, tournaments and two elites."""

import random

from tickscope import Agent, Outcome

SIZE, LENGTH, ELITES = 10, 8, 2


class Individual:
    def __init__(self, genes):
        self.genes = genes
        self.fitness = 0.0


class Elitist(Agent):
    def act(self, state, budget):
        actions = state.actions
        population = [Individual(random.choices(actions, k=LENGTH)) for _ in range(SIZE)]
        for individual in population:
            self.evaluate(individual, state)
        population.sort(key=lambda each: each.fitness, reverse=True)
        while budget.again(calls=SIZE * LENGTH):
            children = [self.breed(population, actions) for _ in range(SIZE - ELITES)]
            for child in children:
                self.evaluate(child, state)
            population = population[:ELITES] + children
            population.sort(key=lambda each: -each.fitness)
        self.population = population
        return population[0].genes[0]

    def breed(self, population, actions):
        mother, father = self.tournament(population), self.tournament(population)
        cut = random.randrange(1, LENGTH)
        genes = mother.genes[:cut] + father.genes[cut:]
        genes[random.randrange(LENGTH)] = random.choice(actions)
        return Individual(genes)

    def tournament(self, population):
        return population[min(random.sample(range(SIZE), 3))]

    def evaluate(self, individual, state):
        future = state.copy()
        for action in individual.genes:
            future.advance(action)
            if future.outcome:
                break
        (x, y), (start_x, start_y) = future.avatar.cell, state.avatar.cell
        value = future.score + 0.01 * (abs(x - start_x) + abs(y - start_y))
        if future.outcome == Outcome.WIN:
            value += 1000
        elif future.outcome == Outcome.LOSS:
            value -= 1000
        individual.fitness = value
