"""One child takes every visit, though the others are as good.

UCB goes back to a child once its bonus makes up for its lower value. So a child that is left alone
sets a limit on the exploration constant, and the fault is that this limit is next to nothing. A search
that explores at random has no bonus either, but it does go back to children that have done worse.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt
from statistics import fmean

from tickscope.arena.evidence.models import ShownNode
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.going_back import Chances, chances_to_explore
from tickscope.arena.review.detectors.pruning import may_be_pruned
from tickscope.arena.review.detectors.search_tree import ROOT, SearchTree, value_of
from tickscope.arena.review.models import Finding
from tickscope.arena.review.simulations import Step
from tickscope.engine import Action, Outcome

_MIN_VISITS_EACH = 5  # On average. With fewer, a search that explores at random may miss a child.
# Constants of UCB, for rewards from 0 to 1. The usual ones are from 0.3 to 2.
_NO_CONSTANT = 0.08
_SMALL_CONSTANT = 0.2  # It is enough if the search is also never seen to try a worse child again.
_MIN_DECISIONS = 4
_MIN_SHARE = 0.6
_MIN_TIES = 12
# A search that is random in one selection of 20 takes more than 1% of its chances to explore.
_MIN_CHANCES, _TAKEN_BY_NO_SEARCH = 200, 0.006

_CAUSE = (
    "The exploration term of UCB has no effect. Its constant is 0 or far too small, its sign is "
    "wrong, or it has the wrong visits in it or a division of whole numbers."
)


@dataclass(frozen=True)
class Neglect:
    favourite: ShownNode
    rival: ShownNode
    visits: int
    is_total: bool  # The rival was never gone back to, and no constant at all would explain it.


@dataclass(frozen=True)
class Spread:
    view: str
    widest: Neglect  # The favourite and the least visited child, whatever their values.
    neglect: Neglect | None
    is_shared: bool  # Whether the search has gone back to a child that does not tie with the best.
    chances: Chances
    uneven_ties: list[bool]  # For each group of siblings with equal values.


Example = tuple[Observation[Spread], Neglect]


class NoExploration:
    def observe(self, subject: Subject) -> Spread | None:
        tree = SearchTree.of(subject)
        if tree is None or len(tree.top) < 2:
            return None
        visits = tree.visits_below(ROOT)
        if visits < _MIN_VISITS_EACH * len(tree.top):
            return None
        favourite, *rivals = sorted(tree.top, key=lambda child: -child.visits)
        is_shared = any(
            rival.visits > _first_visit(tree)
            and (rival.value != favourite.value or favourite.visits > 3 * rival.visits)
            for rival in rivals
        )
        return Spread(
            view=tree.view.id,
            widest=Neglect(favourite, rivals[-1], visits, is_total=False),
            neglect=_neglect(subject, tree, favourite, rivals),
            is_shared=is_shared,
            chances=chances_to_explore(subject.simulations),
            uneven_ties=list(_uneven_ties(tree)),
        )

    def conclude(self, observations: Sequence[Observation[Spread]]) -> Iterator[Finding]:
        chances = [each.seen.chances for each in observations]
        count, taken = sum(each.offered for each in chances), sum(each.taken for each in chances)
        never_goes_back = count >= _MIN_CHANCES and taken <= _TAKEN_BY_NO_SEARCH * count
        if examples := _neglects(observations, never_goes_back=never_goes_back):
            words = "neglected a move that looked about as good as its favourite"
        elif never_goes_back and (examples := _without_bonus(observations)):
            words = "dropped a move for good as soon as it had done worse than another"
        if len(examples) < _MIN_DECISIONS:
            return
        shown, neglect = max(examples, key=lambda pair: pair[1].favourite.visits / pair[1].visits)
        favourite, rival = neglect.favourite, neglect.rival
        yield Finding(
            kind="no-exploration",
            text=f"In {len(examples)} of {len(observations)} decisions, the search {words}: "
            f"at tick {shown.tick}, {favourite.action.name} got {favourite.visits:,} of "
            f"{neglect.visits:,} visits and {rival.action.name} got {rival.visits:,}.",
            cause=_CAUSE,
            sureness=0.75,
            tick=shown.tick,
            preparing=shown.preparing,
            view=shown.seen.view,
            path=[rival.action],
            figures={
                "decisions": len(examples),
                "examined": len(observations),
                "visits": neglect.visits,
                "favourite's visits": favourite.visits,
                "rival's visits": rival.visits,
            },
        )


def _neglects(
    observations: Sequence[Observation[Spread]], *, never_goes_back: bool
) -> list[Example]:
    """None unless they are too many for chance."""
    neglects = [(each, each.seen.neglect) for each in observations if each.seen.neglect]
    needed = len(observations) / 5
    if not never_goes_back:
        neglects = [(each, neglect) for each, neglect in neglects if neglect.is_total]
        ticks = {each.tick for each, _ in neglects}
        needed = _MIN_SHARE * sum(
            each.seen.is_shared or each.tick in ticks for each in observations
        )
    return neglects if len(neglects) >= max(_MIN_DECISIONS, needed) else []


def _without_bonus(observations: Sequence[Observation[Spread]]) -> list[Example]:
    """Any bonus, however small beside the rewards, shares the visits of equal children evenly."""
    ties = [is_uneven for each in observations for is_uneven in each.seen.uneven_ties]
    by_score = sum(each.seen.chances.by_score for each in observations)
    if len(ties) < _MIN_TIES or fmean(ties) < 0.2 or by_score < _MIN_CHANCES / 3:
        return []
    dropping = [each for each in observations if each.seen.chances.offered]
    return [(each, each.seen.widest) for each in dropping if not each.seen.chances.taken]


def _uneven_ties(tree: SearchTree) -> Iterator[bool]:
    for children in tree.families.values():
        visits_by_value = defaultdict(list)
        for child in children:
            if (value := value_of(child)) is not None:
                visits_by_value[round(value, 4)].append(child.visits)
        for visits in visits_by_value.values():
            if len(visits) > 1 and sum(visits) >= len(visits) + 2:
                yield max(visits) - min(visits) > 1


def _first_visit(tree: SearchTree) -> int:
    """The count of a node that has been visited once. Some begin at 1."""
    return 2 if all(node.visits > 1 for node in tree.nodes[1:]) else 1


def _neglect(
    subject: Subject, tree: SearchTree, favourite: ShownNode, rivals: Sequence[ShownNode]
) -> Neglect | None:
    visits = tree.visits_below(ROOT)
    returned_to = [rival for rival in rivals if rival.visits > _first_visit(tree)]
    neglects = []
    for rival in reversed(rivals):
        may_be_ruled_out = rival.marked or (returned_to and not rival.visits)
        if may_be_ruled_out or 2 * rival.visits > favourite.visits:
            continue
        limit = _highest_constant(subject, tree, rival, favourite)
        if limit > _SMALL_CONSTANT or may_be_pruned(subject.state, rival.action):
            continue
        # A random selection may have missed this child, but then it has gone back to others.
        is_alone = all(
            _highest_constant(subject, tree, each, favourite) > _NO_CONSTANT for each in returned_to
        )
        is_total = limit <= _NO_CONSTANT and rival not in returned_to and is_alone
        neglects.append(Neglect(favourite, rival, visits, is_total))
    return max(neglects, key=lambda each: each.is_total, default=None)


def _highest_constant(
    subject: Subject, tree: SearchTree, rival: ShownNode, favourite: ShownNode
) -> float:
    """With which UCB would leave the rival as it is, whether it scales its values or not."""
    own, best = value_of(rival), value_of(favourite)
    if not rival.visits or "NaN" in (rival.value, favourite.value):
        return 0
    if own is None or best is None or rival.visits == favourite.visits:
        return inf
    # A higher value may be a higher cost, so the simulations must agree.
    if own == best or (own > best and _has_done_better(subject, rival.action, favourite.action)):
        return 0
    spread = sqrt(log(tree.visits_below(ROOT)))
    bonus = spread / sqrt(rival.visits) - spread / sqrt(favourite.visits)
    return abs(best - own) / (bonus * min(1, tree.value_range))


def _has_done_better(subject: Subject, action: Action, other: Action) -> bool:
    ends = subject.simulations.ends_by_action

    def results(own: Sequence[Step]) -> tuple[float, float]:
        lead = fmean((end.outcome is Outcome.WIN) - (end.outcome is Outcome.LOSS) for end in own)
        return lead, fmean(end.score for end in own)

    return action in ends and other in ends and results(ends[action]) > results(ends[other])
