"""Making a recorded decision again, to show all of it or one moment inside it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tickscope.agents import Limit
from tickscope.agents.budget import Watcher
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.looking import Corrections, Looking
from tickscope.arena.evidence.models import (
    Evidence,
    OwnSteps,
    ProgressSample,
    ShownIteration,
    ShownTree,
    decompress,
)
from tickscope.arena.evidence.source import show_source
from tickscope.arena.evidence.summary import BRIEF, Depth, Summary, conclude
from tickscope.arena.evidence.watchers import (
    PROGRESS_SAMPLES,
    Moment,
    MomentReached,
    MomentWatcher,
    ProgressWatcher,
    show_simulation,
    unheard,
)
from tickscope.arena.finders.found import Waited
from tickscope.arena.finders.open_lists.frontiers import waiting_at
from tickscope.arena.probing.probe import Attention, Probe, Reading, Site, Stops
from tickscope.arena.probing.python_tracer import untraced
from tickscope.arena.probing.values import Value
from tickscope.arena.specs import AgentSpec
from tickscope.engine import State


@dataclass(frozen=True)
class Survey:
    """What a whole decision has shown of the agent's own search, which its moments go by."""

    choices: Mapping[str, str] = field(default_factory=dict)  # By their role's key.
    step_site: Site | None = None
    # With no steps of its own: a site that comes round after each simulation, and when those end.
    simulation_site: Site | None = None
    simulation_ends: tuple[int, ...] = ()


_Glance = Callable[[Probe], None]
_Look = Callable[[Probe], Evidence]


@dataclass(frozen=True)
class Inspection:
    evidence: Evidence
    repeated: bool  # Whether the agent decided as recorded. A moment cannot tell, and says True.
    decision: Decision | None = None  # As made again, if it was made whole, as is the next.
    survey: Survey | None = None
    # Of a search that the agent has since changed for the next tick, as by moving its root on.
    last_step: Moment | None = None

    def take_search_from(self, moment: Evidence) -> None:
        evidence = self.evidence
        if moment.found and not _is_only_earlier(moment, evidence):
            evidence.views, evidence.marks, evidence.found = (
                moment.views,
                moment.marks,
                moment.found,
            )
            evidence.futures |= moment.futures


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
        if not (survey.step_site or decision.iterations) and self.attention == "thorough":
            survey = _with_simulations(survey, probe.read(), driver.context.simulation_ends())
        probe.release()
        steps = (
            summary.evidence.own_steps.count if summary.evidence.own_steps else decision.iterations
        )
        has_moved_on = any(found.has_moved_on for found in summary.found)
        last_step = Moment(steps, None) if repeated and has_moved_on and steps else None
        return Inspection(summary.evidence, repeated, decision, survey, last_step)

    def at(self, moment: Moment, survey: Survey) -> Inspection:
        waited: dict[int, Sequence[Value]] = {}

        def remember(probe: Probe) -> None:
            with untraced():
                waited.update(waiting_at(survey.step_site, probe.read()))

        evidence = self._visit(
            moment, survey, lambda probe: self._look(probe, survey, waited), remember
        )
        return Inspection(evidence, repeated=True)

    def read_whole(self, read: Callable[[Reading], None]) -> Inspection:
        """Hand over the agent's variables as the decision leaves them."""
        probe = self.driver.new_probe(self.attention)
        decision = self._replay(None, probe)
        with self.driver.looking():
            read(probe.read())
        probe.release()
        summary = conclude(decision, self.driver, self.state, self.depth)
        repeated = decision.repeats(self.recorded) and self._has_same_signature(decision, summary)
        return Inspection(summary.evidence, repeated, decision)

    def read_at(self, moment: Moment, survey: Survey, read: Callable[[Reading], None]) -> None:
        """`read` is not called if the agent cannot be stopped there."""

        def look(probe: Probe) -> Evidence:
            with self.driver.looking():
                read(probe.read())
            return Evidence([], [], [])

        self._visit(moment, survey, look)

    def progress_by(self, site: Site, count: int) -> list[ProgressSample]:
        """How the decision came about, by the steps of its own search."""
        watcher = ProgressWatcher(self.driver, count)
        stride = count // PROGRESS_SAMPLES + 1
        stops = Stops(site, range(stride, count, stride), watcher.sample)
        self._replay(None, self.driver.new_probe("thorough", stops))
        return watcher.finish(count)

    def _visit(
        self, moment: Moment, survey: Survey, look: _Look, look_before: _Glance | None = None
    ) -> Evidence:
        """`look_before` is called one step earlier, if the steps are the search's own."""
        if survey.step_site:
            return self._own_step(moment.step, survey.step_site, look, look_before)
        if self.recorded.iterations:
            return self._iteration(moment, look)
        return self._simulation(moment.step, survey, look)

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
            with unheard():
                summary = conclude(decision, self.driver, self.state, BRIEF)
        return summary.evidence.signature == kept.signature

    def _look(self, probe: Probe, survey: Survey, waited: Waited) -> Evidence:
        summary = Summary(self.driver, self.state, self.depth)
        with untraced():
            summary.add_found(Looking(self.spec, probe, self.corrections, survey.choices, waited))
            if self.spec.file:  # A built-in agent has pseudocode.
                summary.evidence.source = show_source(probe.read())
        return summary.evidence

    def _iteration(self, moment: Moment, look: _Look) -> Evidence:
        probe = self.driver.new_probe(self.attention)
        watcher = MomentWatcher(moment, self.driver, self.state, lambda: look(probe))
        with suppress(MomentReached):
            self._replay(watcher, probe)
        return watcher.finish()

    def _own_step(
        self, step: int, site: Site, look: _Look, look_before: _Glance | None
    ) -> Evidence:
        """The last step of a search may end only with the decision."""
        context = self.driver.context
        seen: list[Evidence] = []
        steps_before = 0

        def on_reach(reached: int) -> None:
            nonlocal steps_before
            if reached < step:
                steps_before = context.step_count
                if look_before:
                    look_before(probe)
                return
            seen.append(look(probe))
            raise MomentReached

        probe = self.driver.new_probe("thorough", Stops(site, {max(0, step - 1), step}, on_reach))
        with suppress(MomentReached):
            self._replay(None, probe)
        evidence = seen[0] if seen else look(probe)
        evidence.iteration = ShownIteration("", [])
        if step and context.step_count > steps_before:
            evidence.simulation = show_simulation(self.driver, context.step_count, self.state)
        return evidence

    def _simulation(self, step: int, survey: Survey, look: _Look) -> Evidence:
        """This shows what the agent had simulated, and looks at it if it can be stopped just there."""
        context, seen = self.driver.context, list[Evidence]()
        probe = None
        if survey.simulation_site:
            wanted = (0, *survey.simulation_ends)[min(step, len(survey.simulation_ends))]

            def on_reach(_: int) -> None:
                if probe and context.step_count == wanted:
                    seen.append(look(probe))
                if context.step_count >= wanted:
                    raise MomentReached

            stops = Stops(survey.simulation_site, range(sys.maxsize), on_reach)
            probe = self.driver.new_probe("thorough", stops)
        with suppress(MomentReached):
            self._replay(None, probe)
            if probe and step >= len(survey.simulation_ends):
                seen.append(look(probe))
        ends = [0, *(survey.simulation_ends or context.simulation_ends())]
        step_count = ends[min(step, len(ends) - 1)]
        evidence = Summary(self.driver, self.state, self.depth, step_count).evidence
        evidence.iteration = ShownIteration("", [])
        evidence.simulation = show_simulation(self.driver, step_count, self.state)
        evidence.source = seen[0].source if seen else None
        return evidence


def _with_simulations(survey: Survey, reading: Reading, ends: list[int]) -> Survey:
    """The outermost loop that turns as often as it simulates. Failing that, the one that comes nearest."""
    counts = {site: count.steps for site, count in reading.sites.items() if count.calls}
    often_enough = [site for site in counts if counts[site] >= len(ends) - 1]
    if often_enough:
        site: Site | None = min(often_enough, key=counts.__getitem__)
    else:
        site = max(counts, key=counts.__getitem__, default=None)
    return replace(survey, simulation_site=site, simulation_ends=tuple(ends))


def _is_only_earlier(moment: Evidence, end: Evidence) -> bool:
    """A tree whose root has not been moved on has all its visits at the end."""
    match moment.views[:1], end.views[:1]:
        case [ShownTree() as before], [ShownTree() as after]:
            is_one_branch = sum(node.parent == 0 for node in after.nodes) == 1
            return before.nodes[0].visits <= after.nodes[0].visits and not is_one_branch
    return False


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
