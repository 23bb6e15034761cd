"""`population-collapsed`: the individuals are all one plan, or are one object.

A sound population may converge too. But it goes on simulating mutants, and its one plan has taken
generations to spread.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from tickscope.arena.evidence.models import ShownPopulation
from tickscope.arena.finders.simulated import Path
from tickscope.arena.review import searches
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.searches import Playout

KIND = "population-collapsed"

_LEAST_SIZE = 3
_LEAST_LENGTH = 3  # Plans that end sooner are alike by chance.
_NEARLY_ALL = 0.75  # Of the individuals. An elite may stand apart.
_LEAST_DECISIONS, _LEAST_SHARE = 3, 0.5
_STALLED = 0.3  # The share of the simulations, at the end, that must have brought nothing new.
_LEAST_STALLED = 20  # And their number, since one child in five may be all that mutates.

_ONE_OBJECT, _NO_VARIETY, _ONE_START = "one object", "no variety", "one start"
_CAUSES = {
    _ONE_OBJECT: "The individuals share one list of genes, so changing one changes them all. "
    "Make each of them anew, and copy a parent's genes before mutating them.",
    _NO_VARIETY: "Mutation has no effect. Its rate may be 0, its result may be thrown away, "
    "or its random numbers may be the same each time.",
    _ONE_START: "The first generation is made of one individual. "
    "Draw each one by itself, and do not seed the random numbers anew for each.",
}


@dataclass(frozen=True)
class Variety:
    view: str
    size: int
    collapse: str  # How it has collapsed, if it has.
    text: str = ""
    is_shared: bool = False  # Its individuals were seen to be one object, so one decision tells.


class PopulationCollapsed:
    def observe(self, subject: Subject) -> Variety | None:
        views = [
            each for each in searches.searches_of(subject) if isinstance(each, ShownPopulation)
        ]
        if not views or len(views[0].individuals) < _LEAST_SIZE:
            return None
        view, playouts = views[0], searches.playouts_of(subject)
        plans = Counter(tuple(each.genes) for each in view.individuals)
        (plan, count), size = plans.most_common(1)[0], plans.total()
        if not playouts or min(len(plan), len(playouts[-1].actions)) < _LEAST_LENGTH:
            return None
        is_uniform = count >= _NEARLY_ALL * size
        is_shared = max((each.sharing for each in subject.found), default=0) >= count > size / 2
        some = f"all {size}" if count == size else f"{count} of the {size}"
        if (is_uniform or is_shared) and _is_brand_new(plan, playouts, size):
            state = "shared one list of genes" if is_shared else "were the same plan"
            return Variety(view.id, size, _ONE_OBJECT, f"{some} individuals {state}", is_shared)

        stalled = _stalled(plans, playouts)
        share = _STALLED if is_uniform else 2 * _STALLED
        if 2 * len(plans) <= size + 1 and stalled >= max(
            _LEAST_STALLED, 2 * size, share * len(playouts)
        ):
            kinds = "one plan" if len(plans) == 1 else f"{len(plans)} plans"
            text = (
                f"its {size} individuals were copies of {kinds}, "
                f"and the last {stalled:,} of {len(playouts):,} simulations tried nothing else"
            )
            return Variety(view.id, size, _NO_VARIETY, text)
        if _begins_as_one(playouts, size):
            text = f"the first generation was one plan, simulated {size} times"
            return Variety(view.id, size, _ONE_START, text)
        return Variety(view.id, size, "")

    def conclude(self, observations: Sequence[Observation[Variety]]) -> Iterator[Finding]:
        collapsed = [each for each in observations if each.seen.collapse]
        least = 1 if all(each.seen.is_shared for each in observations) else _LEAST_DECISIONS
        if len(collapsed) < max(least, _LEAST_SHARE * len(observations)):
            return
        collapse = Counter(each.seen.collapse for each in collapsed).most_common(1)[0][0]
        # A sound agent may begin each tick with copies of the last one's best, but not its first.
        if collapse == _ONE_START and not observations[0].seen.collapse:
            return
        shown = next(each for each in collapsed if each.seen.collapse == collapse)
        yield Finding(
            kind=KIND,
            text=f"In {len(collapsed)} of {len(observations)} decisions the population had no "
            f"variety: at tick {shown.tick}, {shown.seen.text}.",
            cause=_CAUSES[collapse],
            sureness=0.7 if collapse == _ONE_START else 0.92,
            tick=shown.tick,
            preparing=shown.preparing,
            step=0 if collapse == _ONE_START else None,
            view=shown.seen.view,
            figures={
                "collapsed": len(collapsed),
                "decisions": len(observations),
                "individuals": shown.seen.size,
            },
        )


def _is_of(playout: Playout, plan: Path) -> bool:
    return playout.actions[: len(plan)] == plan[: len(playout.actions)]


def _is_brand_new(plan: Path, playouts: Sequence[Playout], size: int) -> bool:
    """Whether it is the last that was simulated, and has had no time to spread by selection."""
    latest = _stalled([plan], playouts)
    if len(playouts) < size or not 0 < latest <= 2 * size:
        return False
    return not any(each.actions == playouts[-1].actions for each in playouts[:-latest])


def _stalled(plans: Collection[Path], playouts: Sequence[Playout]) -> int:
    """How many of the last simulations were all of these plans."""
    latest = takewhile(lambda each: any(_is_of(each, plan) for plan in plans), reversed(playouts))
    return sum(1 for _ in latest)


def _begins_as_one(playouts: Sequence[Playout], size: int) -> bool:
    """Not if it simulates every plan several times, or begins from a plan of one action."""
    plan = playouts[0].actions
    if len(playouts) < size or len(plan) < _LEAST_LENGTH or len(set(plan)) == 1:
        return False
    later = playouts[size : 3 * size]
    is_resampled = len(later) > 1 and len({each.actions for each in later}) <= 2
    return not is_resampled and all(_is_of(each, plan) for each in playouts[:size])
