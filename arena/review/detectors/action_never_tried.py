"""An available action is never simulated at the root."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tickscope.arena.evidence.models import TRIED_ID, ShownOpenList
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.pruning import may_be_pruned
from tickscope.arena.review.detectors.search_tree import SearchTree
from tickscope.arena.review.models import Finding
from tickscope.arena.review.simulations import FROM_ROOT
from tickscope.engine import Action, Outcome

# If chance leaves out one of four actions, it is the same one so often once in a thousand games.
_MIN_DECISIONS = 6
_MIN_MISSED = 3  # Decisions in which there was no reason to prune it.
_THOROUGH = 100  # Steps. An action that is in none of so many is not left out by chance.
_CALLS_PER_MILLISECOND = 5  # Far fewer than fit.

_CAUSE = (
    "The loop or the random draw over the actions is one short, as with range(1, n) or "
    "nextInt(n - 1), or a list of actions that was typed in lacks one."
)


@dataclass(frozen=True)
class Coverage:
    tried: frozenset[Action]  # At the root.
    untried: frozenset[Action]
    missed: frozenset[Action]  # Those of the untried that there was no reason to prune.
    played_anywhere: frozenset[Action]
    calls: int
    had_room: bool  # Whether the search could have afforded another action.
    has_tree: bool
    tries_useless: bool  # Whether it tried an action that it might have pruned.


class ActionNeverTried:
    def observe(self, subject: Subject) -> Coverage | None:
        simulations, state = subject.simulations, subject.state
        if any(step.parent < FROM_ROOT for step in simulations.steps) or not simulations.is_whole:
            return None
        tree = SearchTree.of(subject)
        tried = {step.action for step in simulations.starts}
        if tree and simulations.uses_kept_states:
            tried |= {child.action for child in tree.top if child.visits}
        tried &= set(state.actions)
        if not tried:
            return None
        untried = set(state.actions) - tried
        prunable = {action for action in state.actions if untried and may_be_pruned(state, action)}
        missed = untried - prunable
        if any(isinstance(view, ShownOpenList) for view in subject.evidence.views):
            missed.discard(Action.USE)  # A search for a route has no use for it.
        if tree:  # The root's own rollout may begin with any action.
            children = {child.action for child in tree.top}
            ends = simulations.ends_by_action
            tried = {each for each in tried if each in children or len(ends.get(each, ())) > 1}
        return Coverage(
            tried=frozenset(tried),
            untried=frozenset(untried),
            missed=frozenset(missed),
            played_anywhere=frozenset(step.action for step in simulations.steps),
            calls=len(simulations.steps),
            had_room=_had_room(subject, tree),
            has_tree=tree is not None,
            tries_useless=bool(prunable & tried),
        )

    def conclude(self, observations: Sequence[Observation[Coverage]]) -> Iterator[Finding]:
        if finding := _always_the_same(observations) or _one_short(observations):
            yield finding


def _had_room(subject: Subject, tree: SearchTree | None) -> bool:
    """It went back to a first action that it had left, or it stopped early with nothing found."""
    simulations, budget = subject.simulations, subject.budget
    turns = [action for action, _ in groupby(simulations.first_actions)]
    if len(turns) == 1:  # It may only be testing a move that it has chosen in another way.
        return tree is not None and len(simulations.ends) > 2 * len(subject.state.actions)
    if len(turns) > len(set(turns)):
        return True
    used = subject.decision.iterations if budget.unit == "iterations" else subject.decision.calls
    allowed = budget.amount * (_CALLS_PER_MILLISECOND if budget.unit == "ms" else 1)
    # One that takes the first action that will do, or goes depth first, works most on its last.
    *earlier, last = Counter(simulations.first_actions).values()
    has_won = any(step.outcome is Outcome.WIN for step in simulations.steps)
    return used + 2 * used / len(turns) <= allowed and last <= max(earlier) and not has_won


def _always_the_same(observations: Sequence[Observation[Coverage]]) -> Finding | None:
    tried = frozenset().union(*(each.seen.tried for each in observations))
    # A search that leaves out now this and now that is choosing.
    telling = [each for each in observations if each.seen.had_room and not each.seen.missed & tried]
    if len(telling) < len(observations) / 3:
        return None
    misses = Counter(action for each in telling for action in each.seen.missed)
    is_thorough = sum(each.seen.calls for each in telling) >= _THOROUGH
    anywhere = frozenset().union(*(each.seen.played_anywhere for each in observations))
    never = [
        action
        for action, count in sorted(misses.items())
        if (count >= _MIN_MISSED and len(telling) >= _MIN_DECISIONS)
        or (is_thorough and action not in anywhere and len(tried) > 2)
    ]
    if not never:
        return None
    shown = next(each for each in telling if never[0] in each.seen.missed)
    *others, last = (action.name for action in never)
    names = f"{', '.join(others)} and {last} were" if others else f"{last} was"
    count = sum(never[0] in each.seen.untried for each in observations)
    text = (
        f"In {count} of {len(observations)} decisions, {names} never simulated as the first move."
    )
    return _finding(text, shown, count, len(observations), sureness=0.93)


def _one_short(observations: Sequence[Observation[Coverage]]) -> Finding | None:
    """A tree's root always lacks one child, though not always the same, and not for pruning."""
    trees = [each for each in observations if each.seen.has_tree and each.seen.had_room]
    short = [each for each in trees if len(each.seen.untried) == 1]
    telling = [each for each in short if each.seen.missed and each.seen.tries_useless]
    if len(telling) < _MIN_DECISIONS or len(short) < 0.9 * len(observations):
        return None
    [action] = telling[0].seen.untried
    text = (
        f"In {len(short)} of {len(observations)} decisions, one action was never simulated as "
        f"the first move, such as {action.name} at tick {telling[0].tick}."
    )
    return _finding(text, telling[0], len(short), len(observations), sureness=0.8)


def _finding(
    text: str, shown: Observation[Coverage], count: int, examined: int, sureness: float
) -> Finding:
    return Finding(
        kind="action-never-tried",
        text=text,
        cause=_CAUSE,
        sureness=sureness,
        tick=shown.tick,
        preparing=shown.preparing,
        view=TRIED_ID,
        figures={"decisions": count, "examined": examined},
    )
