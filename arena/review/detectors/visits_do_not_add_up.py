"""A node's visits disagree with its children's, or with the simulations."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.search_tree import ROOT, SearchTree
from tickscope.arena.review.models import Finding
from tickscope.engine import Action

_MIN_ITERATIONS = 10  # With fewer, a first visit or an unfinished iteration is much of a count.
_MIN_DECISIONS = 3

_STOPS_EARLY = (
    "Backing up misses some nodes. It must add one visit to every node from the new leaf to the "
    "root, both included, after every simulation."
)
_COUNTS_TWICE = "A visit is counted twice, such as once on the way down and again in backing up."


@dataclass(frozen=True)
class Mismatch:
    words: str
    cause: str
    figures: dict[str, float]
    path: list[Action] = field(default_factory=list)
    may_be_inherited: bool = False  # From a tree that was kept, unless it is there from the start.
    is_by_design: bool = False  # If the first decision shows it, later ones follow from that.


@dataclass(frozen=True)
class Counting:
    mismatch: Mismatch | None = None
    view: str = ""  # Empty if there was no tree to check.
    is_one_part: bool = (
        False  # The tree holds just a part of the simulations, and holds it rightly.
    )


class VisitsDoNotAddUp:
    def observe(self, subject: Subject) -> Counting | None:
        simulations, tree = subject.simulations, SearchTree.of(subject)
        if not simulations.steps:
            return None
        if tree is None or not simulations.is_whole or _iterations(subject) < _MIN_ITERATIONS:
            return Counting()
        if not (_has_rollouts(subject, tree) or any(node.visits > 1 for node in tree.nodes)):
            return Counting()  # It is a search that has no use for visits.
        if len(tree.top) == 1 and not all(found.is_whole for found in subject.found):
            return Counting()  # Only the played branch is left, and its counts may have been aged.
        if _is_one_part(subject, tree):
            return Counting(is_one_part=True)
        mismatches = (check(subject, tree) for check in _CHECKS)
        return Counting(next(filter(None, mismatches), None), tree.view.id)

    def conclude(self, observations: Sequence[Observation[Counting]]) -> Iterator[Finding]:
        checked = [each for each in observations if each.seen.view]
        may_inherit = observations[0].seen.mismatch is None
        wrong = [
            (each, mismatch)
            for each in checked
            if (mismatch := each.seen.mismatch) and not (mismatch.may_be_inherited and may_inherit)
        ]
        # A branch that is kept has just its own simulations only in the first decision.
        parts = [each.seen.is_one_part for each in observations if each.seen != Counting()]
        if any(parts[:1]) or sum(parts) > len(parts) / 4:
            return
        if len(wrong) < max(_MIN_DECISIONS, len(checked) / 3):
            return
        shown, mismatch = wrong[0]
        if mismatch.is_by_design and shown is checked[0]:
            return
        yield Finding(
            kind="visits-do-not-add-up",
            text=f"In {len(wrong)} of {len(checked)} decisions, the tree's visits did not add up: "
            f"at tick {shown.tick}, {mismatch.words}.",
            cause=mismatch.cause,
            sureness=0.9,
            tick=shown.tick,
            preparing=shown.preparing,
            view=shown.seen.view,
            path=mismatch.path,
            figures={"decisions": len(wrong), "examined": len(checked), **mismatch.figures},
        )


def _iterations(subject: Subject) -> int:
    """At least so many. An iteration may see several futures, or none that is new."""
    return min(subject.steps, len(subject.simulations.ends))


def _has_rollouts(subject: Subject, tree: SearchTree) -> bool:
    simulations = subject.simulations
    paths: dict[tuple[int, Action], int] = {}
    reached: list[int] = []
    for step in simulations.steps:
        before = reached[step.parent] if step.parent >= 0 else -1
        reached.append(paths.setdefault((before, step.action), len(paths)))
    is_cut = any(node.folded for node in tree.nodes)
    return not is_cut and len(paths) > 1.5 * len(tree.nodes)


def _is_one_part(subject: Subject, tree: SearchTree) -> bool:
    """Whether it is the first or the last of several trees, or the branch that was played."""
    firsts = [subject.simulations.first_actions[end] for end in subject.simulations.ends]
    count = tree.visits_below(ROOT)
    if not 2 * len(tree.top) <= count < 0.75 * len(firsts):
        return False
    if _visited(tree) > count and _overfull(tree):
        return False  # It grew from more simulations than it has counted.
    visits = Counter({child.action: child.visits for child in tree.top})
    is_branch = tree.nodes[ROOT].visits == count + 1 == firsts.count(subject.decision.action)
    return is_branch or visits in (Counter(firsts[:count]), Counter(firsts[-count:]))


def _visited(tree: SearchTree) -> int:
    """How many nodes below the root have a visit."""
    return sum(node.visits > 0 for node in tree.nodes[1:])


def _overfull(tree: SearchTree) -> bool:
    """Whether a node below the root has fewer visits than its children, even if they began at 1."""
    return any(
        tree.visits_below(index) > tree.nodes[index].visits + len(children)
        for index, children in tree.families.items()
        if index != ROOT
    )


def _first_visits(tree: SearchTree) -> int:
    """What the root's children may have begun with, so that nothing is divided by zero."""
    return len(tree.top) * max(1, min(node.visits for node in tree.nodes[1:]))


def _root_too_low(subject: Subject, tree: SearchTree) -> Mismatch | None:
    own, below = tree.nodes[ROOT].visits, tree.visits_below(ROOT)
    if below - own <= max(_first_visits(tree), below / 5):
        return None
    # Where two ways lead to one node, it has the visits of both.
    if _overfull(tree) and own >= _iterations(subject) / 2:
        return None
    words = f"the root had {_visits(own)}, but its children had {below:,} between them"
    cause = _COUNTS_TWICE if own >= _iterations(subject) - 1 else _STOPS_EARLY
    # A search with no rollouts may count each node's samples. The root's is its one real state.
    counts_samples = own == 1 and not _has_rollouts(subject, tree)
    figures = {"visits": float(own), "children's visits": below}
    return Mismatch(words, cause, figures, is_by_design=counts_samples)


def _too_few(subject: Subject, tree: SearchTree) -> Mismatch | None:
    below, iterations = tree.visits_below(ROOT), _iterations(subject)
    is_one_each = abs(subject.steps - len(subject.simulations.starts)) <= 1
    is_one_each &= len(subject.simulations.starts) == len(subject.simulations.ends)
    # Otherwise some simulations may be for another purpose. But each of these took an iteration.
    reached = max(len(tree.families), sum(node.visits > 0 for node in tree.nodes)) - 1
    is_certain = is_one_each or reached > below
    if below >= 0.75 * iterations or not is_certain:
        return None
    words = f"the root's children had {_visits(below)} between them after {iterations:,} iterations"
    return Mismatch(words, _STOPS_EARLY, {"children's visits": below, "iterations": iterations})


def _too_many(subject: Subject, tree: SearchTree) -> Mismatch | None:
    below = tree.visits_below(ROOT)
    iterations = max(subject.steps, len(subject.simulations.ends))
    if below - len(tree.top) < 1.5 * iterations:
        return None
    words = f"the root's children had {below:,} visits after only {iterations:,} simulations"
    figures = {"children's visits": float(below), "simulations": iterations}
    return Mismatch(words, _COUNTS_TWICE, figures, may_be_inherited=True)


def _root_too_high(subject: Subject, tree: SearchTree) -> Mismatch | None:
    own, below = tree.nodes[ROOT].visits, tree.visits_below(ROOT)
    if own < 1.5 * max(below + len(tree.top), subject.steps):
        return None
    words = f"the root had {own:,} visits, but its children had only {below:,} between them"
    figures = {"visits": float(own), "children's visits": below}
    return Mismatch(words, _COUNTS_TWICE, figures, may_be_inherited=True)


def _lost_below(subject: Subject, tree: SearchTree) -> Mismatch | None:
    """More nodes have been expanded below a node than its children have visits."""
    expanded = Counter[int]()
    for index in sorted(tree.families, reverse=True):
        if index != ROOT:
            expanded[tree.nodes[index].parent] += expanded[index] + 1
    for index in tree.families:
        own, below = tree.nodes[index].visits, tree.visits_below(index)
        if own > 2 * below + 1 and expanded[index] > below + 1:
            path = tree.path_to(index)
            if path[:1] == [subject.decision.action]:
                continue  # It may have aged this branch for the next tick, as OLETS does.
            name = f"the node {' '.join(action.name for action in path)}" if path else "the root"
            words = f"{name} had {own:,} visits, but its children had only {below:,} between them"
            figures = {"visits": float(own), "children's visits": below}
            return Mismatch(words, _STOPS_EARLY, figures, path, may_be_inherited=True)
    return None


def _leaves_left_out(subject: Subject, tree: SearchTree) -> Mismatch | None:
    """Each node has one visit more than its children for every child that it has."""
    forks = [index for index, children in tree.families.items() if len(children) > 1]
    short = [
        index
        for index in forks
        if tree.nodes[index].visits - tree.visits_below(index) >= len(tree.families[index])
    ]
    unvisited = sum(node.visits == 0 for node in tree.nodes)
    if (
        ROOT not in short
        or len(short) < max(3, 0.9 * len(forks))
        or unvisited < len(tree.nodes) / 3
    ):
        return None
    if len(subject.simulations.ends) < 0.8 * (len(tree.nodes) - 1):
        return None
    own, below = tree.nodes[ROOT].visits, tree.visits_below(ROOT)
    words = (
        f"the root had {own:,} visits and its children {below:,}, "
        f"and {unvisited:,} nodes that had been simulated had none"
    )
    figures = {"visits": float(own), "children's visits": below, "unvisited": unvisited}
    return Mismatch(words, _STOPS_EARLY, figures)


def _parents_left_out(subject: Subject, tree: SearchTree) -> Mismatch | None:
    """Each iteration made one node, and yet a branch has fewer visits than it has nodes."""
    visited = _visited(tree)
    if not 0.5 * subject.steps <= visited <= _iterations(subject) + 1:
        return None
    sizes = Counter(tree.path_to(index)[0] for index in range(1, len(tree.nodes)))
    if visited < sizes.total():
        return None  # Its children are made all at once.
    short = [child for child in tree.top if child.visits < sizes[child.action] - 1]
    # It may have aged the branch that it plays.
    shown = next((child for child in short if child.action != subject.decision.action), None)
    if shown is None or tree.visits_below(ROOT) >= visited - 2:
        return None
    size = sizes[shown.action]
    words = (
        f"{shown.action.name} had {_visits(shown.visits)}, "
        f"though {size:,} iterations had each added a node to its branch"
    )
    figures = {"visits": float(shown.visits), "nodes": size}
    return Mismatch(words, _STOPS_EARLY, figures, [shown.action])


def _visits(count: int) -> str:
    return "1 visit" if count == 1 else f"{count:,} visits"


_CHECKS: Sequence[Callable[[Subject, SearchTree], Mismatch | None]] = (
    _too_few,
    _root_too_low,
    _lost_below,
    _leaves_left_out,
    _parents_left_out,
    _too_many,
    _root_too_high,
)
