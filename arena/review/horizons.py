"""How far one decision looked, and whether it saw anything there."""

from dataclasses import dataclass

from tickscope.arena.review.simulations import FROM_ROOT, Simulations
from tickscope.engine import State


@dataclass(frozen=True)
class Horizon:
    ticks: int  # Of its longest simulation.
    has_gain_in_sight: bool  # Whether any simulation scored or won.


def horizon_of(simulations: Simulations, state: State) -> Horizon | None:
    """None if its simulations do not tell: there are none, or they go on from earlier decisions."""
    if not simulations.steps or simulations.uses_kept_states or not simulations.is_whole:
        return None
    depths: list[int] = []
    for step in simulations.steps:
        depths.append(1 if step.parent == FROM_ROOT else depths[step.parent] + 1)
    has_gain = any(step.score > state.score or step.outcome == "win" for step in simulations.steps)
    return Horizon(max(depths), has_gain)
