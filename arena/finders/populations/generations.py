"""Which of several lists of plans is the population, and not its offspring, its elite or an archive."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from tickscope.arena.finders.found import Clues
from tickscope.arena.finders.populations.fitness import HIGHER, LOWER, Fitness, Selection
from tickscope.arena.finders.populations.reading import PlanReading

_COMPARED = 30


@dataclass(frozen=True)
class Generation:
    reading: PlanReading
    fitness: Fitness

    @property
    def freshness(self) -> list[float]:
        """When its plans were simulated, the latest first. Those that were not are yet to be."""
        steps = (trial.step if trial.is_tried else math.inf for trial in self.reading.trials)
        return sorted(steps, reverse=True)

    @cached_property
    def rated(self) -> dict[int, float]:
        """The fitness of each individual that has one, by its id, in the members' order."""
        pairs = zip(self.reading.plans.members, self.fitness.values, strict=True)
        return {member.individual.id: value for member, value in pairs if value is not None}

    @cached_property
    def ids(self) -> set[int]:
        return {member.individual.id for member in self.reading.plans.members}

    @cached_property
    def is_archive(self) -> bool:
        """Whether its members joined it one by one, with many other plans simulated in between."""
        tried = [trial for trial in self.reading.trials if trial.is_tried][:_COMPARED]
        steps = [trial.step for trial in tried]
        later = [second > first for first, second in combinations(steps, 2) if first != second]
        if len(tried) < 3 or sum(later) <= 0.7 * len(later):
            return False
        own_calls = sum(trial.length for trial in tried)
        return steps[-1] - steps[len(steps) // 3] > 2 * own_calls

    def has_one_of_each(self, other: "Generation") -> bool:
        """Whether it has a member for each generation of the other, and is not ranked."""
        values = list(self.rated.values())
        is_ranked = len(set(values)) > 1 and values == sorted(
            values, reverse=self.fitness.better.chosen == HIGHER
        )
        if is_ranked or len(other.rated) < 3 or len(self.ids & other.ids) > 1:
            return False
        if self.freshness[-1] >= other.freshness[-1]:  # Its oldest is no older.
            return False
        generations = self.reading.simulation_count / len(other.reading.paths)
        return generations - 1 <= len(self.reading.paths) <= 1.25 * generations

    def is_made_before(self, other: "Generation") -> bool:
        """Of two locals of one call, the first outlives the turns of the loop that makes the second."""
        own, others = self.reading.plans.holder, other.reading.plans.holder
        if own.frame is None or own.frame is not others.frame or own.depth or others.depth:
            return False
        names = list(own.frame.variables)
        return names.index(own.path) < names.index(others.path)

    def selection_from(self, offspring: "Generation") -> Selection | None:
        """If it is the best of those and of some others, in order. An elite is not.

        Survivors may all be worth the same, and then only the offspring tell which figure counts.
        """
        if self.has_one_of_each(offspring) and not self.is_made_before(offspring):
            return None
        figure, other = (self if self.rated else offspring).fitness.role.chosen, offspring.rated
        values = [each for each in self.fitness.columns.get(figure, ()) if each is not None]
        dropped = [other[each] for each in other if each not in self.ids]
        is_fewer, is_lasting = len(values) < len(other), self.is_made_before(offspring)
        is_mixed = not is_fewer or len(dropped) < len(other)
        has_others = bool(self.ids - other.keys())
        if (
            len(values) < 3
            or not dropped
            or not ((is_mixed and has_others) or (is_fewer and is_lasting))
        ):
            return None
        directions = [self.fitness.better.chosen]
        if is_fewer:
            lean = offspring.fitness.lean
            directions = [HIGHER] * (lean >= 0) + [LOWER] * (lean <= 0)
        for better in directions:
            sign = 1 if better == HIGHER else -1
            kept, lost = [sign * each for each in values], [sign * each for each in dropped]
            if kept == sorted(kept, reverse=True) and min(lost) < kept[0] and max(lost) <= kept[-1]:
                return Selection(figure, better)
        return None


def generations_of(readings: Mapping[str, PlanReading], clues: Clues) -> dict[str, Generation]:
    """Survivors are given the fitness that they were selected by."""
    apart = {name: Generation(each, Fitness(each, clues)) for name, each in readings.items()}
    generations = dict(apart)
    for name, each in apart.items():
        if selection := next(filter(None, map(each.selection_from, apart.values())), None):
            generations[name] = Generation(each.reading, Fitness(each.reading, clues, selection))
    return generations


def is_in_doubt(chosen: Generation, rivals: Sequence[Generation]) -> bool:
    """Whether another list, of another size, could as well be the population."""
    for rival in rivals:
        if len(rival.rated) < 3 or len(rival.ids) == len(chosen.ids) or rival.is_archive:
            continue
        if chosen.selection_from(rival):
            if chosen.ids <= rival.ids or chosen.has_one_of_each(rival):  # An elite or an archive?
                return True
        elif rival.is_made_before(chosen) or (chosen.is_archive and not rival.ids <= chosen.ids):
            return True
    return False


def currency(generation: Generation, rivals: Sequence[Generation], clues: Clues) -> float:
    """How likely it is to be the population itself, and not its parents, its elite or its offspring."""
    reading, fitness = generation.reading, generation.fitness
    holder, size = reading.plans.holder, len(reading.paths)
    sizes = [len(each.reading.paths) for each in rivals if not each.reading.plans.are_keys]
    usual_size = max(sizes or [size], key=lambda each: (each > 2, sizes.count(each), each))
    peers = [each for each in rivals if len(each.reading.paths) == size and each.rated]
    is_newest = all(generation.freshness >= each.freshness for each in peers)
    is_first = generation is next((each for each in rivals if each.rated), None)
    is_offspring = any(each.selection_from(generation) for each in rivals)
    is_archive = generation.is_archive or any(
        generation.has_one_of_each(each) and len(each.reading.paths) != size for each in rivals
    )
    is_drawn = len(generation.ids) < size and any(
        len(each.ids) == size for each in peers
    )  # Parents.
    is_survivor = any(map(generation.selection_from, rivals))
    return (
        1.2 * bool(generation.rated)
        + 0.6 * (holder.frame is None)
        + 0.6 * min(size, usual_size) / max(size, usual_size)
        + 0.3 * fitness.is_played(fitness.better.chosen)
        + 0.35 * is_newest
        + 0.2 * is_first  # It is made before the loop that makes the others.
        - 1.2 * (size == 2 < usual_size)  # A pair of parents, or of children.
        - 1.0 * is_offspring
        - 1.0 * (is_archive and not is_survivor)
        - 0.4 * is_drawn
        - 0.1 * holder.depth
        - 0.8 * reading.has_moved_on
        - 1.2 * reading.plans.are_keys
    )
