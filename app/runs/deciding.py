"""Getting new decisions: of the controllers on the branches in view, and of the adviser."""

from collections.abc import Callable
from dataclasses import replace

from tickscope.app.roster import Roster, missing_agent
from tickscope.app.runs.reloading import is_outdated, renewed
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import AgentFailure
from tickscope.app.runs.view import Adviser
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.driver import Decision, serial_numbers
from tickscope.arena.failures import Failure
from tickscope.arena.history import Branch, Controller, Move
from tickscope.arena.workers.jobs import Decide, Question
from tickscope.engine import LimitError


class Deciding:
    def __init__(self, run: Run, roster: Roster, worker: WorkerClient) -> None:
        self.run = run
        self.roster = roster
        self.worker = worker

    async def work_towards(self, tick: int) -> bool:
        """Do one job for the decisions that a tick lacks. False if it lacks none."""
        run = self.run
        for branch in run.branches_in_view:
            if run.awaits_decision(branch, tick):
                await self._decide(branch)
                return True
        adviser = run.view.adviser
        if (
            adviser
            and not adviser.failure
            and not run.runtime.over_quota
            and tick < len(run.branch.moves)
            and not run.advice_at(tick)
        ):
            await self._consult(adviser, tick)
            return True
        return False

    async def _decide(self, branch: Branch) -> None:
        run, tick = self.run, len(branch.moves)
        assert branch.controller is not None
        if is_outdated(branch.controller, self.roster):
            branch.controller = renewed(branch.controller, self.roster)
        controller, before = branch.controller, branch.moves[-1:]

        def is_wanted() -> bool:
            return (
                branch in run.branches_in_view
                and branch.controller is controller
                and branch.moves[-1:] == before
            )

        answer = await self._ask_controller(controller, branch, tick, is_wanted)
        if isinstance(answer, Decision) and answer.action is not None:
            try:
                run.recording.state_at(tick, branch).advance(answer.action)
                branch.moves.append(Move(answer.action, controller, answer))
            except LimitError as error:
                answer = Failure(str(error))
        if isinstance(answer, Failure):
            run.runtime.failures[branch] = AgentFailure(answer, controller, tick)

    async def _ask_controller(
        self, controller: Controller, branch: Branch, tick: int, is_wanted: Callable[[], bool]
    ) -> object:
        """Ask for its preparation if it has made none, and otherwise for its decision."""
        info = self.roster.version_of(controller)
        if info is None:
            return Failure(missing_agent(controller))
        preparing = controller.preparation is None
        at = controller.since if preparing else tick
        question = Question.of(
            self.run.recording, branch, at, controller, info.spec, preparing=preparing
        )
        answer = await self.worker.ask(Decide(question, next(serial_numbers)), is_wanted)
        if preparing and isinstance(answer, Decision):
            controller.preparation = answer
        return answer

    async def _consult(self, adviser: Adviser, tick: int) -> None:
        """It keeps its memory while the ticks come in order, and otherwise starts afresh."""
        run, moves = self.run, self.run.branch.moves[: tick + 1]
        shadow = adviser.shadow
        in_step = len(shadow.moves) == tick and all(
            ours.action is theirs.action for ours, theirs in zip(shadow.moves, moves, strict=False)
        )
        if not in_step or is_outdated(adviser.controller, self.roster):
            controller = renewed(replace(adviser.controller, since=tick), self.roster)
            run.view.adviser = adviser = Adviser.joining(run.branch, controller)
            shadow = adviser.shadow

        answer = await self._ask_controller(
            adviser.controller, shadow, tick, lambda: run.view.adviser is adviser
        )
        if isinstance(answer, Failure):
            adviser.failure = answer
        elif isinstance(answer, Decision) and answer.action is not None:
            shadow.moves.append(Move(moves[tick].action, adviser.controller, answer))
