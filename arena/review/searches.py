"""The search that a decision rests on, and what the simulations say of its plans."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tickscope.arena.evidence.models import (
    TRIED_ID,
    Figure,
    ShownOpenList,
    ShownPopulation,
    ShownTree,
)
from tickscope.arena.finders.accessors import is_close
from tickscope.arena.finders.simulated import Path, Simulated
from tickscope.arena.review.detectors.detector import Subject
from tickscope.arena.review.simulations import FROM_ROOT, Step
from tickscope.engine import Action, Outcome

Search = ShownTree | ShownPopulation | ShownOpenList

HIGH, LOW = 1, -1
"""The two ends of a figure's range. Which of them is the good one is the agent's own affair."""


def searches_of(subject: Subject) -> list[Search]:
    views = subject.evidence.views
    return [view for view in views if isinstance(view, Search) and view.id != TRIED_ID]


def deciding_search(subject: Subject) -> Search | None:
    """None if it has several, or only a part of one, since the move may then come of another."""
    searches, evidence = searches_of(subject), subject.evidence
    if len(searches) != 1:
        return None
    is_part = any(each.view and not each.is_whole for each in subject.found)
    return None if is_part and evidence.found_leaders is None else searches[0]


def is_sure(subject: Subject, view: Search, *keys: str) -> bool:
    """Of the roles with these keys. An agent's own view has none, and is taken at its word."""
    roles = subject.evidence.roles_in(view.id)
    return all(role.is_sure for role in roles if role.key in keys)


def number(figure: Figure) -> float | None:
    return None if figure in (None, "NaN") else float(figure or 0)


def at_end(figures: Mapping[Action, float], end: int) -> frozenset[Action]:
    extreme = end * max(end * figure for figure in figures.values())
    return frozenset(action for action, figure in figures.items() if is_close(figure, extreme))


def ratings_of(subject: Subject) -> dict[str, Mapping[Action, float]]:
    """Of an agent with no search: the columns of figures, one an action, that are not all equal."""
    columns = dict(subject.ratings) if subject.decision.calls else {}
    choice = subject.evidence.choice
    if choice and choice.visits_name != "sequences":  # Those would be Tried's.
        values = {each.action: number(each.value) for each in choice.values}
        known = {action: value for action, value in values.items() if value is not None}
        columns = {choice.value_name: known}
    return {
        name: each for name, each in columns.items() if each and len(at_end(each, HIGH)) < len(each)
    }


@dataclass(frozen=True)
class Playout:
    """A simulation from the decision's state, to a step that no other goes on from."""

    actions: Path
    outcome: Outcome | None
    score: float


def playout_to(steps: Sequence[Step], last: int) -> Playout | None:
    """None if it is not known to begin at the decision's state."""
    actions, index = [], last
    while index >= 0:
        actions.append(steps[index].action)
        index = steps[index].parent
    if index != FROM_ROOT:
        return None
    return Playout(tuple(reversed(actions)), steps[last].outcome, steps[last].score)


def playouts_of(subject: Subject) -> list[Playout]:
    """In the order in which they ended."""
    steps = subject.simulations.steps
    ends = (playout_to(steps, index) for index in subject.simulations.ends)
    return [each for each in ends if each]


def step_of_call(subject: Subject, call: int) -> int | None:
    """The page's step that made this call, where the steps take as many simulations each."""
    ends = subject.simulations.ends
    if not (ends and subject.steps) or len(ends) % subject.steps:
        return None
    return bisect_left(ends, call) // (len(ends) // subject.steps) + 1


@dataclass(frozen=True)
class Fate:
    """How a plan's simulations ended. Where luck took some either way, it is neither lost nor safe."""

    is_lost: bool
    is_safe: bool
    score: float
    first_call: int  # That ended one of them.


def fate_of(plan: Sequence[Action], tried: Simulated) -> Fate | None:
    """None if it was not played to its end, nor to the game's."""
    nodes = [tried.node(index) for index in tried.nodes_along(tuple(plan))]
    if not nodes:
        return None
    (_, playing), (_, won), (_, lost) = tried.tree.steps_at(nodes[-1].index, 1)
    is_through = bool(won) or (len(nodes) == len(plan) and bool(playing))
    losses = [node for node in nodes if node.lost_here]
    if is_through:
        is_safe = not losses and not nodes[-1].deaths
        return Fate(False, is_safe, nodes[-1].mean_score, min([*playing, *won, *lost]))
    if not losses:
        return None
    _, _, (_, lost) = tried.tree.steps_at(losses[-1].index, 1)
    return Fate(True, False, losses[-1].mean_score, min(lost, default=0))


@dataclass(frozen=True)
class Member:
    """An individual that has been rated and simulated."""

    genes: Path
    fitness: float
    fate: Fate


def members_of(view: ShownPopulation, tried: Simulated) -> list[Member]:
    members = []
    for each in view.individuals:
        fitness, fate = number(each.fitness), fate_of(each.genes, tried)
        if fitness is not None and fate:
            members.append(Member(tuple(each.genes), fitness, fate))
    return members


def members_at(members: Sequence[Member], end: int) -> list[Member]:
    extreme = end * max(end * each.fitness for each in members)
    return [each for each in members if is_close(each.fitness, extreme)]


def may_forget(members: Sequence[Member], playouts: Sequence[Playout]) -> bool:
    """If all are of the last generation, the agent may rightly play a plan that it kept apart."""
    if len(playouts) <= len(members) + 1:
        return False
    latest = {each.actions for each in playouts[-len(members) :]}
    lengths = set(map(len, latest))
    return all(any(each.genes[:length] in latest for length in lengths) for each in members)


def end_kept(members: Sequence[Member], subject: Subject, playouts: Sequence[Playout]) -> int:
    """The end of the fitness that selection goes for, or 0 if that does not show.

    It shows where the latest offspring are all still there, beside plans that were kept from before.
    """
    latest = playouts[-(len(members) // 2) :]
    held = {each.genes[:length] for each in members for length in {len(p.actions) for p in latest}}
    if len(playouts) < 2 * len(members) or any(each.actions not in held for each in latest):
        return 0
    born = len(subject.simulations.steps) - sum(len(p.actions) for p in playouts[-len(members) :])
    whole = [each for each in members if not each.fate.is_lost]  # Others share a lost plan's start.
    old = [each.fitness for each in whole if each.fate.first_call < born]
    young = [each.fitness for each in whole if each.fate.first_call >= born]
    if not (old and young):
        return 0
    # `fmean` raises on the infinite and huge figures that agents give to an ending.
    kept, new = (sum(each / len(group) for each in group) for group in (old, young))
    if is_close(kept, new):
        return 0
    return HIGH if kept > new else LOW if kept < new else 0
