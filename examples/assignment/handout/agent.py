"""The starter: a breadth-first search. It finds the shortest route, but expands many nodes."""

from collections import deque
from collections.abc import Iterator

from tickscope import Action, Agent, Budget, Numbers, State, View


class Search(Agent):
    default_budget = "100calls,first=5000calls"

    def prepare(self, state: State, budget: Budget) -> None:
        self.route: list[Action] = []
        self.expanded = self.largest_open = 0

    def act(self, state: State, budget: Budget) -> Action:
        if state.tick == 0:
            self.route = self.search(state, budget)
        return self.route[state.tick] if state.tick < len(self.route) else Action.NIL

    def search(self, start: State, budget: Budget) -> list[Action]:
        frontier: deque[tuple[State, list[Action]]] = deque([(start, [])])
        reached = {start.key()}
        while frontier and budget.again():
            self.largest_open = max(self.largest_open, len(frontier))
            state, route = frontier.popleft()  # Your task: take the most promising node instead.
            if state.outcome == "win":
                return route
            self.expanded += 1
            for action in state.actions:
                child = state.copy()
                child.advance(action)
                if child.outcome != "loss" and child.key() not in reached:
                    reached.add(child.key())
                    frontier.append((child, [*route, action]))
        return []

    def explain(self) -> Iterator[View]:
        yield Numbers(
            {
                "route length": len(self.route),
                "nodes expanded": self.expanded,
                "largest open list": self.largest_open,
            }
        )
