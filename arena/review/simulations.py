"""All that an agent simulated in one decision, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tickscope.engine import Action, Outcome, SimulationContext

FROM_ROOT = -1
MAX_STEPS = 200_000


class Step(NamedTuple):
    """One call of the forward model."""

    parent: int  # The step that led to its state, or FROM_ROOT, or less if that is not known.
    action: Action
    cell: tuple[int, int] | None  # None for a step that only stands for the way to a kept state.
    score: float
    outcome: Outcome | None
    is_on_fresh_copy: bool  # Its state was copied, with fresh luck, after the parent step.


@dataclass(frozen=True)
class Simulations:
    steps: Sequence[Step]
    is_whole: bool  # Otherwise these are only the first.

    @classmethod
    def of(cls, context: SimulationContext) -> "Simulations":
        steps = list(map(Step._make, context.recorded_steps(MAX_STEPS)))
        return cls(steps, is_whole=len(steps) >= max(context.calls, context.step_count))
