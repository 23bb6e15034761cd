"""Simulations that should start at the root start where the last one ended.

The forward model sees steps, and not where the agent meant one simulation to end. So each sign below
is a way in which several simulations show inside what should have been one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import fmean

from tickscope.arena.evidence.models import TRIED_ID, ShownPopulation
from tickscope.arena.probing.probe import SiteCount
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.search_tree import SearchTree
from tickscope.arena.review.models import Finding
from tickscope.arena.review.simulations import FROM_ROOT, Simulations

_MIN_DECISIONS = 3
_MIN_SHARE = 0.4  # Of the decisions. Where the one state's game soon ends, there is little to see.
_MANY = 4  # Times that something happens to one state, where once is due.
_ROLLOUT = 3  # Steps. Fewer may be a turn and a move.
# The share of steps whose action differs from the one before. Random play has two thirds or more,
# and a route or a repeated action has under a half.
_ERRATIC = 0.5

_COPY_EACH_TIME = (
    "advance() changes the state that it is called on. Make a new copy for each simulation, "
    "inside the loop and not before it."
)
_COPY_STORED = (
    "A state that is kept, in a node or a list, is advanced itself. Copy it before each rollout "
    "and for each child."
)

Run = list[int]
"""Steps, by index, that were made one after another on one state."""


@dataclass(frozen=True)
class Sign:
    words: str  # They go on from "In 18 of 20 decisions, ".
    cause: str
    figures: dict[str, float]
    first_wrong: int  # The first step that shows it, or near enough.
    is_proof: bool = False  # One decision is then enough.


@dataclass(frozen=True)
class Copying:
    sign: Sign | None
    step: int | None = None


class StateNotCopied:
    def observe(self, subject: Subject) -> Copying | None:
        simulations = subject.simulations
        if not simulations.starts or not simulations.is_whole:
            return None
        runs = _runs(simulations)
        sign = (
            _actions_in_a_row(subject, runs)
            or _loop_on_one_state(subject)
            or _rollouts_in_a_row(simulations, runs)
            or _one_start(subject, runs)
            or _children_after_rollouts(subject, runs)
        )
        if sign:
            step = ceil(subject.steps * (sign.first_wrong + 1) / len(simulations.steps))
            is_one_future = len(simulations.ends) == 1
            return Copying(sign, min(subject.steps, 2 if is_one_future else step) or None)
        has_ended_early = len(simulations.ends) == 1 and simulations.steps[-1].outcome
        return None if has_ended_early and len(simulations.steps) < 2 * _MANY else Copying(None)

    def conclude(self, observations: Sequence[Observation[Copying]]) -> Iterator[Finding]:
        signs = [(each, each.seen.sign) for each in observations if each.seen.sign]
        is_enough = len(signs) >= _MIN_DECISIONS or any(sign.is_proof for _, sign in signs)
        if not is_enough or len(signs) < _MIN_SHARE * len(observations):
            return
        shown, sign = signs[0]
        yield Finding(
            kind="state-not-copied",
            text=f"In {len(signs)} of {len(observations)} decisions, simulations began where "
            f"earlier ones had ended: at tick {shown.tick}, {sign.words}.",
            cause=sign.cause,
            sureness=0.97,
            tick=shown.tick,
            preparing=shown.preparing,
            step=shown.seen.step,
            view=TRIED_ID,
            figures={"decisions": len(signs), "examined": len(observations), **sign.figures},
        )


def _runs(simulations: Simulations) -> list[Run]:
    """A clone has no fresh luck to know it by, so the last step that may be on a state is taken to be."""
    steps = simulations.steps
    following = {
        step.parent: index
        for index, step in enumerate(steps)
        if step.parent >= 0 and not step.is_on_fresh_copy
    }
    run_of: dict[int, Run] = {}
    runs: list[Run] = []
    for index, step in enumerate(steps):
        if step.cell is None:
            continue
        if following.get(step.parent) == index and step.parent in run_of:
            run = run_of.pop(step.parent)
        else:
            runs.append(run := [])
        run.append(index)
        run_of[index] = run
    return runs


def _is_erratic(simulations: Simulations, runs: Sequence[Run]) -> bool:
    steps = simulations.steps
    changes = [steps[a].action != steps[b].action for run in runs for a, b in pairwise(run)]
    return bool(changes) and fmean(changes) >= _ERRATIC


def _actions_in_a_row(subject: Subject, runs: Sequence[Run]) -> Sign | None:
    """A loop over the actions plays each of them once, all on one state."""
    steps, actions = subject.simulations.steps, subject.state.actions
    count = len(actions)
    if count < 3:
        return None
    rounds = []
    for run in runs:
        # The way to the parent may come first.
        lead = len(run) % count if len(run) < 2 * count else 0
        for start in range(lead, len(run) - count + 1, count):
            indexes = run[start : start + count]
            if {steps[index].action for index in indexes} == set(actions):
                rounds.append(indexes)
    # By chance, at most a quarter of random play looks like this, and in any order.
    orders = Counter(tuple(steps[index].action for index in each) for each in rounds)
    if not orders or count * len(rounds) < 0.6 * len(steps):
        return None
    order, times = orders.most_common(1)[0]
    is_listed_order = order == tuple(actions)
    # One short rollout may be a round by chance. Its first move is then the one that is played.
    firsts = {step.action for step in subject.simulations.starts}
    plays_another = len(firsts) == 1 and subject.decision.action not in firsts
    if len(rounds) < _MANY and not (is_listed_order or plays_another):
        return None
    names = ", ".join(steps[index].action.name for index in rounds[0])
    words = f"{names} were played in a row on one state, instead of each on a copy of its own"
    is_proof = times > _MANY and is_listed_order
    return Sign(words, _COPY_EACH_TIME, {"rounds": len(rounds)}, rounds[0][1], is_proof)


def _loop_on_one_state(subject: Subject) -> Sign | None:
    """A loop that should begin a simulation in each turn comes round many times for one."""
    simulations = subject.simulations
    futures, calls = len(simulations.ends), len(simulations.steps)
    if futures != len(simulations.starts) or simulations.uses_kept_states:
        return None
    loops = [count for site, count in subject.sites.items() if site.kind == "loop"]
    loops.append(SiteCount(subject.decision.iterations, 1, calls))
    have_ended = all(simulations.steps[end].outcome for end in simulations.ends)
    is_erratic = _is_erratic(simulations, _runs(simulations))
    is_long = calls >= (2 * _MANY if futures == 1 else 5 * _MANY * futures)
    has_population = any(isinstance(view, ShownPopulation) for view in subject.evidence.views)
    # A way down a tree also takes many turns and a rollout, but there are many such ways.
    has_few_futures = futures <= len(subject.state.actions) + 1 or has_population

    def simulations_meant(loop: SiteCount) -> int:
        if loop.calls < calls / 2:
            return 0
        is_one_rollout = loop.steps >= _ROLLOUT * loop.entries and loop.entries >= _MANY * futures
        if is_erratic and (is_long or have_ended) and is_one_rollout:
            return loop.entries
        is_begun_after_the_end = futures == 1 and have_ended and loop.entries > calls + _MANY
        if is_erratic and is_begun_after_the_end:
            return loop.entries
        has_long_turns = loop.calls > 1.3 * (loop.steps + loop.entries)
        if is_erratic and is_long and has_long_turns and has_few_futures:
            return loop.steps
        goes_on_after_the_end = futures == 1 and have_ended and loop.steps > 2 * calls + 2 * _MANY
        return loop.steps if goes_on_after_the_end else 0

    meant = [each for each in map(simulations_meant, loops) if each >= _MANY * futures]
    if not meant:
        return None
    states = "one state" if futures == 1 else f"only {futures} states"
    words = f"{min(meant):,} simulations had to share {states}"
    if have_ended and min(meant) > 2 * calls:
        words += ", and most found the game already over"
    figures = {"simulations": float(min(meant)), "states": futures}
    second_begins = calls // min(meant)  # 0 if most made no call. The last step then shows more.
    return Sign(words, _COPY_EACH_TIME, figures, second_begins or calls - 1)


def _rollouts_in_a_row(simulations: Simulations, runs: Sequence[Run]) -> Sign | None:
    """A state is put aside after a rollout, and later gets another."""
    resumed: list[Run] = []
    for run in runs:
        if any(simulations.continuations[index] > 1 for index in run):
            continue
        stretches: list[Run] = []
        for index in run:
            if not stretches or stretches[-1][-1] != index - 1:
                stretches.append([])
            stretches[-1].append(index)
        rollouts = [stretch for stretch in stretches if len(stretch) >= _ROLLOUT]
        resumed += rollouts[1:]
    is_common = sum(map(len, resumed)) > len(simulations.steps) / 3
    if not (len(resumed) > 1 and is_common and _is_erratic(simulations, resumed)):
        return None
    words = f"{len(resumed):,} rollouts went on from the end of the one before"
    return Sign(words, _COPY_STORED, {"rollouts": len(resumed)}, min(resumed)[0])


def _one_start(subject: Subject, runs: Sequence[Run]) -> Sign | None:
    """All simulations hang on one first step, though the search has weighed several first moves."""
    simulations = subject.simulations
    if len(simulations.starts) > 1 or simulations.uses_kept_states:
        return None
    actions, steps = subject.state.actions, simulations.steps
    tree = SearchTree.of(subject)
    has_several = tree is not None and sum(child.visits > 0 for child in tree.top) > 1
    opening = {steps[index].action for index in runs[0][: len(actions)]}
    has_played_all = len(actions) > 2 and opening == set(actions)
    plays_another = subject.decision.action not in (None, simulations.starts[0].action)
    is_moved_on = len(runs[0]) >= _MANY and plays_another and _is_erratic(simulations, runs[:1])
    if len(simulations.ends) < _MANY or not (has_several or has_played_all or is_moved_on):
        return None
    first, futures = simulations.starts[0].action.name, len(simulations.ends)
    words = f"the root's own state was moved {first}, and all {futures:,} went on from there"
    return Sign(words, _COPY_STORED, {"simulations": futures}, runs[0][:2][-1])


def _children_after_rollouts(subject: Subject, runs: Sequence[Run]) -> Sign | None:
    """A node's rollout has advanced the node's own state, so its children begin at the rollout's end."""
    simulations, tree = subject.simulations, SearchTree.of(subject)
    if tree is None:
        return None
    steps = simulations.steps
    # A way that is replayed from the root, and then copied, is sound.
    inner = [run for run in runs if steps[run[0]].parent != FROM_ROOT and len(run) >= _ROLLOUT]
    continued = [run for run in inner if _is_continued(simulations, run)]
    branchings = sum(count > 1 for index, count in simulations.continuations.items() if index >= 0)
    if len(continued) < max(2, branchings / 2) or not _is_erratic(simulations, continued):
        return None
    words = f"{len(continued):,} nodes had been advanced by a rollout before they got children"
    return Sign(words, _COPY_STORED, {"nodes": len(continued)}, continued[0][-1])


def _is_continued(simulations: Simulations, run: Run) -> bool:
    """Whether a rollout's worth of steps with no fork leads to a state that was copied again."""
    for place, index in enumerate(run, start=1):
        copies = simulations.continuations[index] - (place < len(run))
        if copies:
            return place > _ROLLOUT
    return False
