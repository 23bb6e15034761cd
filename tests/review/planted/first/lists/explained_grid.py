"""A* on a grid of its own, with a sorted list of dicts. It shows its open list by explain()."""

import math

from tickscope import Action, Agent, views

MOVES = [Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN]


class ExplainedGrid(Agent):
    def prepare(self, state, budget):
        self.open, self.closed, self.goal, self.route, self.taken = [], set(), None, [], 0

    def estimate(self, cell):
        return math.dist(cell, self.goal)

    def act(self, state, budget):
        self.prepare(state, budget)
        start = state.avatar.cell
        free = {(x, y) for x in range(state.width) for y in range(state.height)}
        free -= {s.cell for s in state.sprites() if s.type in ("wall", "water", "spikes")}
        wanted = ("key", "coin", "star", "fish", "gem", "crate")
        goals = [s.cell for s in state.sprites() if s.type in wanted and s.cell != start]
        if not goals:
            return Action.NIL
        self.goal = max(goals, key=sum)
        self.open = [{"cell": start, "g": 0, "h": self.estimate(start), "path": []}]
        while self.open and self.taken < 500:
            self.open.sort(key=lambda entry: entry["g"] + entry["h"])
            entry = self.open.pop(0)
            self.taken += 1
            if entry["cell"] in self.closed:
                continue
            self.closed.add(entry["cell"])
            for move in MOVES:
                cell = (entry["cell"][0] + move.step[0], entry["cell"][1] + move.step[1])
                path = [*entry["path"], move]
                if cell == self.goal:
                    self.route = path
                    return path[0]
                if cell in free and cell not in self.closed:
                    g = entry["g"] + 1
                    self.open.append({"cell": cell, "g": g, "h": self.estimate(cell), "path": path})
        return Action.NIL

    def explain(self):
        entries = [views.OpenEntry(e["path"], e["g"], e["h"], e["cell"]) for e in self.open]
        entries.sort(key=lambda entry: entry.g + entry.h)
        yield views.OpenList(entries, self.closed, self.goal, self.route)
