"""What judging finds of one move, before it is put into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Measure
from tickscope.engine import Action

Proof = Literal["any luck", "its own luck"]


@dataclass
class Prospect:
    """How a move does, judged before its luck falls."""

    action: Action
    tally: Tally = field(default_factory=Tally)
    proof: Proof | None = None  # That it succeeds, or that nothing after it can.
    continuation: Sequence[Action] = ()  # A way to succeed after it.


@dataclass(frozen=True)
class Comparison:
    """The move played at a tick, and one that does better."""

    tick: int
    measure: Measure
    played: Prospect
    better: Prospect
    is_decisive: bool  # No win was found from any later position.
    is_sampled: bool = True  # Otherwise luck plays no part, and one win stands for all.

    @property
    def loss(self) -> float:
        return self.better.tally.share - self.played.tally.share
