"""Making a recorded decision again, to show all of it or one moment inside it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from tickscope.agents.budget import Watcher
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.models import Evidence, ShownIteration, compress, decompress
from tickscope.arena.evidence.summary import BRIEF, Depth, Summary, conclude
from tickscope.arena.evidence.watchers import (
    Moment,
    MomentReached,
    MomentWatcher,
    ProgressWatcher,
    show_simulation,
)
from tickscope.engine import State

Replay = Callable[[Watcher | None], Decision]
"""Has the agent decide as recorded, with its simulations noted."""


@dataclass(frozen=True)
class Inspection:
    evidence: Evidence
    repeated: bool  # Whether the agent decided as recorded. A moment cannot tell, and says True.
    decision: Decision | None = None  # As made again, if it was made whole.


def inspect_whole(
    replay: Replay, recorded: Decision, driver: Driver, state: State, depth: Depth
) -> Inspection:
    watcher = ProgressWatcher(driver, recorded.iterations)
    decision = replay(watcher)
    evidence = conclude(decision, driver, state, depth)
    evidence.progress = watcher.finish(decision.iterations)
    repeated = decision.repeats(recorded)
    if repeated and recorded.evidence:  # The same choice and figures can come of another search.
        repeated = _shows_same_search(conclude(decision, driver, state, BRIEF), recorded.evidence)
    return Inspection(evidence, repeated, decision)


def _shows_same_search(summary: Evidence, recorded: bytes) -> bool:
    """Pictures do not count, nor a failure to draw. One may show the time, or not always be drawn."""
    if compress(summary) == recorded:
        return True
    kept = decompress(recorded)
    assert kept is not None
    summary.pictures, summary.error = kept.pictures, kept.error
    return compress(summary) == recorded


def inspect_iteration(
    replay: Replay, moment: Moment, driver: Driver, state: State, depth: Depth
) -> Inspection:
    watcher = MomentWatcher(moment, driver, state, depth)
    with suppress(MomentReached):
        replay(watcher)
    return Inspection(watcher.finish(), repeated=True)


def inspect_simulation(
    replay: Replay, moment: Moment, driver: Driver, state: State, depth: Depth
) -> Inspection:
    """An agent with no budget loop cannot be stopped, so this shows what it had simulated by then."""
    replay(None)
    ends = [0, *driver.context.simulation_ends()]
    step_count = ends[min(moment.step, len(ends) - 1)]
    evidence = Summary(driver, state, depth, step_count).evidence
    evidence.iteration = ShownIteration("", [])
    evidence.simulation = show_simulation(driver, step_count, state)
    return Inspection(evidence, repeated=True)
