"""Which number is an individual's fitness, and whether more of it is better."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from tickscope.arena.finders.accessors import (
    Accessor,
    accessors_of,
    choose_role,
    is_close,
    is_number,
)
from tickscope.arena.finders.found import NOTHING, Clues, Role
from tickscope.arena.finders.populations.genomes import spelled_out
from tickscope.arena.finders.populations.plans import MAX_MEMBERS, Plans, Trial, keyed_items
from tickscope.arena.finders.populations.reading import PlanReading
from tickscope.arena.finders.walking import Reached, look_up
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

Column = list[float | None]

HIGHER, LOWER = "higher", "lower"
BETTER = "population.better"
_KEY = "population.fitness"
_WORDS = ("fit", "valu", "score", "reward", "cost", "eval")
_COMPARED = 30
_MIN_ORDERS = 15  # That the members could be in, for a sorted one to tell.


@dataclass(frozen=True)
class Selection:
    """What some individuals were kept for."""

    figure: str
    better: str


class Fitness:
    def __init__(
        self, reading: PlanReading, clues: Clues, selection: Selection | None = None
    ) -> None:
        """With a `selection`, the members are known to have been chosen by it."""
        self._reading, self._clues = reading, clues
        self._given = dict(clues.given)
        if selection:
            self._given = {_KEY: selection.figure, BETTER: selection.better, **clues.given}
        plans, trials = reading.plans, reading.trials
        columns, scores = {}, {}
        for name, values, is_beside in _candidates(plans, clues):
            numbers = [each if is_number(each) else None for each in values]
            columns[name] = _of_the_tried(numbers, trials)
            is_stale = is_beside and _is_of_other_plans(numbers, trials)
            is_copy = is_beside and columns[name] in list(columns.values())[:-1]
            scores[name] = 0.0 if is_stale or is_copy else _score(columns[name], trials, is_beside)
        self._ways = {way.name: way for way in _ways_to_figures(plans)}
        self.columns: Mapping[str, Column] = columns
        self.role = self._choose_figure(columns, scores)
        self.values: Column = columns.get(self.role.chosen) or [None] * len(trials)
        self.better = self._choose_better()

    def _choose_figure(self, columns: Mapping[str, Column], scores: dict[str, float]) -> Role:
        # An individual's own figure comes before one of some object that it refers to.
        distant = {name for name, way in self._ways.items() if len(way.steps) > 1}
        near = [name for name in scores if name not in distant and len(set(columns[name])) > 2]
        if any(scores[name] >= 0.55 for name in near):
            scores = {name: score - 0.4 * (name in distant) for name, score in scores.items()}

        likely = [name for name in scores if scores[name] >= 0.5]
        derived = [name for name in likely if self._is_derived(name, columns[name])]
        words: Sequence[str] = _WORDS
        # An agent that keeps the game's score, and works out another figure too, goes by the other.
        for name in likely:
            if derived and _is_score(columns[name], self._reading.trials):
                best = max(derived, key=scores.__getitem__)
                scores[best] = max(scores[best], 0.62)
                scores[name] = min(scores[name], scores[best] - 0.05)
                words = _WORDS[:1]
        key = _sort_key({name: columns[name] for name in likely if scores[name] >= 0.6})
        if key and any(type(each) is float for each in columns[key]):  # Not a serial number.
            scores[key] = max(scores.values()) + 0.15

        given = self._given
        results = {name: tuple(column) for name, column in columns.items()}
        role = choose_role(_KEY, "fitness", scores, given, hints=words, results=results)
        is_clear = role.chosen == NOTHING or _KEY in given or scores[role.chosen] >= 0.6
        return replace(role, is_sure=role.is_sure and is_clear)

    def _is_derived(self, name: str, column: Column) -> bool:
        """Whether it may be worked out from a plan's game: no count, share, setting or bare score."""
        known, trials = _known(column), self._reading.trials
        if _is_score(column, trials) or not any(type(each) is float for each in known):
            return False
        if len(set(known)) > 1:
            is_share = is_close(sum(known), 1) or is_close(max(known), 1)
            return (
                not is_share and self._is_either_played(column) and _follows_endings(column, trials)
            )
        is_round = is_close(known[0], round(known[0], 2)) and 0 <= known[0] <= 1
        return not is_round or bool(set(self._of_outsiders(name)) - {known[0]})

    def _of_outsiders(self, name: str) -> list[float]:
        way = self._ways.get(name)
        return list(filter(is_number, map(way, self._reading.outsiders))) if way else []

    @property
    def lean(self) -> float:
        """Above 0 if the games and the chosen action say that higher is better, and 0 if they do not tell."""
        agreement = _agreement(self.values, self._reading.trials) or 0
        lean = agreement if abs(agreement) > 0.3 else 0
        played = self.is_played(HIGHER) - self.is_played(LOWER)
        # Where the two disagree the agent has a fault, and is shown by the usual convention.
        return 0.2 if lean > 0.7 and played < 0 else lean + played

    def _choose_better(self) -> Role:
        """By how the plans' games ended, by which of them was played, or else by which were kept."""
        lean = self.lean
        known = _known(self.values)
        if known and not lean:
            dropped = [each for each in self._of_outsiders(self.role.chosen) if each]
            lower = sum(each < min(known) for each in dropped)
            higher = sum(each > max(known) for each in dropped)
            if not (lower and higher):
                lean = 0.06 * (lower - higher)
        if not lean and len(set(known)) > 1:
            lean = -0.01 if known == sorted(known) else 0.01 if len(known) > 2 else 0
        self.has_direction = bool(lean) or len(set(known)) > 1
        scores = {HIGHER: 1 + lean, LOWER: 1 - lean}
        role = choose_role(BETTER, "better if", scores, self._given, margin=0.001)
        chosen = LOWER if role.chosen == LOWER else HIGHER
        # A preparation chooses no action, so there only the games tell of a list that is not sorted.
        is_preparation = self._clues.action is None and not self._clues.is_inside
        is_guess = is_preparation and not self.lean and known != sorted(known, reverse=True)
        is_usual = lean >= 0 and not is_guess
        is_sure = is_usual or lean < -0.1 or role.key in self._given
        return replace(role, chosen=chosen, choices=[HIGHER, LOWER], is_sure=is_sure)

    def is_played(self, better: str) -> bool:
        """Whether one of the best plans begins with the action that was chosen."""
        return self._clues.action in self._openings(self.values, better)

    def _is_either_played(self, column: Column) -> bool:
        action = self._clues.action
        return action is None or any(
            action in self._openings(column, each) for each in (HIGHER, LOWER)
        )

    def _openings(self, column: Column, better: str) -> list[Action]:
        """The first actions of the best plans."""
        best = (max if better == HIGHER else min)(_known(column), default=math.nan)
        pairs = zip(column, self._reading.paths, strict=True)
        return [path[0] for value, path in pairs if value == best and path]


def _known(column: Column) -> list[float]:
    return [each for each in column if each is not None]


def _sort_key(columns: Mapping[str, Column]) -> str | None:
    """The one figure that explains the most of the members' order, if that is unlikely to be chance."""
    orders = {}
    for name, column in columns.items():
        known = _known(column)[:_COMPARED]
        if known in (sorted(known), sorted(known, reverse=True)):
            ties = math.prod(map(math.factorial, Counter(known).values()))
            orders[name] = math.factorial(len(known)) // ties
    most = max(orders.values(), default=0)
    keys = [name for name in orders if orders[name] == most]
    return keys[0] if len(keys) == 1 < len(columns) and most >= _MIN_ORDERS else None


def _is_score(column: Column, trials: Sequence[Trial]) -> bool:
    """Whether it is the game's own, wherever the game went on."""
    playing = [
        (each, trial.score)
        for each, trial in zip(column, trials, strict=True)
        if each is not None and trial.quality == trial.score
    ]
    return bool(playing) and all(is_close(*pair) for pair in playing)


def _follows_endings(column: Column, trials: Sequence[Trial]) -> bool:
    """Plans that end alike are mostly worth the same, whatever their age or their serial number."""
    rows = [
        (trial.quality, trial.cell, each)
        for each, trial in zip(column, trials, strict=True)
        if each is not None
    ]
    return _pairs_among(rows) >= 0.85 * _pairs_among([row[:2] for row in rows])


def _ways_to_figures(plans: Plans) -> list[Accessor]:
    return accessors_of(member.individual for member in (*plans.members[:2], plans.members[-1]))


def _candidates(plans: Plans, clues: Clues) -> Iterator[tuple[str, list[Value], bool]]:
    """A name, a value for each member, and whether those are in a list beside the population."""
    individuals = [member.individual for member in plans.members]
    for way in _ways_to_figures(plans):
        is_gene = isinstance(way.steps[-1], int) and way.steps[:-1] == plans.genes.steps
        if not is_gene and any(is_number(way(each)) for each in individuals[:8] + individuals[-2:]):
            yield way.name, list(map(way, individuals)), False

    if plans.ends_in_figure:
        genomes = map(plans.genes, individuals)
        lasts = [
            each.items()[-1] if isinstance(each, Ref) and each.size else None for each in genomes
        ]
        yield "[-1]", lasts, False

    given = look_up(clues.reading, clues.given.get(_KEY, NOTHING))
    for each in [given, *clues.reached] if given else clues.reached:
        ref = each.ref
        is_own = each.holder is not None and each.holder.ref.id == individuals[0].id
        if ref.kind == "map" and ref.size and (values := _looked_up(plans, ref)):
            yield each.name, values, False
        elif (
            ref.id != plans.holder.ref.id and not is_own and _is_beside(each, plans, each is given)
        ):
            values = _beside(plans, ref)
            if any(map(is_number, values)):
                yield each.name, values, True


def _is_beside(other: Reached, plans: Plans, is_given: bool) -> bool:
    """A list that is still being filled is shorter."""
    ref, population = other.ref, plans.holder.ref
    is_row = (
        other.holder is not None
        and other.holder.ref.kind != "object"
        and not other.path.endswith('"]')
    )
    if ref.kind not in ("sequence", "map") or is_row:
        return False
    if ref.size != population.size and not (is_given and ref.size < population.size):
        return False
    genomes = (plans.genes(each.individual) for each in plans.members)
    return not any(isinstance(genome, Ref) and genome.id == ref.id for genome in genomes)


def _beside(plans: Plans, collection: Ref) -> list[Value]:
    """What it has at each member's own index or key."""
    items: dict[tuple[Value, ...], Value] = {(): collection}
    for _ in plans.members[0].at:
        items = {
            (*at, key): item
            for at, each in items.items()
            if isinstance(each, Ref)
            for key, item in keyed_items(each)
        }
    return [items.get(member.at) for member in plans.members]


def _looked_up(plans: Plans, cache: Ref) -> list[Value] | None:
    """In a map from a plan, or from an individual, to its fitness."""
    if not (isinstance(spelled_out(cache.keys(1)[0]), Ref) and is_number(cache.items(1)[0])):
        return None
    known: dict[object, Value] = {}
    limit = 4 * MAX_MEMBERS
    for key, value in zip(map(spelled_out, cache.keys(limit)), cache.items(limit), strict=False):
        if isinstance(key, Ref):
            known[tuple(key.items()) if key.kind == "sequence" else key.id] = value
    values = [
        known.get(plans.genes_of(each), known.get(each.individual.id)) for each in plans.members
    ]
    return values if any(map(is_number, values)) else None


def _of_the_tried(numbers: Column, trials: Sequence[Trial]) -> Column:
    """A plan that was not simulated has only a default, or its parent's fitness, or the last tick's."""
    untried = {number for number, trial in zip(numbers, trials, strict=True) if not trial.is_tried}
    default = untried if len(untried) == 1 else set()

    def fitness(number: float | None, trial: Trial) -> float | None:
        if number is None or math.isnan(number) or not trial.is_tried:
            return None
        if abs(number) > 1e300 and abs(trial.quality - trial.score) < 1:
            return None  # Only a win or a loss is worth so much.
        return None if trial.is_cut_short and number in default else number

    return list(map(fitness, numbers, trials))


def _is_of_other_plans(numbers: Column, trials: Sequence[Trial]) -> bool:
    """A list of fitnesses often outlives its generation."""
    untried = [number for number, trial in zip(numbers, trials, strict=True) if not trial.is_tried]
    known = [number for number in untried if number is not None and math.isfinite(number)]
    return any(known) or (bool(known) and any(numbers) and len(known) < 3)


def _score(column: Column, trials: Sequence[Trial], is_beside: bool) -> float:
    pairs = [(each, trial) for each, trial in zip(column, trials, strict=True) if each is not None]
    if not pairs:
        return 0.0
    known = [each for each, _ in pairs]
    is_score = _is_score(column, trials)
    is_float = any(type(each) is float for each in known)
    agreement = _agreement(column, trials)
    endings = [(trial.quality, trial.cell) for _, trial in pairs]
    if len(set(known)) == 1:
        if agreement is not None and not is_score:
            return 0.3 + 0.22 * is_float
        if is_score or known[0] == 0:
            return 0.62
        return 0.5 if 0 < known[0] < 1 else 0.4 + 0.21 * is_float  # The first may be a rate.

    alike = _pairs_among(endings)
    follows_endings = _follows_endings(column, trials)
    steps = [second - first for first, second in pairwise(known)]
    is_sorted = len(steps) > 2 and (min(steps) >= 0 or max(steps) <= 0)
    is_label = not is_float and not is_score and not (follows_endings and alike > 1)
    if agreement is None:
        is_serial = len(set(known)) == len(known) and min(known) >= 0
        if is_label:
            return 0.4 if is_serial or not follows_endings else 0.55
        if not is_float and len(set(known)) < 3:
            return 0.6
        return 0.74 + 0.12 * is_sorted + 0.12 * follows_endings
    if abs(agreement) < 0.4:
        # A list that was not sorted along with its population has the right values in the wrong places.
        is_misplaced = is_beside and not follows_endings and _pairs_among(known) >= 0.85 * alike
        return 0.3 if is_misplaced or is_label else 0.56 + 0.12 * follows_endings
    signs = 0.15 * is_score + 0.12 * follows_endings + 0.11 * is_float - 0.35 * is_label
    return 0.6 + 0.3 * abs(agreement) + signs


def _pairs_among(things: Sequence[Hashable]) -> int:
    """How many pairs of them are equal."""
    return sum(math.comb(count, 2) for count in Counter(things).values())


def _agreement(column: Column, trials: Sequence[Trial]) -> float | None:
    """From 1, if the higher figure always had the better game, to -1. None if all games were alike."""
    known = [
        (each, trial.quality)
        for each, trial in zip(column, trials, strict=True)
        if each is not None
    ]
    known = sorted(known, key=lambda pair: pair[1])
    known = known[: _COMPARED // 2] + known[_COMPARED // 2 :][-_COMPARED // 2 :]
    signs = [
        (second > first) - (second < first)
        for (first, worse), (second, better) in combinations(known, 2)
        if better > worse
    ]
    decided = [sign for sign in signs if sign]
    if not signs:
        return None
    return sum(decided) / len(decided) if decided else 0.0


def fitness_of_one(reading: PlanReading, clues: Clues) -> tuple[Role, float | None]:
    """A lone plan's is one of its fields, or a variable that was first set just after the plan's."""
    holder, trial = reading.plans.holder, reading.trials[0]
    individual = reading.plans.members[0].individual
    numbers: dict[str, Value] = {}
    nearest = None
    if reading.plans.genes.steps:
        numbers = {way.name: way(individual) for way in accessors_of([individual], depth=1)}
    if holder.depth == 0:
        scope = holder.frame.variables if holder.frame else clues.reading.agent.fields
        names = list(scope)
        nearest = names[names.index(holder.path) + 1 :][:1] if holder.path in scope else None
        numbers |= scope if not any(map(is_number, numbers.values())) else {}

    scores = {}
    for name, number in numbers.items():
        if is_number(number) and trial.is_tried and abs(number) < 1e300:
            is_own = bool(reading.plans.genes.steps) and name not in (
                scope if holder.depth == 0 else ()
            )
            is_score = is_close(number, trial.score)
            is_near = is_own or [name] == nearest
            scores[name] = 0.2 * (type(number) is float) + 0.35 * is_near + 0.3 * is_score
    role = choose_role(_KEY, "fitness", scores, clues.given, hints=_WORDS)
    is_clear = _KEY in clues.given or not scores or scores.get(role.chosen, 0) > 0.6
    value = numbers.get(role.chosen)
    return replace(role, is_sure=role.is_sure and is_clear), value if is_number(value) else None
