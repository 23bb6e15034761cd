"""One child takes every visit, though the others are as good.

UCB goes back to a child once its bonus makes up for its lower value. So a child that is left alone
sets a limit on the exploration constant, and the fault is that this limit is next to nothing. A search
that explores at random has no bonus either, but it does go back to children that have done worse.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt
from statistics import fmean

from tickscope.arena.evidence.models import ShownNode
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.pruning import may_be_pruned
from tickscope.arena.review.detectors.search_tree import ROOT, SearchTree, value_of
from tickscope.arena.review.models import Finding
from tickscope.arena.review.simulations import Simulations, Step
from tickscope.engine import Action, Outcome

_MIN_VISITS_EACH = 5  # On average. With fewer, a search that explores at random may miss a child.
# Constants of UCB, for rewards from 0 to 1. The usual ones are from 0.3 to 2.
_NO_CONSTANT = 0.08
_SMALL_CONSTANT = 0.2  # It is enough if the search is also never seen to try a worse child again.
_MIN_DECISIONS = 4
_MIN_SHARE = 0.6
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
    neglect: Neglect | None
    is_shared: bool  # Whether the search has gone back to a child that does not tie with the best.
    chances: int  # Iterations before which some child had done worse than another in every way,
    taken: int  # and those that went to such a child.


class NoExploration:
    def observe(self, subject: Subject) -> Spread | None:
        tree = SearchTree.of(subject)
        if tree is None or len(tree.top) < 2:
            return None
        if tree.visits_below(ROOT) < _MIN_VISITS_EACH * len(tree.top):
            return None
        favourite, *rivals = sorted(tree.top, key=lambda child: -child.visits)
        is_shared = any(
            rival.visits > _first_visit(tree)
            and (rival.value != favourite.value or favourite.visits > 3 * rival.visits)
            for rival in rivals
        )
        neglect = _neglect(subject, tree, favourite, rivals)
        return Spread(tree.view.id, neglect, is_shared, *_chances_to_explore(subject.simulations))

    def conclude(self, observations: Sequence[Observation[Spread]]) -> Iterator[Finding]:
        seen = [each.seen for each in observations]
        neglects = [(each, each.seen.neglect) for each in observations if each.seen.neglect]
        chances, taken = sum(each.chances for each in seen), sum(each.taken for each in seen)
        if chances >= _MIN_CHANCES and taken <= _TAKEN_BY_NO_SEARCH * chances:
            needed = len(observations) / 5
        else:
            neglects = [(each, neglect) for each, neglect in neglects if neglect.is_total]
            shared = sum(
                each.is_shared and not (each.neglect and each.neglect.is_total) for each in seen
            )
            needed = _MIN_SHARE * (len(neglects) + shared)
        if len(neglects) < max(_MIN_DECISIONS, needed):
            return
        shown, neglect = max(neglects, key=lambda pair: pair[1].favourite.visits / pair[1].visits)
        favourite, rival = neglect.favourite, neglect.rival
        yield Finding(
            kind="no-exploration",
            text=f"In {len(neglects)} of {len(observations)} decisions, the search neglected a move "
            f"that looked about as good as its favourite: at tick {shown.tick}, "
            f"{favourite.action.name} got {favourite.visits:,} of {neglect.visits:,} visits "
            f"and {rival.action.name} got {rival.visits:,}.",
            cause=_CAUSE,
            sureness=0.75,
            tick=shown.tick,
            preparing=shown.preparing,
            view=shown.seen.view,
            path=[rival.action],
            figures={
                "decisions": len(neglects),
                "examined": len(observations),
                "visits": neglect.visits,
                "favourite's visits": favourite.visits,
                "rival's visits": rival.visits,
            },
        )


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


def _chances_to_explore(simulations: Simulations) -> tuple[int, int]:
    """How often some first move had done worse than another by any reward, and how often it was tried."""
    worst: dict[Action, float] = {}
    best: dict[Action, float] = {}
    behind: set[Action] = set()
    chances = taken = 0
    for index in simulations.ends:
        action, end = simulations.first_actions[index], simulations.steps[index]
        if action is None:
            continue
        chances += bool(behind)
        taken += action in behind
        result = {Outcome.WIN: inf, Outcome.LOSS: -inf, None: end.score}[end.outcome]
        if action in best and worst[action] <= result <= best[action]:
            continue
        worst[action] = min(result, worst.get(action, inf))
        best[action] = max(result, best.get(action, -inf))
        behind = {
            each
            for each in best
            for other in best
            if best[each] <= worst[other] and worst[each] < best[other]
        }
    return chances, taken
