"""Rolling-horizon evolution with a microbial GA. A plan is a list of indices of actions."""

import random

from tickscope import Agent

PLANS = 10
LENGTH = 9
DUELS = 90
INFECTION = 0.5
ENDING = 500


def fitness(state, plan):
    world = state.copy()
    for step, gene in enumerate(plan):
        world.advance(state.actions[gene])
        if world.outcome == "win":
            return world.score + ENDING - step
        if world.outcome == "loss":
            return world.score - ENDING + step
    return world.score


def random_plan(first, choices):
    return [first % choices] + [random.randrange(choices) for _ in range(LENGTH - 1)]


def infect(loser, winner, choices):
    """The loser takes about half of the winner's genes, and two of its genes then change."""
    for i in range(LENGTH):
        if random.random() < INFECTION:
            loser[i] = winner[i]
    for i in random.sample(range(LENGTH), 2):
        loser[i] = (loser[i] + random.randrange(1, choices)) % choices


class Microbial(Agent):
    remembers = False

    def act(self, state, budget):
        choices = len(state.actions)
        plans = [random_plan(i, choices) for i in range(PLANS)]
        scores = [fitness(state, plan) for plan in plans]

        for _ in range(DUELS):
            strong, weak = random.sample(range(PLANS), 2)
            if scores[weak] > scores[strong]:
                strong, weak = weak, strong
            infect(plans[weak], plans[strong], choices)
            scores[weak] = fitness(state, plans[weak])

        champion = plans[scores.index(max(scores))]
        return state.actions[champion[0]]
