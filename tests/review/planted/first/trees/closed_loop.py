"""Closed-loop MCTS in dictionaries: a node holds its state, and gets all its children at once."""

import random
from math import inf, log, sqrt

from tickscope import Agent, Outcome


def new_node(state):
    return {"state": state, "n": 0, "q": 0.0, "next": {}}


def priority(parent, child):
    if child["n"] == 0:
        return inf
    return child["q"] + 2.0 * sqrt(log(parent["n"] + 1) / child["n"])


def expand(node):
    for action in node["state"].actions:
        after = node["state"].copy()
        after.advance(action)
        node["next"][action] = new_node(after)


def simulate(node, base):
    game = node["state"].copy()
    for _ in range(6):
        if game.outcome is not None:
            break
        game.advance(random.choice(game.actions))
    ending = {Outcome.WIN: 5, Outcome.LOSS: -5, None: 0}[game.outcome]
    return game.score - base + ending


def search(node, base):
    if node["n"] == 0 or node["state"].outcome is not None:
        result = simulate(node, base)
    else:
        if not node["next"]:
            expand(node)
        child = max(node["next"].values(), key=lambda each: priority(node, each))
        result = search(child, base)
    node["n"] += 1
    node["q"] += (result - node["q"]) / node["n"]
    return result


class ClosedLoop(Agent):
    def act(self, state, budget):
        self.tree = new_node(state.copy())
        expand(self.tree)
        while budget.again(calls=12):
            search(self.tree, state.score)
        children = self.tree["next"]
        return max(children, key=lambda action: children[action]["q"])
