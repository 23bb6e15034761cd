"""A* through the forward model, to whichever prize takes the fewest ticks to touch."""

import heapq
from itertools import count

from tickscope import Agent

PRIZES = {"coin", "egg", "fish", "flag", "gem", "key", "sheep", "star"}


def steps_between(state, spot):
    """Whole cells between the avatar and a spot. It is 0 as soon as they overlap."""
    across = abs(state.avatar.x - spot[0]) // state.block_size
    down = abs(state.avatar.y - spot[1]) // state.block_size
    return across + down


def where(state):
    return state.avatar.x, state.avatar.y


class PrizeHunter(Agent):
    def act(self, state, budget):
        sprites = state.sprites()
        self.prizes = [(s.x, s.y) for s in sprites if s.type in PRIZES]
        # A portal may be a short cut, so the estimate counts only as far as the nearest one.
        self.landmarks = self.prizes + [(s.x, s.y) for s in sprites if s.category == "portal"]
        # Something that moves may carry the avatar, and so add to its own step.
        self.top_speed = 2 if state.sprites(category="movable") else 1

        route = self.search(state, budget) if self.prizes else None
        return route[0] if route else self.safest(state)

    def estimate(self, state):
        return min(steps_between(state, spot) for spot in self.landmarks) / self.top_speed

    def search(self, start, budget):
        ticket = count()
        frontier = [(self.estimate(start), 0, next(ticket), (), start)]
        done = set()
        while frontier and budget.calls_left >= 2 * len(start.actions):
            _, cost, _, route, state = heapq.heappop(frontier)
            if route and any(steps_between(state, spot) == 0 for spot in self.prizes):
                return route
            if state.outcome == "win":
                return route
            if where(state) in done:
                continue
            done.add(where(state))

            for action in start.actions:
                after = state.copy()
                after.advance(action)
                if after.outcome == "loss" or where(after) in done:
                    continue
                total = cost + 1 + self.estimate(after)
                heapq.heappush(frontier, (total, cost + 1, next(ticket), (*route, action), after))
        # Out of calls: follow the most promising route so far.
        return frontier[0][3] if frontier else None

    def safest(self, state):
        def rank(action):
            after = state.copy()
            after.advance(action)
            return after.outcome != "loss", after.outcome == "win", after.score, self.rng.random()

        return max(state.actions, key=rank)
