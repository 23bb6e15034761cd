"""Making a recorded decision again, to show all of it or one moment inside it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from tickscope.agents import Limit
from tickscope.agents.budget import Watcher
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.looking import Corrections, Looking
from tickscope.arena.evidence.models import Evidence, OwnSteps, ShownIteration, decompress
from tickscope.arena.evidence.summary import BRIEF, Depth, Summary, conclude
from tickscope.arena.evidence.watchers import (
    Moment,
    MomentReached,
    MomentWatcher,
    ProgressWatcher,
    show_simulation,
)
from tickscope.arena.probing.probe import Attention, Probe, Site, Stops
from tickscope.arena.specs import AgentSpec
from tickscope.engine import State


@dataclass(frozen=True)
class Survey:
    """What a whole decision has shown of the agent's own search, which its moments go by."""

    choices: Mapping[str, str] = field(default_factory=dict)  # By their role's key.
    step_site: Site | None = None


@dataclass(frozen=True)
class Inspection:
    evidence: Evidence
    repeated: bool  # Whether the agent decided as recorded. A moment cannot tell, and says True.
    decision: Decision | None = None  # As made again, if it was made whole, as is the next.
    survey: Survey | None = None


@dataclass(frozen=True)
class Inspector:
    """It can make its decision once, since that changes the agent."""

    spec: AgentSpec
    driver: Driver
    state: State
    budget: Limit
    recorded: Decision
    depth: Depth
    corrections: Corrections
    attention: Attention

    def whole(self) -> Inspection:
        driver, recorded = self.driver, self.recorded
        watcher = ProgressWatcher(driver, recorded.iterations)
        probe = driver.new_probe(self.attention)
        decision = self._replay(watcher, probe)
        summary = conclude(decision, driver, self.state, self.depth)
        summary.evidence.progress = watcher.finish(decision.iterations)
        repeated = decision.repeats(recorded) and self._has_same_signature(decision, summary)
        summary.add_found(Looking(self.spec, probe, self.corrections), decision.action)
        survey = _survey(summary, probe, decision)
        return Inspection(summary.evidence, repeated, decision, survey)

    def at(self, moment: Moment, survey: Survey) -> Inspection:
        if survey.step_site:
            evidence = self._own_step(moment.step, survey.step_site, survey)
        elif self.recorded.iterations:
            evidence = self._iteration(moment, survey)
        else:
            evidence = self._simulation(moment.step)
        return Inspection(evidence, repeated=True)

    def _replay(self, watcher: Watcher | None, probe: Probe | None) -> Decision:
        return self.driver.decide(
            self.state,
            self.budget,
            preparing=self.recorded.action is None,
            counts=self.recorded.counts,
            record=True,
            watcher=watcher,
            probe=probe,
        )

    def _has_same_signature(self, decision: Decision, summary: Summary) -> bool:
        """The same choice and figures can come of another search."""
        kept = decompress(self.recorded.evidence)
        if kept is None:
            return True
        if self.depth != BRIEF:
            summary = conclude(decision, self.driver, self.state, BRIEF)
        return summary.evidence.signature == kept.signature

    def _look(self, probe: Probe, survey: Survey) -> Evidence:
        summary = Summary(self.driver, self.state, self.depth)
        summary.add_found(Looking(self.spec, probe, self.corrections, survey.choices))
        return summary.evidence

    def _iteration(self, moment: Moment, survey: Survey) -> Evidence:
        probe = self.driver.new_probe(self.attention if survey.choices else "none")
        watcher = MomentWatcher(moment, self.driver, self.state, lambda: self._look(probe, survey))
        with suppress(MomentReached):
            self._replay(watcher, probe)
        return watcher.finish()

    def _own_step(self, step: int, site: Site, survey: Survey) -> Evidence:
        """The last step of a search may end only with the decision."""
        context, seen = self.driver.context, []
        steps_before = 0

        def on_reach(reached: int) -> None:
            nonlocal steps_before
            if reached < step:
                steps_before = context.step_count
                return
            seen.append(self._look(probe, survey))
            raise MomentReached

        probe = self.driver.new_probe("thorough", Stops(site, {max(0, step - 1), step}, on_reach))
        with suppress(MomentReached):
            self._replay(None, probe)
        evidence = seen[0] if seen else self._look(probe, survey)
        evidence.iteration = ShownIteration("", [])
        if step and context.step_count > steps_before:
            evidence.simulation = show_simulation(self.driver, context.step_count, self.state)
        return evidence

    def _simulation(self, step: int) -> Evidence:
        """An agent with no known steps cannot be stopped, so this shows what it had simulated."""
        self._replay(None, None)
        ends = [0, *self.driver.context.simulation_ends()]
        step_count = ends[min(step, len(ends) - 1)]
        evidence = Summary(self.driver, self.state, self.depth, step_count).evidence
        evidence.iteration = ShownIteration("", [])
        evidence.simulation = show_simulation(self.driver, step_count, self.state)
        return evidence


def _survey(summary: Summary, probe: Probe, decision: Decision) -> Survey:
    """This also tells the evidence what it is stepped through by."""
    choices = {role.key: role.chosen for found in summary.found for role in found.roles}
    for found in summary.found:
        if site := found.step_site:
            count = probe.read().sites[site].steps
            if (
                site.kind == "loop"
                and decision.iterations
                and abs(count - decision.iterations) <= 1
            ):
                summary.evidence.iteration_name = found.step_name
                break  # It is the budget's own loop, which may have phases too.
            summary.evidence.own_steps = OwnSteps(count, found.step_name)
            return Survey(choices, site)
    return Survey(choices)
