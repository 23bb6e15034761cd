"""A* searches that play from the very list that their goal's entry holds."""

import heapq
import itertools
import json
from collections import deque

from tickscope import Action, Agent

MOVES = {each.step: each for each in (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)}


def pop(plan):
    return plan.pop(0)


def reverse_and_pop(plan):
    plan.reverse()
    return plan.pop()


def reverse(plan):
    plan.reverse()
    return plan[-1]


def delete(plan):
    first = plan[0]
    del plan[:1]
    return first


class Cells(Agent):
    def act(self, state, budget):
        self.start, self.goal = state.avatar.cell, state.sprites(itype="goal")[0].cell
        self.walls = {each.cell for each in state.sprites(itype="wall")}
        self.plan = self.search(state)
        print(json.dumps({"path": self.moves(self.plan)}))
        return self.first_move()

    def moves(self, plan):
        return plan

    def first_move(self):
        return self.use(self.plan)

    def h(self, cell):
        return abs(cell[0] - self.goal[0]) + abs(cell[1] - self.goal[1])

    def around(self, cell):
        cells = {move: (cell[0] + x, cell[1] + y) for (x, y), move in MOVES.items()}
        return [(move, beside) for move, beside in cells.items() if beside not in self.walls]

    def search(self, state):
        heap, seen = [(self.h(self.start), self.start, [])], {self.start}
        while heap:
            _, cell, path = heapq.heappop(heap)
            if cell == self.goal:
                return path
            for move, to in self.around(cell):
                if to not in seen:
                    seen.add(to)
                    heapq.heappush(heap, (len(path) + 1 + self.h(to), to, [*path, move]))
        return None


class States(Cells):
    def search(self, state):
        tickets, seen = itertools.count(), {self.start}
        heap = [(self.h(self.start), next(tickets), state, [])]
        while heap:
            _, _, node, path = heapq.heappop(heap)
            if node.outcome == "win":
                return path
            for move in node.actions:
                child = node.copy()
                child.advance(move)
                if (to := child.avatar.cell) not in seen:
                    seen.add(to)
                    f = len(path) + 1 + self.h(to)
                    heapq.heappush(heap, (f, next(tickets), child, [*path, move]))
        return None


class Routes(Cells):
    """Its lists hold cells, and it drops the start's before it uses the next."""

    def moves(self, plan):
        return [MOVES[to[0] - at[0], to[1] - at[1]] for at, to in itertools.pairwise(plan)]

    def first_move(self):
        del self.plan[0]
        return self.moves([self.start, self.use(self.plan)])[0]

    def search(self, state):
        heap, seen = [(self.h(self.start), self.start, [self.start])], {self.start}
        while heap:
            _, cell, route = heapq.heappop(heap)
            if cell == self.goal:
                return route
            for _, to in self.around(cell):
                if to not in seen:
                    seen.add(to)
                    heapq.heappush(heap, (len(route) + self.h(to), to, [*route, to]))
        return None


class GoalLeftWaiting(Cells):
    def search(self, state):
        queue, seen = deque([(self.start, [])]), {self.start}
        while queue:
            cell, path = queue.popleft()
            for move, to in self.around(cell):
                if to not in seen:
                    seen.add(to)
                    queue.append((to, [*path, move]))
                    if to == self.goal:
                        return queue[-1][1]
        return None
