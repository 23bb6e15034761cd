"""What the searches on a grid share: reading the level, and saying what they held."""

import json

from tickscope import Action, Agent

MOVES = {Action.UP: (0, -1), Action.LEFT: (-1, 0), Action.DOWN: (0, 1), Action.RIGHT: (1, 0)}


class MazeAgent(Agent):
    def act(self, state, budget):
        self.look(state)
        return self.search(state) or Action.NIL

    def look(self, state):
        self.walls = {sprite.cell for sprite in state.sprites(itype="wall")}
        self.start, self.goal = state.avatar.cell, state.sprites(itype="goal")[0].cell
        self.width, self.height = state.width, state.height

    def around(self, cell):
        beside = ((move, (cell[0] + dx, cell[1] + dy)) for move, (dx, dy) in MOVES.items())
        return [(move, each) for move, each in beside if each not in self.walls]

    def estimate(self, cell):
        return abs(cell[0] - self.goal[0]) + abs(cell[1] - self.goal[1])


def report(taken, waiting, closed=None, **others):
    """`waiting` has a cell, f, g and h for each entry, in the order in which they would be taken."""
    closed = None if closed is None else sorted(closed)
    print(json.dumps({"taken": taken, "waiting": list(waiting), "closed": closed, **others}))


def drained(heap, pop):
    heap = list(heap)
    return [pop(heap) for _ in range(len(heap))]
