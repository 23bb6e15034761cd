"""The two longer questions: was this choice luck, and could that death have been avoided?"""

from dataclasses import asdict

from tickscope.app.roster import Roster, missing_agent
from tickscope.app.runs.run import Run
from tickscope.app.runs.view import Inquiry
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.driver import Decision
from tickscope.arena.failures import Failure
from tickscope.arena.rescue import Rescue
from tickscope.arena.workers.jobs import Decide, FindRescue, Position, Question

LUCK_TRIALS = 100


class Inquiring:
    def __init__(self, run: Run, roster: Roster, worker: WorkerClient) -> None:
        self.run = run
        self.roster = roster
        self.worker = worker

    async def pursue(self, inquiry: Inquiry) -> None:
        """Do the next job that it takes."""
        run = self.run
        job = self._luck_trial(inquiry) if inquiry.kind == "luck" else self._rescue(inquiry)
        answer: object = job
        if not isinstance(job, Failure):
            answer = await self.worker.ask(
                job, lambda: run.view.inquiry is inquiry and inquiry.is_open
            )

        if isinstance(answer, Decision):
            inquiry.findings["chosen"].append(answer.action)
            inquiry.is_open = len(inquiry.findings["chosen"]) < LUCK_TRIALS
        elif isinstance(answer, Rescue):
            inquiry.findings, inquiry.is_open = asdict(answer), False
            if answer.tick is not None and run.branch is inquiry.branch:
                run.go_to(answer.tick)
        elif isinstance(answer, Failure):
            inquiry.findings["problem"], inquiry.is_open = answer.message, False
        run.changed()

    def _luck_trial(self, inquiry: Inquiry) -> Decide | Failure:
        controller = inquiry.branch.controller_at(inquiry.tick)
        if controller is None or controller.preparation is None:
            return Failure("No agent has made a decision at this tick.")
        info = self.roster.version_of(controller)
        if info is None:
            return Failure(missing_agent(controller))
        question = Question.of(
            self.run.recording, inquiry.branch, inquiry.tick, controller, info.spec, preparing=False
        )
        return Decide(question, 0, luck=len(inquiry.findings.setdefault("chosen", [])) + 1)

    def _rescue(self, inquiry: Inquiry) -> FindRescue:
        return FindRescue(
            Position.of(self.run.recording, inquiry.branch, len(inquiry.branch.moves))
        )
