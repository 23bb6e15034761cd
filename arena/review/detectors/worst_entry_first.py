"""`worst-entry-first`: a best-first search takes the entry with the highest g + distance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tickscope.agents.views import Cell
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.open_lists import open_list_in, step_of_take
from tickscope.engine import Category

_LEAST_TAKES = 8  # Fewer may fit any order by chance.
_LEAST_DECISIONS = 0.5  # The share of them that must show it.


@dataclass(frozen=True)
class Order:
    is_reversed: bool
    target: Cell | None
    takes: int
    step: int | None
    view: str


class WorstEntryFirst:
    def observe(self, subject: Subject) -> Order | None:
        view, log = open_list_in(subject.evidence), subject.search_log
        if view is None or log is None or log.count < _LEAST_TAKES:
            return None
        step = step_of_take(1, log, subject.evidence, subject.steps)
        is_reversed = log.is_reversed and not _may_flee(log.target, subject)
        return Order(is_reversed, log.target, log.count, step, view.id)

    def conclude(self, observations: Sequence[Observation[Order]]) -> Iterator[Finding]:
        faulty = [each for each in observations if each.seen.is_reversed]
        if not faulty or len(faulty) < _LEAST_DECISIONS * len(observations):
            return
        first = faulty[0]
        column, row = first.seen.target or (0, 0)
        yield Finding(
            kind="worst-entry-first",
            text=(
                f"In {len(faulty)} of {len(observations)} searches the open list gave up first the "
                f"entry with the highest cost plus distance to the target, such as ({column:g}, {row:g})."
            ),
            cause=(
                "The comparison is the wrong way round, or f is negated, or a sorted list is taken "
                "from at the wrong end. A* takes the lowest f first."
            ),
            sureness=0.6 + 0.3 * len(faulty) / len(observations),
            tick=first.tick,
            preparing=first.preparing,
            step=first.seen.step,
            view=first.seen.view,
            figures={"searches": len(faulty), "examined": len(observations)},
        )


def _may_flee(target: Cell | None, subject: Subject) -> bool:
    """The longest way that leads farthest from a monster is a sound thing to want."""
    if target is None:
        return True
    sprites = subject.state.at(round(target[0]), round(target[1]))
    return any(each.category is Category.NPC for each in sprites)
