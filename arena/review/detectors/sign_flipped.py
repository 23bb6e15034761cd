"""`loss-preferred`, of a tree that turns its rewards round at each level, as if for two players.

A node's value is made of its children's, so in a sound tree the two rise and fall together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import correlation

from tickscope.arena.review import searches
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.loss_preferred import KIND
from tickscope.arena.review.detectors.search_tree import ROOT, SearchTree, value_of
from tickscope.arena.review.models import Finding

_MIN_VISITS = 6  # Of a node's children. With fewer, its own first result is much of its value.
_MIN_VALUES = 6  # That differ, among the nodes and among the means of their children.
_MAX_VALUE = 1e50  # Products of squares must stay finite.
_OPPOSED = -0.5  # A correlation.
_STANDARD_ERRORS = 2  # Among few nodes, one comes about by chance.
_MIN_DECISIONS = 3
_MIN_SHARE = 0.6

_CAUSE = (
    "Backing up negates the reward at each level, as in a game where two players take turns. "
    "Here every move in the tree is the agent's own, so give each node the same reward."
)


@dataclass(frozen=True)
class Backup:
    view: str
    nodes: int
    correlation: float  # Of a node's value with the mean of its children's.

    @property
    def is_flipped(self) -> bool:
        return self.correlation < min(_OPPOSED, -_STANDARD_ERRORS / sqrt(self.nodes))


class SignFlipped:
    def observe(self, subject: Subject) -> Backup | None:
        if subject.state.players > 1:  # Every other level may then be the opponent's.
            return None
        tree = SearchTree.of(subject)
        if tree is None or not subject.tried.root.deaths:
            return None
        if not searches.is_sure(subject, tree.view, "tree.visits"):
            return None
        pairs = list(_values_and_means_below(tree))
        values, means = [value for value, _ in pairs], [mean for _, mean in pairs]
        if min(len(set(values)), len(set(means))) < _MIN_VALUES:
            return None
        return Backup(tree.view.id, len(pairs), correlation(values, means))

    def conclude(self, observations: Sequence[Observation[Backup]]) -> Iterator[Finding]:
        flipped = [each for each in observations if each.seen.is_flipped]
        if len(flipped) < max(_MIN_DECISIONS, _MIN_SHARE * len(observations)):
            return
        shown = min(flipped, key=lambda each: each.seen.correlation)
        seen = shown.seen
        yield Finding(
            kind=KIND,
            text=f"In {len(flipped)} of {len(observations)} decisions, the worse the moves after a "
            f"node did, the better the node was rated: at tick {shown.tick}, the values of "
            f"{seen.nodes:,} nodes had a correlation of {seen.correlation:.2f} with their children's.",
            cause=_CAUSE,
            sureness=0.92,
            tick=shown.tick,
            preparing=shown.preparing,
            view=seen.view,
            figures={
                "decisions": len(flipped),
                "nodes": seen.nodes,
                "correlation": round(seen.correlation, 2),
            },
        )


def _values_and_means_below(tree: SearchTree) -> Iterator[tuple[float, float]]:
    """They are rounded, so that the noise of a sum does not pass for a difference."""
    for index, children in tree.families.items():
        value, visits = value_of(tree.nodes[index]), tree.visits_below(index)
        if index == ROOT or value is None or visits < _MIN_VISITS:
            continue
        mean = sum((value_of(child) or 0) * (child.visits / visits) for child in children)
        if abs(value) + abs(mean) < _MAX_VALUE:
            yield round(value, 4), round(mean, 4)
