"""Whether a search ever goes back to a first move that has done worse than another."""

from math import inf
from typing import NamedTuple

from tickscope.arena.review.simulations import Simulations
from tickscope.engine import Action, Outcome


class Chances(NamedTuple):
    offered: int  # Simulations before which some move was behind.
    by_score: int  # Those in which it was behind by points, and not by a win or a loss.
    taken: int  # Those that began with such a move.


def chances_to_explore(simulations: Simulations) -> Chances:
    """A move is behind if its best result is no better than another's worst: so by any reward."""
    worst: dict[Action, float] = {}
    best: dict[Action, float] = {}
    behind: dict[Action, bool] = {}  # Whether it is by points alone.
    count = by_score = taken = 0
    for index in simulations.ends:
        action, end = simulations.first_actions[index], simulations.steps[index]
        if action is None:
            continue
        count += bool(behind)
        by_score += any(behind.values())
        taken += action in behind
        result = {Outcome.WIN: inf, Outcome.LOSS: -inf, None: end.score}[end.outcome]
        if action in best and worst[action] <= result <= best[action]:
            continue
        worst[action] = min(result, worst.get(action, inf))
        best[action] = max(result, best.get(action, -inf))
        behind = {
            each: worst[each] > -inf and max(best.values()) < inf
            for each in best
            if any(best[each] <= worst[other] and worst[each] < best[other] for other in best)
        }
    return Chances(count, by_score, taken)
