"""The half of a review that asks what is wrong with the search."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from tickscope.arena.driver import Decision
from tickscope.arena.evidence.looking import Corrections
from tickscope.arena.failures import AgentError
from tickscope.arena.history import History
from tickscope.arena.host import AgentHost, DecisionRequest
from tickscope.arena.moves import Controller
from tickscope.arena.review.examination import Examination, findings_from
from tickscope.arena.review.horizons import Horizon
from tickscope.arena.review.models import Finding
from tickscope.arena.review.sampling import ticks_to_examine
from tickscope.arena.specs import AgentSpec


@dataclass(frozen=True)
class ReviewedAgent:
    """A recorded agent as it is now."""

    spec: AgentSpec
    corrections: Corrections
    has_changed: bool


class Diagnosis:
    def __init__(self, history: History, agents: Mapping[Controller, ReviewedAgent]) -> None:
        self._history = history
        self._agents = agents
        self._examinations: dict[Controller, list[Examination]] = {each: [] for each in agents}
        self._remarks: dict[str, None] = {}  # An ordered set.

    def work(self, host: AgentHost) -> Iterator[float]:
        """Examine one decision after another, and yield the share that is done."""
        planned = [(each, *decision) for each in self._agents for decision in self._sample(each)]
        failed: set[Controller] = set()
        for done, (controller, tick, decision) in enumerate(planned, start=1):
            if controller in failed:
                continue
            try:
                self._take(
                    controller, host.examine(self.request(controller, tick, decision), decision)
                )
            except AgentError as error:
                failed.add(controller)
                self._remark(f"{controller.title} failed at tick {tick}. {error.failure.message}")
            yield done / len(planned)

    def has_agent(self, controller: Controller) -> bool:
        return controller in self._agents

    def request(self, controller: Controller, tick: int, decision: Decision) -> DecisionRequest:
        agent, history = self._agents[controller], self._history
        if decision.action is None:
            controller = replace(controller, preparation=None)
        request = DecisionRequest.of(history, history.branch, tick, controller, agent.spec)
        return replace(request, corrections=agent.corrections)

    @property
    def findings(self) -> list[Finding]:
        findings = [
            msgspec.structs.replace(finding, agent=controller.title)
            for controller, examinations in self._examinations.items()
            for finding in findings_from(examinations)
        ]
        return sorted(findings, key=lambda finding: -finding.sureness)

    @property
    def horizons(self) -> dict[int, Horizon | None]:
        """Of each move that has been examined, by tick."""
        examinations = (each for of_one in self._examinations.values() for each in of_one)
        return {each.tick: each.horizon for each in examinations if not each.preparing}

    @property
    def examined(self) -> int:
        return len(self.horizons)

    @property
    def remarks(self) -> list[str]:
        return list(self._remarks)

    def _sample(self, controller: Controller) -> Iterator[tuple[int, Decision]]:
        if controller.preparation is None:
            return
        yield controller.since, controller.preparation
        decisions = {
            tick: move.decision
            for tick, move in enumerate(self._history.branch.moves_of(controller.seat))
            if move.controller is controller and move.decision
        }
        for tick in ticks_to_examine(decisions):
            yield tick, decisions[tick]

    def _take(self, controller: Controller, examination: Examination) -> None:
        title = controller.title
        if not examination.repeated and self._agents[controller].has_changed:
            self._remark(
                f"{title} has changed since. Where it now decides otherwise, it is left out."
            )
            return
        if not examination.repeated:
            self._remark(
                f"Asked again, {title} decides differently. Does it read the clock? "
                "The findings are of its new decisions."
            )
        for remark in examination.remarks:
            self._remark(remark)
        self._examinations[controller].append(examination)

    def _remark(self, text: str) -> None:
        self._remarks[text] = None
