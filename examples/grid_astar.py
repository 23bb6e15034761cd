"""A* for the game crypt, on a grid of its own and with no explain().

Try it with: tickscope --agent examples/grid_astar.py
"""

import heapq
from itertools import count

from tickscope import Action, Agent, Budget, State

Cell = tuple[int, int]

MOVES = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
OBSTACLES = ("wall", "tombstone", "spikes")


class GridAStar(Agent):
    """Walk to the key, and then to the door. Keep away from monsters, or wait for them to go."""

    def act(self, state: State, budget: Budget) -> Action:
        sprites = state.sprites()
        targets = [each.cell for name in ("key", "door") for each in sprites if each.type == name]
        if not targets:
            return Action.NIL
        free = {(x, y) for x in range(state.width) for y in range(state.height)}
        free -= {each.cell for each in sprites if each.type in OBSTACLES}
        free -= set(targets[1:])
        for x, y in (each.cell for each in state.sprites(category="npc")):
            free -= {(x, y), *((x + move.step[0], y + move.step[1]) for move in MOVES)}
        plan = shortest_path(state.avatar.cell, targets[0], free)
        return plan[0] if plan else Action.NIL


def shortest_path(start: Cell, goal: Cell, free: set[Cell]) -> list[Action]:
    def estimate(cell: Cell) -> int:
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    tickets = count()  # Of entries with the same f, the oldest is taken first.
    frontier: list[tuple[int, int, Cell, list[Action]]] = [
        (estimate(start), next(tickets), start, [])
    ]
    closed = set()
    while frontier:
        _, _, cell, path = heapq.heappop(frontier)
        if cell == goal:
            return path
        if cell in closed:
            continue
        closed.add(cell)
        for move in MOVES:
            beside = (cell[0] + move.step[0], cell[1] + move.step[1])
            if beside in free and beside not in closed:
                f = len(path) + 1 + estimate(beside)
                heapq.heappush(frontier, (f, next(tickets), beside, [*path, move]))
    return []
