"""The starter: a breadth-first search. It finds the shortest route, but expands many nodes."""

from collections import deque

from tickscope import Action, Agent, Budget, State


class Search(Agent):
    default_budget = "100calls,first=5000calls"

    def act(self, state: State, budget: Budget) -> Action:
        if state.tick == 0:
            self.route = self.search(state, budget)
        return self.route[state.tick] if state.tick < len(self.route) else Action.NIL

    def search(self, start: State, budget: Budget) -> list[Action]:
        frontier: deque[tuple[State, list[Action]]] = deque([(start, [])])
        reached = {start.key()}
        while frontier and budget.again():
            state, route = frontier.popleft()  # Your task: take the most promising node instead.
            if state.outcome == "win":
                return route
            for action in state.actions:
                child = state.copy()
                child.advance(action)
                if child.outcome != "loss" and child.key() not in reached:
                    reached.add(child.key())
                    frontier.append((child, [*route, action]))
        return []
