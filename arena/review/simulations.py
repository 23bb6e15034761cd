"""All that an agent simulated in one decision, as plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tickscope.engine import Action, Outcome, SimulationContext

FROM_ROOT = -1
MAX_STEPS = 200_000
_MAX_REPLAYED = 20_000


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
    luck: Sequence[tuple[int, int, int] | None] = ()  # Of the first steps, to play them again.

    @classmethod
    def of(cls, context: SimulationContext) -> "Simulations":
        steps = list(map(Step._make, context.recorded_steps(MAX_STEPS)))
        is_whole = len(steps) >= max(context.calls, context.step_count)
        return cls(steps, is_whole, context.recorded_luck(_MAX_REPLAYED))

    @cached_property
    def starts(self) -> list[Step]:
        """The steps from the decision's own state, in order."""
        return [step for step in self.steps if step.parent == FROM_ROOT]

    @cached_property
    def continuations(self) -> Counter[int]:
        """How many steps go on from each step, by its index."""
        return Counter(step.parent for step in self.steps)

    @cached_property
    def ends(self) -> list[int]:
        """The steps from which none goes on: one for each future that the agent saw."""
        return [index for index in range(len(self.steps)) if index not in self.continuations]

    @cached_property
    def first_actions(self) -> list[Action | None]:
        """For each step, the action with which its way left the root, if that is known."""
        firsts: list[Action | None] = []
        for step in self.steps:
            if step.parent >= 0:
                firsts.append(firsts[step.parent])
            else:
                firsts.append(step.action if step.parent == FROM_ROOT else None)
        return firsts

    @cached_property
    def ends_by_action(self) -> dict[Action, list[Step]]:
        """The last step of each future, by its first action."""
        ends: dict[Action, list[Step]] = {}
        for index in self.ends:
            if (first := self.first_actions[index]) is not None:
                ends.setdefault(first, []).append(self.steps[index])
        return ends

    @cached_property
    def uses_kept_states(self) -> bool:
        """Whether some steps were made on states from an earlier decision."""
        return any(step.cell is None or step.parent < FROM_ROOT for step in self.steps)
