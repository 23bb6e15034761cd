"""A sample submission: a depth-first search, which wins by longer routes."""

from tickscope import Action, Agent, Budget, State


class DepthFirst(Agent):
    def act(self, state: State, budget: Budget) -> Action:
        if state.tick == 0:
            self.route = search(state)
        return self.route[state.tick]


def search(start: State) -> list[Action]:
    frontier: list[tuple[State, list[Action]]] = [(start, [])]
    closed = set()
    while frontier:
        state, route = frontier.pop()
        if state.outcome == "win":
            return route
        if state.outcome == "loss" or state.avatar.cell in closed:
            continue
        closed.add(state.avatar.cell)
        for action in state.actions:
            child = state.copy()
            child.advance(action)
            frontier.append((child, [*route, action]))
    return []
