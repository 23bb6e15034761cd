"""Whether the agent knew what a mistake would lead to, by its own simulations at that tick."""

from collections import defaultdict
from dataclasses import dataclass

from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Awareness, Mistake
from tickscope.arena.review.simulations import FROM_ROOT, Simulations
from tickscope.engine import Action, Outcome

_SMALL_RISK = 1 / 3  # To lose by a risk below this is bad luck, if the agent too thought it small.
_GAMBLE = 1 / 2  # To lose by a risk above this is only what was to be expected.


@dataclass
class Foresight:
    """Of the simulations that start with one move."""

    survived: Tally
    depth: int = 0  # Of the longest, in ticks.


def foresight(simulations: Simulations, within: int | None) -> dict[Action, Foresight]:
    """Each simulation is followed for `within` ticks: a later loss is some other danger."""
    steps = simulations.steps
    origins: dict[int, tuple[Action, int]] = {}  # Each step's first move and depth.
    for index, step in enumerate(steps):
        if step.parent == FROM_ROOT:
            origins[index] = step.action, 1
        elif step.parent in origins:
            first, depth = origins[step.parent]
            origins[index] = first, depth + 1
    parents = {step.parent for step in steps}
    seen: defaultdict[Action, Foresight] = defaultdict(lambda: Foresight(Tally()))
    for index, (first, depth) in origins.items():
        seen[first].depth = max(seen[first].depth, depth)
        is_end = index not in parents and (within is None or depth < within)
        if is_end or depth == within:
            seen[first].survived.note(steps[index].outcome is not Outcome.LOSS)
    return dict(seen)


def awareness(mistake: Mistake, seen: dict[Action, Foresight]) -> tuple[Awareness, str]:
    move, other = mistake.played.action, mistake.better.action
    if not seen:
        return "never-simulated", "The agent simulated nothing at this tick."
    if move not in seen:
        return "never-simulated", f"The agent never simulated {move.name} at this tick."
    ours, theirs = seen[move].survived, seen[other].survived if other in seen else Tally()
    if not ours.failures:
        ticks = "1 tick" if seen[move].depth == 1 else f"{seen[move].depth:,} ticks"
        return "never-simulated", (
            f"The agent did not see the danger: it looked {ticks} ahead, "
            f"and no simulation of {move.name} lost in that time."
        )
    figures = f"in its simulations {move.name} lost {ours.failures:,} of {ours.trials:,}"
    if theirs.trials:
        figures += f", and {other.name} lost {theirs.failures:,} of {theirs.trials:,}"
    risk = 1 - mistake.played.chance
    is_gamble = mistake.measure == "surviving" and risk <= _GAMBLE
    if is_gamble and theirs.trials and ours.share > theirs.share:
        return "unlucky", f"By chance, {move.name} looked the safer to the agent: {figures}."
    if theirs.trials and ours.share >= theirs.share:
        return "never-simulated", f"The agent did not see that {other.name} was safer: {figures}."
    if is_gamble and max(1 - ours.share, risk) < _SMALL_RISK:
        return "unlucky", f"The agent took a small risk, and was unlucky: {figures}."
    return "saw-and-went-on", f"The agent saw the danger, and went on: {figures}."
