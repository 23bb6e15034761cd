"""Having the decision in view made again, to show more of it than its stored summary."""

from dataclasses import replace

from tickscope.app.roster import Roster, missing_agent
from tickscope.app.runs.reloading import is_outdated
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import Detail
from tickscope.app.runs.view import Cursor
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.driver import Decision
from tickscope.arena.failures import Failure
from tickscope.arena.history import Controller
from tickscope.arena.workers.jobs import Inspect, Inspection, Question

_SETTLE_SECONDS = 0.15  # Scrubbing past a tick should not have it decided again.
_DIFFERS = (
    "Asked again, the agent decides differently, so only what was recorded can be shown. "
    "Does it read the clock, or keep something outside itself?"
)
_CHANGED = "This version of the agent decides differently, so only what was recorded can be shown."


class Inspecting:
    def __init__(self, run: Run, roster: Roster, worker: WorkerClient) -> None:
        self.run = run
        self.roster = roster
        self.worker = worker

    def is_needed(self) -> bool:
        decision, runtime = self.run.decision, self.run.runtime
        whole, detail = runtime.whole_of(decision), runtime.detail
        if decision is None or (whole and not whole.evidence):
            return False
        return not (
            detail and detail.decision is decision and detail.cursor == self.run.view.cursor
        )

    async def inspect(self) -> None:
        run, runtime = self.run, self.run.runtime
        cursor, decision, controller = run.view.cursor, run.decision, run.controller
        if decision is None or controller is None:
            return
        whole = runtime.whole_of(decision)
        if whole and whole.cursor == cursor:
            runtime.detail = whole
            run.changed()
            return
        # The whole comes first, since only that shows whether the decision repeats.
        if whole is None:
            is_idle_glance = cursor.moment is None and decision.evidence and not runtime.progress
            if is_idle_glance and await runtime.is_woken_within(_SETTLE_SECONDS):
                return
            cursor = replace(cursor, moment=None)

        info = self.roster.version_of(controller)
        answer: object = Failure(missing_agent(controller))
        if info and controller.preparation:
            question = Question.of(
                run.recording,
                run.branch,
                run.tick,
                controller,
                info.spec,
                preparing=cursor.preparing,
            )
            job = Inspect(question, replace(decision, evidence=b""), cursor.moment, cursor.focus)
            answer = await self.worker.ask(
                job, lambda: run.decision is decision and not run.is_moving
            )
        if not isinstance(answer, Inspection | Failure):
            return
        runtime.detail = self._detail(answer, controller, decision, cursor)
        if cursor.moment is None:
            runtime.whole = runtime.detail
        run.changed()

    def _detail(
        self,
        answer: Inspection | Failure,
        controller: Controller,
        decision: Decision,
        cursor: Cursor,
    ) -> Detail:
        if isinstance(answer, Failure):
            remark = f"Only what was recorded can be shown. {answer.message}"
            return Detail(decision, cursor, remark=remark)
        if not answer.repeated:
            is_old = is_outdated(controller, self.roster)
            remark = _CHANGED if is_old else _DIFFERS
            return Detail(decision, cursor, remark=remark, is_outdated=is_old)
        if answer.decision and not decision.values:
            decision.take_figures(answer.decision)
        return Detail(decision, cursor, answer.evidence)
