"""Ordinary agents with no `explain()`, for watching.py to measure."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from tickscope import Action, Agent, Budget, Outcome, State

Cell = tuple[int, int]


def worth(state: State) -> float:
    return state.score + {Outcome.WIN: 100, Outcome.LOSS: -100, None: 0}[state.outcome]


@dataclass
class Node:
    parent: "Node | None" = None
    children: dict[Action, "Node"] = field(default_factory=dict)
    visits: int = 0
    total: float = 0

    def bound(self) -> float:
        assert self.parent is not None
        return self.total / self.visits + math.sqrt(2 * math.log(self.parent.visits) / self.visits)


class PlainMcts(Agent):
    def act(self, state: State, budget: Budget) -> Action:
        root = Node()
        for _ in budget:
            future = state.copy()
            leaf = self.descend(root, future)
            for _ in range(8):
                future.advance(self.rng.choice(state.actions))
            self.back_up(leaf, worth(future))
        return max(root.children, key=lambda action: root.children[action].visits)

    def descend(self, node: Node, future: State) -> Node:
        while future.outcome is None:
            untried = [action for action in future.actions if action not in node.children]
            if untried:
                future.advance(untried[0])
                return node.children.setdefault(untried[0], Node(node))
            action, node = max(node.children.items(), key=lambda pair: pair[1].bound())
            future.advance(action)
        return node

    def back_up(self, node: Node | None, value: float) -> None:
        while node:
            node.visits += 1
            node.total += value
            node = node.parent


class GridAStar(Agent):
    """It heads for the far corner of a grid of its own, and never calls the forward model."""

    scale = 1  # Its own cells along each side of one of the level's.

    def act(self, state: State, budget: Budget) -> Action:
        walls = {sprite.cell for sprite in state.sprites() if sprite.type == "wall"}
        scale, (column, row) = self.scale, state.avatar.cell
        start = (column * scale, row * scale)
        goal = ((state.width - 2) * scale, (state.height - 2) * scale)
        frontier, cost, first = [(0, start)], {start: 0}, {start: Action.NIL}
        while frontier:
            _, cell = heapq.heappop(frontier)
            if cell == goal:
                break
            for action, near in self.neighbours(cell, state):
                is_free = (near[0] // scale, near[1] // scale) not in walls
                if is_free and cost[cell] + 1 < cost.get(near, math.inf):
                    cost[near] = cost[cell] + 1
                    first[near] = action if cell == start else first[cell]
                    estimate = abs(near[0] - goal[0]) + abs(near[1] - goal[1])
                    heapq.heappush(frontier, (cost[near] + estimate, near))
        return first.get(goal, Action.NIL)

    def neighbours(self, cell: Cell, state: State) -> Iterator[tuple[Action, Cell]]:
        for action in (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT):
            column, row = cell[0] + action.step[0], cell[1] + action.step[1]
            if 0 <= column < state.width * self.scale and 0 <= row < state.height * self.scale:
                yield action, (column, row)


class FineGridAStar(GridAStar):
    scale = 4


class PlainEa(Agent):
    def act(self, state: State, budget: Budget) -> Action:
        plans = [self.rng.choices(state.actions, k=10) for _ in range(10)]
        population = [(self.evaluate(plan, state), plan) for plan in plans]
        for _ in budget:
            population.sort(reverse=True)
            plans = [self.mutate(plan, state) for _, plan in population[:5]]
            population[5:] = [(self.evaluate(plan, state), plan) for plan in plans]
        return max(population)[1][0]

    def mutate(self, plan: list[Action], state: State) -> list[Action]:
        return [
            self.rng.choice(state.actions) if self.rng.random() < 0.2 else gene for gene in plan
        ]

    def evaluate(self, plan: list[Action], state: State) -> float:
        future = state.copy()
        for action in plan:
            future.advance(action)
        return worth(future)
