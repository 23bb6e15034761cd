"""A* on a grid of its own, as in the encyclopedia: a heap of tuples, and maps of costs and parents."""

import heapq

from tickscope import Action, Agent

STEPS = {Action.UP: (0, -1), Action.DOWN: (0, 1), Action.LEFT: (-1, 0), Action.RIGHT: (1, 0)}


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class GridTuples(Agent):
    def act(self, state, budget):
        start = state.avatar.cell
        blocked = {
            s.cell for s in state.sprites() if s.type in ("wall", "water", "spikes", "tombstone")
        }
        prizes = [
            s.cell
            for s in state.sprites()
            if s.type in ("key", "coin", "star", "fish", "gem", "crate")
        ]
        prizes = [cell for cell in prizes if cell != start]
        if not prizes:
            return Action.NIL
        goal = max(prizes, key=sum)

        frontier = [(manhattan(start, goal), start)]
        cost = {start: 0}
        came_from = {}
        for _ in range(1500):
            if not frontier:
                break
            _, current = heapq.heappop(frontier)
            if current == goal:
                while came_from[current][0] != start:
                    current = came_from[current][0]
                return came_from[current][1]
            for action, (dx, dy) in STEPS.items():
                x, y = current[0] + dx, current[1] + dy
                if (x, y) in blocked or not (0 <= x < state.width and 0 <= y < state.height):
                    continue
                new_cost = cost[current] + 1
                if (x, y) not in cost or new_cost < cost[x, y]:
                    cost[x, y] = new_cost
                    came_from[x, y] = current, action
                    heapq.heappush(frontier, (new_cost + manhattan((x, y), goal), (x, y)))
        return Action.NIL
