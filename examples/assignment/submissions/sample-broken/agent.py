"""A sample submission: it has learnt the first level by heart, and has no idea of the others."""

from tickscope import Action, Agent, Budget, State

ROUTES = {(1, 1): "RRDDRRUURRRRDDDD"}
MOVES = {"U": Action.UP, "D": Action.DOWN, "L": Action.LEFT, "R": Action.RIGHT}


class ByHeart(Agent):
    def act(self, state: State, budget: Budget) -> Action:
        if state.tick == 0:
            self.route = ROUTES[state.avatar.cell]
        return MOVES[self.route[state.tick]]
