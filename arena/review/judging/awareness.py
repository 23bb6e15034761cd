"""Whether the agent knew what a mistake would lead to, by its own simulations at that tick."""

from collections import defaultdict
from dataclasses import dataclass

from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Awareness, Mistake
from tickscope.arena.review.simulations import FROM_ROOT, Simulations
from tickscope.engine import Action, Outcome

_SMALL_RISK = 1 / 3  # To lose by a risk below this is bad luck, if the agent too thought it small.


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
    lost = f"{move.name} lost {ours.failures:,} of {ours.trials:,}"
    if theirs.trials:
        lost += f", and {other.name} {theirs.failures:,} of {theirs.trials:,}"
    figures = f"In its simulations {lost}"
    is_gamble = mistake.measure == "surviving" and mistake.played.chance > 0
    if not ours.failures:
        ticks = "1 tick" if seen[move].depth == 1 else f"{seen[move].depth:,} ticks"
        return "never-simulated", f"It never met the danger. {figures}. It looked {ticks} ahead."
    looked_no_worse = theirs.trials > 0 and ours.share >= theirs.share
    if looked_no_worse and is_gamble:
        return "unlucky", f"Its samples misled it. {figures}."
    if looked_no_worse:
        return "never-simulated", f"The move looked no worse than the better one. {figures}."
    if is_gamble and 1 - min(ours.share, mistake.played.chance) < _SMALL_RISK:
        return "unlucky", f"It took a small risk, and was unlucky. {figures}."
    return "saw-and-went-on", f"It saw the danger, and went on. {figures}."
