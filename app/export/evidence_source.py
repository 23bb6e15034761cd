"""Having recorded decisions made again, since a recording keeps their figures and not their trees."""

from collections.abc import Mapping

from tickscope.app.roster import Roster
from tickscope.app.runs.requests import request_in_view
from tickscope.app.runs.run import Run
from tickscope.arena.evidence.looking import is_worth_another_look
from tickscope.arena.evidence.models import Evidence, decompress
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import AgentError
from tickscope.arena.host import AgentHost
from tickscope.arena.moves import Controller

_ONLY_RECORDED = "Only the recorded figures are shown."


class NoEvidenceError(Exception):
    """A decision cannot be made again. The message says why, to the page's reader."""


class EvidenceSource:
    """Only the roster's agents are ever run."""

    def __init__(
        self, roster: Roster, host: AgentHost, own_hosts: Mapping[int, AgentHost] | None = None
    ) -> None:
        """`own_hosts` stand in for `host`, by seat. Only their agents' source is shown."""
        self._own_hosts = own_hosts or {}
        self._roster = roster
        self._host = host
        self._failed: set[Controller] = set()  # One that hangs is not waited for at every tick.

    def has_kept_enough(self, run: Run) -> bool:
        """Of the decision at the run's cursor."""
        assert run.controller is not None
        assert run.decision is not None
        info, kept = self._roster.agent_of(run.controller), run.decision.evidence
        if not (kept and info and info.spec.file):
            return bool(kept)
        evidence = decompress(kept)
        return not (evidence and is_worth_another_look(evidence, run.runtime.corrections.of(info)))

    def read_pins(self, run: Run) -> None:
        """In the decision at the run's cursor, if the server has not got to that yet."""
        controller, decision = run.controller, run.decision
        if not (controller and decision and run.may_read(controller)) or controller in self._failed:
            return
        if decision.action is None or all(name in decision.variables for name in run.document.pins):
            return
        try:
            twin = self._host_of(controller).measure(request_in_view(run, self._roster), decision)
        except AgentError:
            self._failed.add(controller)
            return
        if twin:
            decision.variables = twin.variables | decision.variables

    def evidence(self, run: Run, depth: Depth, moment: Moment | None = None) -> Evidence:
        """For the decision at the run's cursor."""
        controller, decision = run.controller, run.decision
        assert controller is not None
        assert decision is not None
        agent = f"agent {controller.agent}"
        if self._roster.agent_of(controller) is None or controller.preparation is None:
            raise NoEvidenceError(f"The {agent} was not at hand. {_ONLY_RECORDED}")
        failed = NoEvidenceError(f"Asked again, the {agent} failed. {_ONLY_RECORDED}")
        if controller in self._failed:
            raise failed
        try:
            inspection = self._host_of(controller).inspect(
                request_in_view(run, self._roster), decision, depth, moment
            )
        except AgentError:
            self._failed.add(controller)
            raise failed from None
        if not inspection.repeated:
            cause = "has changed and " if self._roster.has_changed(controller) else ""
            raise NoEvidenceError(f"The {agent} {cause}decides differently. {_ONLY_RECORDED}")
        if inspection.decision:
            decision.complete_from(inspection.decision)
        if controller.seat not in self._own_hosts:
            inspection.evidence.source = None
        return inspection.evidence

    def _host_of(self, controller: Controller) -> AgentHost:
        return self._own_hosts.get(controller.seat, self._host)
