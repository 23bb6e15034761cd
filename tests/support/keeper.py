"""An agent with something of every kind in its variables, for the tests of the Variables panel."""

SECRET = "hunter2-of-the-host"

SOURCE = f'''\
from collections import deque

from tickscope import Action, Agent

LIMIT = 7


class Keeper(Agent):
    def __init__(self):
        self.count = 0
        self.password = "{SECRET}"
        self.motto = "<img src=x onerror=alert(1)>"
        self.squares = [n * n for n in range(3000)]
        self.visits = {{}}
        self.history = []

    def act(self, state, budget):
        self.count += 10
        self.squares[70] = -self.count
        self.visits[state.tick + 1, 1] = self.count
        self.history.append(state.tick)
        self.ahead = state.copy()
        self.ahead.advance(Action.RIGHT)
        print("deciding at", state.tick)
        self.search(state)
        return Action.NIL

    def search(self, state):
        total = state.tick
        for turn in range(4):  # Tuned in "/home/teacher/runs".
            future, api_key = state.copy(), "{SECRET}"
            future.advance(Action.RIGHT)
            total += turn
        return min(total, LIMIT)


class Budgeted(Agent):
    def act(self, state, budget):
        rounds = 0
        for _ in budget:
            rounds += 1
        return Action.NIL


class Flood(Agent):
    def act(self, state, budget):
        start = (state.avatar.x // state.block_size, state.avatar.y // state.block_size)
        frontier, seen, taken = deque([start]), {{start}}, 0
        while frontier:
            column, row = frontier.popleft()
            taken += 1
            state.copy().follow([Action.RIGHT])
            state.copy().follow([Action.LEFT])
            for cell in (column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1):
                is_inside = 0 < cell[0] < state.width - 1 and 0 < cell[1] < state.height - 1
                if is_inside and cell not in seen:
                    seen.add(cell)
                    frontier.append(cell)
        return Action.NIL
'''


def write_keeper(folder):
    path = folder / "keeper.py"
    path.write_text(SOURCE, encoding="utf-8")
    return path


def line_of(text):
    return next(n for n, line in enumerate(SOURCE.splitlines(), start=1) if text in line)
