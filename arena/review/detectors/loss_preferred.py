"""`loss-preferred`: the search favours moves that its own simulations show to lose."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tickscope.arena.review.dangers import STOP, Danger, dangers_of
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.searches import HIGH, LOW

KIND = "loss-preferred"

_LEAST_SHARE = 0.6  # Of the times that it had the choice. A sound search hardly ever takes a loss.
_ENOUGH = 1.0  # Of the dangers' weights. An agent that seeks death soon ends its game.
_CLEAR_LEAN = 2  # Decisions more whose move came from one end of the figures than from the other.

_REWARDED = (
    "A lost game gets a better reward than one that goes on. Check the reward's sign, "
    "the test for who has won, and whether a maximum is taken where a minimum is meant."
)
TAKEN_FOR_GOAL = (
    "The end of the game is taken for the goal, or is given the best priority, even when it is a "
    "loss. Test who has won, and drop the states that are lost."
)


class LossPreferred:
    def observe(self, subject: Subject) -> list[Danger] | None:
        return list(dangers_of(subject)) or None

    def conclude(self, observations: Sequence[Observation[list[Danger]]]) -> Iterator[Finding]:
        by_source: dict[str, list[Observation[Danger]]] = defaultdict(list)
        for each in observations:
            for danger in each.seen:
                by_source[danger.source].append(Observation(each.tick, each.preparing, danger))
        findings = (_finding(dangers) for dangers in by_source.values())
        yield from [each for each in findings if each][:1]


def _finding(observations: Sequence[Observation[Danger]]) -> Finding | None:
    """Where a figure has two ends, the one that the agent plays is the one that it prefers."""
    lean = sum(each.seen.end_played for each in observations)
    end = LOW if lean < 0 else HIGH
    faced = [each for each in observations if each.seen.is_faced and each.seen.end in (0, end)]
    if abs(lean) < _CLEAR_LEAN:
        # Lost plans are rightly at one end, so such a hint needs the good end to be known.
        faced = [each for each in faced if not (each.seen.is_hint and each.seen.end)]
    taken = [each for each in faced if each.seen.weight]
    # An agent that is stuck makes the same decision again, which says nothing new.
    weight = sum({each.seen.text: each.seen.weight for each in taken}.values())
    if weight < _ENOUGH or len(taken) < _LEAST_SHARE * len(faced):
        return None
    if all(each.seen.is_hint for each in taken):
        return None
    shown = max(taken, key=lambda each: (each.seen.weight, -len(each.seen.path), each.tick))
    danger, ticks = shown.seen, len({each.tick for each in taken})
    others = f", and it favoured a loss in {ticks} decisions in all" if ticks > 1 else ""
    return Finding(
        kind=KIND,
        text=f"At tick {shown.tick}, {danger.text}{others}.",
        cause=TAKEN_FOR_GOAL if danger.source == STOP else _REWARDED,
        sureness=0.9,
        tick=shown.tick,
        preparing=shown.preparing,
        step=danger.step,
        view=danger.view,
        path=list(danger.path),
        figures={**danger.figures, "decisions": ticks},
    )
