"""Solving a puzzle in which something keeps moving, such as boxes to push with a bat about."""

from tickscope.agents.budget import Budget
from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.agents.champion.milestones import Milestones
from tickscope.agents.champion.solver import Solver
from tickscope.agents.champion.work_size import WorkSize
from tickscope.engine import State

_LEAST_IDLE_TICKS = 200  # A game that is lost sooner, if left alone, leaves no time to think.
_THINKING = 0.3  # The part of the game's idle ticks that may go on thinking.
_PATIENCE = 100  # Ticks without reaching the next milestone.


class RestlessPuzzle:
    """The solver looks past what moves by itself, and the scout then leads from scene to scene.

    It steers the scout by `knowledge.milestones`. While the solver thinks, the only one is the scene
    that it started from, so the scout keeps the avatar safe and leaves the level as it is.
    """

    def __init__(self, knowledge: GameKnowledge, work_size: WorkSize, idle_ticks: int) -> None:
        self.knowledge = knowledge
        self.work_size = work_size
        self.solver: Solver | None = None
        self._thinking_left = _THINKING * idle_ticks if idle_ticks >= _LEAST_IDLE_TICKS else 0
        self._solution: Milestones | None = None  # While it is being replayed.
        self._reached = 0

    def begin(self, state: State) -> None:
        """Start the solver, unless it is at work or has failed."""
        knowledge = self.knowledge
        if knowledge.milestones is None and knowledge.moving and self._thinking_left > 0:
            self.solver = Solver(state, knowledge.heuristic(state), knowledge.moving)
            self.solver.horizon = knowledge.ticks_left
            self._follow(Milestones(state, knowledge.moving))

    def observe(self, state: State) -> bytes:
        """Just after a milestone, return the solution's next moves: a first guess for the scout."""
        milestones = self.knowledge.milestones
        if milestones is None:
            return b""
        reached, before = milestones.number_of(state), self._reached
        if reached > before or self.solver:
            self._reached = reached
            self.knowledge.note_progress()
        is_at_end = self.solver is None and reached == milestones.count - 1
        if reached < 0 or is_at_end or self.knowledge.stalled > _PATIENCE:
            self._stop()
        return milestones.actions_after(reached) if reached > before else b""

    def think(self, share: Budget) -> None:
        solver = self.solver
        assert solver is not None
        self._thinking_left -= 1
        while not solver.is_done and share.again(calls=1):
            solver.search(self.work_size.batch, self.work_size.calls_in(share))
        if solver.solved:
            self._replay_solution(solver, share)
        elif solver.is_done or self._thinking_left <= 0:
            self._thinking_left = 0
            self._stop()

    def _replay_solution(self, solver: Solver, share: Budget) -> None:
        if self._solution is None:
            self._solution = Milestones(solver.start, self.knowledge.moving, solver.plan)
        solution = self._solution
        while not solution.is_complete and share.again(calls=1):
            solution.replay(min(self.work_size.batch, share.calls_left))
        if solution.is_complete:
            self._stop()
            self._follow(solution)

    def _follow(self, milestones: Milestones) -> None:
        self.knowledge.milestones = milestones
        self._reached = 0

    def _stop(self) -> None:
        self.solver = self._solution = self.knowledge.milestones = None
