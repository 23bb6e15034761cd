"""Having recorded decisions made again, since a recording keeps their figures and not their trees."""

from dataclasses import replace

from tickscope.app.roster import Roster
from tickscope.app.runs.reloading import is_outdated
from tickscope.app.runs.run import Run
from tickscope.arena.evidence.summary import Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.history import Controller
from tickscope.arena.workers.jobs import CatchingUp, Inspect, Inspection, Question
from tickscope.arena.workers.worker import Worker

_ONLY_RECORDED = "Only the recorded figures are shown."


class NoEvidenceError(Exception):
    """A decision cannot be made again. The message says why, to the page's reader."""


class Asker:
    """Only the roster's agents are ever run, and in a worker of their own."""

    def __init__(self, roster: Roster, worker: Worker) -> None:
        self._roster = roster
        self._worker = worker
        self._failed: set[Controller] = set()  # One that hangs is not waited for at every tick.

    def evidence(self, run: Run, depth: Depth, moment: Moment | None = None) -> bytes:
        """For the decision at the run's cursor."""
        controller, decision = run.controller, run.decision
        assert controller is not None
        assert decision is not None
        info = self._roster.version_of(controller)
        if info is None or controller.preparation is None:
            raise NoEvidenceError(f"The agent {controller.agent} was not at hand. {_ONLY_RECORDED}")

        question = Question.of(
            run.recording,
            run.branch,
            run.tick,
            controller,
            info.spec,
            preparing=run.view.cursor.preparing,
        )
        job = Inspect(question, replace(decision, evidence=b""), moment, depth=depth)
        answer = Failure("") if controller in self._failed else self._answer(job)
        if not isinstance(answer, Inspection):
            self._failed.add(controller)
            raise NoEvidenceError(
                f"Asked again, the agent {controller.agent} failed. {_ONLY_RECORDED}"
            )
        if not answer.repeated:
            cause = "has changed and " if is_outdated(controller, self._roster) else ""
            raise NoEvidenceError(
                f"The agent {controller.agent} {cause}decides differently. {_ONLY_RECORDED}"
            )
        return answer.evidence

    def _answer(self, job: Inspect) -> object:
        answer = self._worker.ask(job)
        while isinstance(answer, CatchingUp):
            answer = self._worker.ask(job)
        return answer
