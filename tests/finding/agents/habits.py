"""What the plain agents share: a rollout, a score, and the lines in which they report what they hold."""

import json
import math
import random

from tickscope import Outcome


def worth(state):
    ending = {Outcome.WIN: 100, Outcome.LOSS: -100}.get(state.outcome, 0)
    return state.score + ending + state.avatar.x / state.block_size / 10


def rollout(state, depth=5, judge=worth):
    for _ in range(depth):
        if state.outcome is None:
            state.advance(random.choice(state.actions))
    return judge(state)


def play(state, plan, judge=worth):
    future = state.copy()
    for action in plan:
        if future.outcome is None:
            future.advance(action)
    return judge(future)


def ucb(mean, visits, parents_visits):
    return mean + 2 * math.sqrt(math.log(parents_visits + 1) / visits) if visits else math.inf


def report_tree(*roots, describe):
    """`describe` gives a node's visits, its mean, and pairs of an action and a child."""
    print(json.dumps({"trees": [dict(_rows(root, describe, "")) for root in roots]}))


def _rows(node, describe, path):
    visits, mean, children = describe(node)
    below = (_rows(child, describe, f"{path} {action.name}".strip()) for action, child in children)
    return sum(below, [(path, (visits, mean))])


def report_population(plans, fitnesses):
    names = (" ".join(action.name for action in plan) for plan in plans)
    print(json.dumps({"population": list(zip(names, fitnesses, strict=True))}))
