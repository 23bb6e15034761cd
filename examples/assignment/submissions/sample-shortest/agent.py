"""A sample submission: A* with the Manhattan distance."""

import heapq
from itertools import count

from tickscope import Action, Agent, Budget, State


class AStar(Agent):
    def act(self, state: State, budget: Budget) -> Action:
        if state.tick == 0:
            self.route = search(state)
        return self.route[state.tick]


def search(start: State) -> list[Action]:
    goal_x, goal_y = start.sprites(itype="gate")[0].cell
    tickets = count()
    frontier: list[tuple[int, int, State, list[Action]]] = [(0, next(tickets), start, [])]
    closed = set()
    while frontier:
        _, _, state, route = heapq.heappop(frontier)
        if state.outcome == "win":
            return route
        if state.outcome == "loss" or state.avatar.cell in closed:
            continue
        closed.add(state.avatar.cell)
        for action in state.actions:
            child = state.copy()
            child.advance(action)
            x, y = child.avatar.cell
            f = len(route) + 1 + abs(x - goal_x) + abs(y - goal_y)
            heapq.heappush(frontier, (f, next(tickets), child, [*route, action]))
    return []
