"""What a replay can be asked for: all of a decision or one moment of it, as evidence or as variables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tickscope.arena.driver import Decision
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.models import Evidence, ShownTree
from tickscope.arena.evidence.moments import look_at
from tickscope.arena.evidence.progress import Sampler, progress_by_own_steps, progress_of_found
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.evidence.source import show_source
from tickscope.arena.evidence.summary import Summary, conclude
from tickscope.arena.evidence.survey import Survey, take_survey, with_simulations
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.finders.found import Found
from tickscope.arena.finders.open_lists.frontiers import waiting_at
from tickscope.arena.probing.probe import Probe, Reading
from tickscope.arena.probing.python_tracer import untraced
from tickscope.arena.probing.values import Value


@dataclass(frozen=True)
class Inspection:
    evidence: Evidence
    repeated: bool  # Whether the agent decided as recorded. A moment cannot tell, and says True.
    decision: Decision | None = None  # As made again, if it was made whole, as are the next two.
    survey: Survey | None = None
    has_moved_on: bool = False  # The agent may have changed its search for the next tick.


def inspect_whole(
    replay: Replay, on_found: Callable[[Sequence[Found], Probe], None] = lambda found, probe: None
) -> Inspection:
    """This learns what the search is. `complete` then adds what can only be seen knowing that."""
    driver = replay.driver
    sampler, probe = Sampler(driver), driver.new_probe(replay.attention)
    decision = replay.decide(sampler.watcher(replay.recorded.iterations), probe)
    summary = conclude(decision, driver, replay.state, replay.depth)
    summary.evidence.progress = sampler.finish(decision.iterations)
    repeated = replay.repeats(decision, summary)
    summary.add_found(Looking(replay.spec, probe, replay.corrections), decision.action)
    survey = take_survey(summary, probe, decision.iterations)
    if not (survey.step_site or decision.iterations) and replay.attention == "thorough":
        survey = with_simulations(survey, probe.read(), driver.context.simulation_ends())
    on_found(summary.found, probe)
    probe.release()
    has_moved_on = any(found.has_moved_on for found in summary.found)
    return Inspection(summary.evidence, repeated, decision, survey, has_moved_on)


def complete(whole: Inspection, again: Callable[[], Replay], *, with_progress: bool) -> None:
    """A found search with steps takes up to two more replays: to its last step, and for its progress."""
    evidence, survey, decision = whole.evidence, whole.survey, whole.decision
    if not (whole.repeated and survey and decision):
        return
    steps = evidence.own_steps.count if evidence.own_steps else decision.iterations
    if not steps:
        return
    if whole.has_moved_on:
        # What was left of the search may have raised doubts that all of it does not.
        roles = {key: replace(role, is_sure=True) for key, role in survey.roles.items()}
        last = inspect_moment(again(), Moment(steps, None), replace(survey, roles=roles)).evidence
        if last.found and not _is_only_earlier(last, evidence):
            _take_search(last, evidence)

    if evidence.choice and evidence.found_leaders is not None:
        is_wanted = with_progress and evidence.choice.values
        evidence.progress = progress_of_found(again(), survey, evidence) if is_wanted else None
    elif survey.step_site and evidence.progress:  # It has gone by other steps.
        evidence.progress = progress_by_own_steps(again(), survey, steps) if with_progress else None


def inspect_moment(replay: Replay, moment: Moment, survey: Survey) -> Inspection:
    waited: dict[int, Sequence[Value]] = {}

    def remember(probe: Probe) -> None:
        with untraced():
            waited.update(waiting_at(survey.step_site, probe.read()))

    def look(probe: Probe) -> Evidence:
        summary = Summary(replay.driver, replay.state, replay.depth)
        looking = Looking(replay.spec, probe, replay.corrections, survey.roles, waited)
        with untraced():
            summary.add_found(looking)
            if replay.spec.file:  # A built-in agent has pseudocode.
                summary.evidence.source = show_source(probe.read())
        return summary.evidence

    return Inspection(look_at(replay, moment, survey, look, remember), repeated=True)


def read_whole(replay: Replay, read: Callable[[Reading], None]) -> Inspection:
    """Hand over the agent's variables as the decision leaves them."""
    probe = replay.driver.new_probe(replay.attention)
    decision = replay.decide(None, probe)
    with replay.driver.looking():
        read(probe.read())
    probe.release()
    summary = conclude(decision, replay.driver, replay.state, replay.depth)
    return Inspection(summary.evidence, replay.repeats(decision, summary), decision)


def read_moment(
    replay: Replay, moment: Moment, survey: Survey, read: Callable[[Reading], None]
) -> None:
    """`read` is not called if the agent cannot be stopped there."""

    def look(probe: Probe) -> Evidence:
        with replay.driver.looking():
            read(probe.read())
        return Evidence([], [], [])

    look_at(replay, moment, survey, look)


def _take_search(moment: Evidence, end: Evidence) -> None:
    end.views, end.marks, end.found = moment.views, moment.marks, moment.found
    end.futures |= moment.futures
    if moment.found_leaders is not None or end.found_leaders is not None:
        end.choice, end.found_leaders = moment.choice, moment.found_leaders


def _is_only_earlier(moment: Evidence, end: Evidence) -> bool:
    """A tree whose root has not been moved on has all its visits at the end."""
    match moment.views[:1], end.views[:1]:
        case [ShownTree() as before], [ShownTree() as after]:
            is_one_branch = sum(node.parent == 0 for node in after.nodes) == 1
            return before.nodes[0].visits <= after.nodes[0].visits and not is_one_branch
    return False
