"""One child takes every visit, though the others are as good.

UCB goes back to a child once its bonus makes up for its lower value. So a child that is left alone
sets a limit on the exploration constant, and a fault is where that limit is next to nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log, sqrt
from statistics import fmean

from tickscope.arena.evidence.models import ShownNode
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.pruning import may_be_pruned
from tickscope.arena.review.detectors.search_tree import ROOT, SearchTree, value_of
from tickscope.arena.review.models import Finding
from tickscope.engine import Action, Outcome

_MIN_VISITS_EACH = 5  # On average. With fewer, a search that explores at random may miss a child.
_LEAST_CONSTANT = 0.08  # For rewards from 0 to 1. The usual ones are from 0.3 to 2.
_MIN_DECISIONS = 4
_MIN_SHARE = 0.6


@dataclass(frozen=True)
class Neglect:
    favourite: Action
    favourites_visits: int
    rival: Action
    rivals_visits: int
    visits: int
    view: str


@dataclass(frozen=True)
class Spread:
    neglect: Neglect | None  # None if the search has explored.


class NoExploration:
    def observe(self, subject: Subject) -> Spread | None:
        tree = SearchTree.of(subject)
        if tree is None or len(tree.top) < 2:
            return None
        visits = tree.visits_below(ROOT)
        if visits < _MIN_VISITS_EACH * len(tree.top):
            return None
        favourite, *rivals = sorted(tree.top, key=lambda child: -child.visits)
        once = max(1, min(node.visits for node in tree.nodes[1:]))  # A count may begin at 1.
        left = [rival for rival in rivals if rival.visits <= min(once, 2)]
        returned_to = [rival for rival in rivals if rival not in left]
        if returned_to:
            left = [rival for rival in left if rival.visits]  # The others may have been pruned.
        for rival in left:
            is_as_good = _is_as_good(subject, tree, rival, favourite)
            is_alike = all(not _is_close(tree, each, favourite) for each in returned_to)
            if is_as_good and is_alike and not may_be_pruned(subject.state, rival.action):
                return Spread(
                    Neglect(
                        favourite.action,
                        favourite.visits,
                        rival.action,
                        rival.visits,
                        visits,
                        tree.view.id,
                    )
                )
        # A greedy search also goes back to a child whose value ties with the best.
        has_explored = any(rival.value != favourite.value for rival in returned_to)
        has_explored |= bool(returned_to) and favourite.visits > 3 * returned_to[0].visits
        return Spread(None) if has_explored else None

    def conclude(self, observations: Sequence[Observation[Spread]]) -> Iterator[Finding]:
        neglects = [(each, each.seen.neglect) for each in observations if each.seen.neglect]
        if len(neglects) < max(_MIN_DECISIONS, _MIN_SHARE * len(observations)):
            return
        shown, neglect = max(neglects, key=lambda pair: pair[1].favourites_visits / pair[1].visits)
        yield Finding(
            kind="no-exploration",
            text=f"In {len(neglects)} of {len(observations)} decisions, the search never went back "
            f"to a move that looked as good as its favourite: at tick {shown.tick}, "
            f"{neglect.favourite.name} got {neglect.favourites_visits:,} of {neglect.visits:,} "
            f"visits and {neglect.rival.name} got {neglect.rivals_visits}.",
            cause="The exploration term of UCB has no effect. Its constant is 0 or far too small, "
            "its sign is wrong, or it has the wrong visits in it or a division of whole numbers.",
            sureness=0.75,
            tick=shown.tick,
            preparing=shown.preparing,
            view=neglect.view,
            path=[neglect.rival],
            figures={
                "decisions": len(neglects),
                "examined": len(observations),
                "visits": neglect.visits,
                "favourite's visits": neglect.favourites_visits,
                "rival's visits": neglect.rivals_visits,
            },
        )


def _is_as_good(subject: Subject, tree: SearchTree, rival: ShownNode, favourite: ShownNode) -> bool:
    own, best = value_of(rival), value_of(favourite)
    if rival.marked:
        return False
    if own is None or best is None:
        return (
            not rival.visits
            or rival.value in ("NaN", "Infinity")
            or _has_fared_as_well(subject, rival, favourite)
        )
    # A higher value may be a higher cost, so the simulations must agree.
    is_better = own > best and _has_fared_as_well(subject, rival, favourite)
    return is_better or _is_close(tree, rival, favourite)


def _is_close(tree: SearchTree, rival: ShownNode, favourite: ShownNode) -> bool:
    """Whether the least exploration would make up the difference, with values scaled or not."""
    own, best = value_of(rival), value_of(favourite)
    if own is None or best is None:
        return False
    spread = sqrt(log(tree.visits_below(ROOT)))
    bonus = spread / sqrt(rival.visits) - spread / sqrt(favourite.visits)
    return abs(best - own) <= _LEAST_CONSTANT * bonus * min(1, tree.value_range)


def _has_fared_as_well(subject: Subject, rival: ShownNode, favourite: ShownNode) -> bool:
    ends = subject.simulations.ends_by_action
    if rival.action not in ends or favourite.action not in ends:
        return False

    def results(child: ShownNode) -> tuple[float, float]:
        own = ends[child.action]
        lead = fmean((end.outcome is Outcome.WIN) - (end.outcome is Outcome.LOSS) for end in own)
        return lead, fmean(end.score for end in own)

    return results(rival) > results(favourite)
