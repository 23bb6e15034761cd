"""Agents that keep a number for each cell."""

import json
import math
from collections import Counter, deque

import numpy as np
from maze import MazeAgent


def report(table):
    print(json.dumps({"table": sorted([*cell, float(value)] for cell, value in table.items())}))


class Learning(MazeAgent):
    """LRTA*. Its kinds differ in where they keep h."""

    def prepare(self, state, budget):
        self.look(state)
        self.h = self.new_table()

    def search(self, state):
        for _, cell in self.around(self.start):
            if self.get(cell) is None:
                self.put(cell, self.estimate(cell))
        move, best = min(self.around(self.start), key=lambda each: self.get(each[1]))
        self.put(self.start, self.get(best) + 1)
        cells = ((x, y) for x in range(self.width) for y in range(self.height))
        report({cell: self.get(cell) for cell in cells if self.get(cell) is not None})
        return move

    def new_table(self):
        return {}

    def key(self, cell):
        return cell

    def get(self, cell):
        return self.h.get(self.key(cell))

    def put(self, cell, value):
        self.h[self.key(cell)] = value


class ByRowAndColumn(Learning):
    def key(self, cell):
        return cell[::-1]


class ByText(Learning):
    def key(self, cell):
        return f"{cell[0]}:{cell[1]}"


class Lists(Learning):
    def new_table(self):
        return [[-1] * self.height for _ in range(self.width)]

    def get(self, cell):
        return None if self.h[cell[0]][cell[1]] < 0 else self.h[cell[0]][cell[1]]

    def put(self, cell, value):
        self.h[cell[0]][cell[1]] = value


class Array(Learning):
    def new_table(self):
        return np.full((self.height, self.width), math.inf)

    def key(self, cell):
        return cell[::-1]

    def get(self, cell):
        return None if self.h[self.key(cell)] == math.inf else self.h[self.key(cell)]


class Flat(Learning):
    def new_table(self):
        return [None] * (self.width * self.height)

    def key(self, cell):
        return cell[0] * self.height + cell[1]

    def get(self, cell):
        return self.h[self.key(cell)]


class Square:
    def __init__(self, x, y):
        self.x, self.y, self.value = x, y, 9999


class Nodes(Learning):
    def new_table(self):
        return [[Square(x, y) for x in range(self.width)] for y in range(self.height)]

    def get(self, cell):
        value = self.h[cell[1]][cell[0]].value
        return None if value == 9999 else value

    def put(self, cell, value):
        self.h[cell[1]][cell[0]].value = value


class Visits(MazeAgent):
    def prepare(self, state, budget):
        self.visits = Counter()

    def search(self, state):
        self.visits[self.start] += 1
        report(self.visits)
        return min(self.around(self.start), key=lambda each: self.visits[each[1]])[0]


class Distances(MazeAgent):
    def prepare(self, state, budget):
        self.look(state)
        self.far = [[999] * self.width for _ in range(self.height)]
        self.far[self.goal[1]][self.goal[0]] = 0
        wave = deque([self.goal])
        while wave:
            x, y = wave.popleft()
            for _, (nx, ny) in self.around((x, y)):
                if self.far[ny][nx] == 999:
                    self.far[ny][nx] = self.far[y][x] + 1
                    wave.append((nx, ny))

    def search(self, state):
        lines = enumerate(self.far)
        report({(x, y): d for y, line in lines for x, d in enumerate(line) if d < 999})
        return min(self.around(self.start), key=lambda each: self.far[each[1][1]][each[1][0]])[0]
