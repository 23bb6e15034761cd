"""When to stand still and let the solver think, and for how long."""

from tickscope.agents.budget import Budget
from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.agents.champion.plan import ActionPlan
from tickscope.agents.champion.solver import Solver
from tickscope.agents.champion.survey import Survey, position_key, sprite_counts
from tickscope.agents.champion.work_size import WorkSize
from tickscope.agents.opponent import with_opponent
from tickscope.engine import Action, State

_SURVEY_EVERY = 16  # Ticks, while the world moves.
_THINKING = 0.5  # The part of the quiet time that may go on standing still.
_STALL = 40  # Ticks without progress; see `_has_recovered`.


class SolverControl:
    """Starts and stops the solver. `solver` is set while the avatar should stand still for it."""

    def __init__(self, state: State, knowledge: GameKnowledge, work_size: WorkSize) -> None:
        self.work_size = work_size
        self.knowledge = knowledge
        # What an opponent takes or pushes has not vanished or moved by itself.
        self.survey = Survey(with_opponent(state, Action.NIL))
        self.solver: Solver | None = None
        self._surveyed_at = state.tick
        self._tried_from: int | None = None
        self._failed_with: list[int] | None = None

    def first_look(self, budget: Budget) -> None:
        """Let the whole game go by, to learn which types move and which vanish by themselves."""
        while not self.survey.is_over and budget.again(calls=1):
            self.survey.run(min(self.work_size.batch, budget.calls_left))
        self.knowledge.learn(self.survey)

    def is_at_rest(self, state: State) -> bool:
        return self.survey.rest.tick <= state.tick + 1

    def is_worth_waiting(self, state: State, budget: Budget) -> bool:
        """Survey the world again if need be, and start a solver if it is still."""
        if self.solver is None and not self._has_recovered():
            return False
        if not self._is_as_surveyed(state):
            self.solver = None
            if not self.survey.is_still and state.tick < self._surveyed_at + _SURVEY_EVERY:
                return False
            self.survey, self._surveyed_at = Survey(state), state.tick
        share = budget.share("survey", 0.3)
        while not self.survey.is_complete and share.again(calls=1):
            self.survey.run(min(self.work_size.batch, share.calls_left))
        self.knowledge.learn(self.survey)
        rest = self.survey.rest
        if self.solver is None and self.survey.is_still and position_key(rest) != self._tried_from:
            self.solver = Solver(rest, self.knowledge.heuristic(rest))
        return self.solver is not None

    def think(self, state: State, share: Budget, budget: Budget) -> ActionPlan:
        """Let the solver go on for a share. The plan is empty until it has won, or has to stop.

        The test for luck comes out of the rest of the tick's `budget`.
        """
        solver, survey = self.solver, self.survey
        assert solver is not None
        waited = state.tick - survey.rest.tick
        if survey.is_over:
            solver.horizon = survey.idle.tick - max(state.tick, survey.rest.tick)
        while not solver.is_done and share.again(calls=1):
            solver.search(self.work_size.batch, self.work_size.calls_in(share))
        is_late = survey.is_complete and waited > _THINKING * survey.still_for
        # A long search that relies on luck only finds a future that will not come.
        is_lucky = solver.relies_on_luck(self.work_size.calls_in(budget))
        if not (solver.is_done or is_late or is_lucky):
            return ActionPlan()
        self.solver = None
        self._tried_from = position_key(survey.rest)
        is_solution = solver.solved and not is_lucky
        self._failed_with = None if is_solution else sprite_counts(survey.rest)
        return ActionPlan(bytes(max(0, -waited)) + solver.plan, solver.solved, is_solution)

    def _is_as_surveyed(self, state: State) -> bool:
        survey = self.survey
        if survey.is_still is False:
            return state.tick == self._surveyed_at
        if state.tick < survey.rest.tick:
            return state.tick == self._surveyed_at or not state.last_action
        return position_key(state) == position_key(survey.rest)

    def _has_recovered(self) -> bool:
        """A solver that failed is tried again once the scout has changed something, and then stalled."""
        if self._failed_with is None:
            return True
        return self.knowledge.counts != self._failed_with and self.knowledge.stalled >= _STALL
