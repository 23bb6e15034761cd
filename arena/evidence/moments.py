"""Stopping a replay at one moment, by whichever kind of step the decision has."""

import sys
from collections.abc import Callable
from contextlib import suppress

from tickscope.arena.evidence.models import Evidence, ShownIteration
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.evidence.summary import Summary
from tickscope.arena.evidence.survey import Survey
from tickscope.arena.evidence.watchers import Moment, MomentReached, MomentWatcher, show_simulation
from tickscope.arena.probing.probe import Probe, Site, Stops

Look = Callable[[Probe], Evidence]
Glance = Callable[[Probe], None]


def look_at(
    replay: Replay, moment: Moment, survey: Survey, look: Look, look_before: Glance | None = None
) -> Evidence:
    """`look_before` is called one step earlier, if the steps are the search's own."""
    if survey.step_site:
        return _after_own_step(replay, moment.step, survey.step_site, look, look_before)
    if replay.recorded.iterations:
        return _after_iteration(replay, moment, look)
    return _after_simulation(replay, moment.step, survey, look)


def _after_iteration(replay: Replay, moment: Moment, look: Look) -> Evidence:
    probe = replay.driver.new_probe(replay.attention)
    watcher = MomentWatcher(moment, replay.driver, replay.state, lambda: look(probe))
    with suppress(MomentReached):
        replay.decide(watcher, probe)
    return watcher.finish()


def _after_own_step(
    replay: Replay, step: int, site: Site, look: Look, look_before: Glance | None
) -> Evidence:
    """The last step of a search may end only with the decision."""
    context = replay.driver.context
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

    probe = replay.driver.new_probe("thorough", Stops(site, {max(0, step - 1), step}, on_reach))
    with suppress(MomentReached):
        replay.decide(None, probe)
    evidence = seen[0] if seen else look(probe)
    evidence.iteration = ShownIteration("", [])
    if step and context.step_count > steps_before:
        evidence.simulation = show_simulation(replay.driver, context.step_count, replay.state)
    return evidence


def _after_simulation(replay: Replay, step: int, survey: Survey, look: Look) -> Evidence:
    """This shows what the agent had simulated, and looks at it if it can be stopped just there."""
    context, seen = replay.driver.context, list[Evidence]()
    probe = None
    if survey.simulation_site:
        wanted = (0, *survey.simulation_ends)[min(step, len(survey.simulation_ends))]

        def on_reach(_: int) -> None:
            if probe and context.step_count == wanted:
                seen.append(look(probe))
            if context.step_count >= wanted:
                raise MomentReached

        stops = Stops(survey.simulation_site, range(sys.maxsize), on_reach)
        probe = replay.driver.new_probe("thorough", stops)
    with suppress(MomentReached):
        replay.decide(None, probe)
        if probe and step >= len(survey.simulation_ends):
            seen.append(look(probe))
    ends = [0, *(survey.simulation_ends or context.simulation_ends())]
    step_count = ends[min(step, len(ends) - 1)]
    evidence = Summary(replay.driver, replay.state, replay.depth, step_count).evidence
    evidence.iteration = ShownIteration("", [])
    evidence.simulation = show_simulation(replay.driver, step_count, replay.state)
    evidence.source = seen[0].source if seen else None
    return evidence
