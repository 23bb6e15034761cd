"""Collections of plans among an agent's variables, and whether it simulated those plans."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tickscope.arena.finders.accessors import ITSELF, Accessor, accessors_of, is_number
from tickscope.arena.finders.populations.genomes import (
    are_real,
    genes_in,
    is_genome,
    is_index,
    spelled_out,
)
from tickscope.arena.finders.simulated import Path, Simulated
from tickscope.arena.finders.trees.shapes import linked_shape
from tickscope.arena.finders.walking import Reached
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import SimulationContext

MAX_MEMBERS = 5000
_MAX_GROUPS = 12
_ENDING = 1000  # More than any difference in score.


@dataclass(frozen=True, slots=True)
class Member:
    individual: Ref
    at: tuple[Value, ...]  # Its index or key, after that of its group if there are groups.


@dataclass(frozen=True)
class Plans:
    """What may be a population."""

    holder: Reached
    members: Sequence[Member]
    genes: Accessor
    are_keys: bool = False  # Of a map, which is more often a cache than a population.

    def genes_of(self, member: Member) -> tuple[Value, ...]:
        genes = genes_in(self.genes(member.individual))
        return genes[:-1] if self.ends_in_figure else genes

    @cached_property
    def sharing(self) -> int:
        """The most members whose genes are one object."""
        genomes = (self.genes(member.individual) for member in self.members)
        ids = Counter(
            each.id for each in genomes if isinstance(each, Ref) and each.type_name != "str"
        )
        return max(ids.values(), default=0)

    @cached_property
    def has_real_genes(self) -> bool:
        return are_real(genes_in(self.genes(self.members[0].individual)))

    @cached_property
    def ends_in_figure(self) -> bool:
        """Whether a plan's last slot is used for something else, such as its fitness."""
        genomes = [genes_in(self.genes(member.individual)) for member in self.members[:8]]
        lasts = [genes[-1] for genes in genomes if len(genes) > 4]
        return not self.has_real_genes and any(
            is_number(last) and not is_index(last) for last in lasts
        )


def ways_to_genes(individual: Ref) -> list[Accessor]:
    if is_genome(individual):
        return [ITSELF]
    if individual.kind == "sequence" and not any(
        isinstance(each, Ref | str) for each in individual.items(6)
    ):
        return []
    ways = [way for way in accessors_of([individual]) if is_genome(way(individual))]
    return [] if ways and linked_shape(individual) else ways[:4]


def plans_in(holder: Reached) -> Iterator[Plans]:
    collection = holder.ref
    first = _first(collection)
    if first and not (
        holder.holder and holder.holder.ref.type_name == first.type_name and first.fields
    ):
        inner = _first(first)
        # A pair of a plan and its fitness is no group, since not all that it holds are plans.
        is_grouped = inner and collection.size <= _MAX_GROUPS and _is_group(first, inner)
        if inner and is_grouped and (ways := ways_to_genes(inner)):
            members = [
                Member(member.individual, (*group.at, *member.at))
                for group in _members(collection)
                for member in _members(group.individual)
            ]
            yield from (Plans(holder, members, way) for way in ways)
        elif ways := ways_to_genes(first):
            members = _members(collection)
            yield from (Plans(holder, members, way) for way in ways)
    elif collection.kind == "map" and collection.size and is_genome(collection.keys(1)[0]):
        members = [
            Member(genome, (key,))
            for key in collection.keys(MAX_MEMBERS)
            if isinstance(genome := spelled_out(key), Ref)
        ]
        yield Plans(holder, members, ITSELF, are_keys=True)


def _is_group(group: Ref, first: Ref) -> bool:
    return (
        group.size > 1
        and group.kind == "sequence"
        and all(
            each is None or (isinstance(each, Ref) and each.type_name == first.type_name)
            for each in map(spelled_out, group.items(4))
        )
    )


def _first(collection: Ref) -> Ref | None:
    """A record that has a plan and a number in it is not a collection of plans."""
    items = [spelled_out(each) for each in collection.items(3) if each is not None]
    first = items[0] if items else None
    if not isinstance(first, Ref) or first.kind in ("state", "other"):
        return None
    return first if all(isinstance(each, Ref) for each in items) else None


def keyed_items(collection: Ref) -> Iterator[tuple[Value, Value]]:
    keys = collection.keys(MAX_MEMBERS) if collection.kind == "map" else range(MAX_MEMBERS)
    return zip(keys, collection.items(MAX_MEMBERS), strict=False)


def _members(collection: Ref) -> list[Member]:
    entries = ((key, spelled_out(item)) for key, item in keyed_items(collection))
    return [Member(item, (key,)) for key, item in entries if isinstance(item, Ref)]


@dataclass(frozen=True, slots=True)
class Trial:
    """What the simulations say of one plan."""

    is_played: bool = False  # To its last action.
    # By the end of the game, or of the time. Another plan's may have been.
    is_cut_short: bool = False
    is_proof: bool = False  # That it was played as a plan, from the start and not by chance.
    surprise: float = 0.0  # How many more of its actions were played than chance would have it.
    length: int = 0  # Of the part that was played.
    score: float = 0.0  # At its end.
    quality: float = 0.0  # That, with a win or a loss counting for much more.
    cell: tuple[int, int] | None = None  # The avatar's, at its end.
    step: int = -1  # The latest of its simulations.

    @property
    def is_tried(self) -> bool:
        return self.is_played or self.is_cut_short


class Trials:
    def __init__(self, simulated: Simulated, context: SimulationContext, action_count: int) -> None:
        self.simulated = simulated
        self._context = context
        self._by_chance = math.log(simulated.root.count + 1, max(2, action_count))
        self._last = tuple(action for action, _, _ in context.trail(context.step_count - 1))
        # A plan is played in one go. A search that goes back and forth among states has no plans.
        self.are_of_plans = len(context.simulation_ends()) <= 3 * simulated.root.count
        self._known: dict[Path, Trial] = {}

    def is_played(self, plan: Path) -> bool:
        return len(self.simulated.nodes_along(plan)) == len(plan)

    def of(self, plan: Path) -> Trial:
        if plan not in self._known:
            self._known[plan] = self._try(plan)
        return self._known[plan]

    def _try(self, plan: Path) -> Trial:
        simulated = self.simulated
        nodes = simulated.nodes_along(plan)
        if not nodes:
            return Trial()
        is_varied = len(set(plan[: len(nodes)])) > 1  # A row of zeros is no plan.
        surprise = max(0, len(nodes) - self._by_chance - 1) * is_varied
        is_played, end = len(nodes) == len(plan), simulated.node(nodes[-1])
        if not is_played and end.children:
            endings = [node for node in nodes if len(set(simulated.arrivals(node))) > 1]
            if endings:
                end = simulated.node(endings[-1])
            elif plan[: len(self._last)] != self._last:  # Nor did the time end during it.
                return Trial(surprise=surprise * self._is_from_start(nodes))
        is_from_start = self._is_from_start(nodes)
        is_whole = is_played or (not end.children and end.wins + end.deaths > 0)
        (_, playing), (_, won), (_, lost) = simulated.tree.steps_at(end.index, 64)
        steps, ending = [*playing, *won, *lost], (end.wins - end.deaths) / max(1, end.count)
        if not is_played and (won or lost):  # Other plans may have had other luck, and gone on.
            steps = [*won, *lost]
            ending = (len(won) - len(lost)) / len(steps)
        return Trial(
            is_played=is_played,
            is_cut_short=not is_played,
            is_proof=is_whole and is_from_start and (not end.children or surprise > 1),
            surprise=surprise * is_from_start,
            length=len(nodes),
            score=end.mean_score,
            quality=end.mean_score + _ENDING * ending,
            cell=self._context.trail(max(steps))[-1][1] if steps else None,
            step=max(steps, default=-1),
        )

    def _is_from_start(self, nodes: Sequence[int]) -> bool:
        """A search of paths plays each part of a path for itself, or goes on from a kept state."""
        simulated = self.simulated
        for depth in {1, len(nodes) // 2, len(nodes) - 2} & set(range(len(nodes) - 1)):
            going_on, _ = simulated.arrivals(nodes[depth])
            children = simulated.node(nodes[depth]).children
            went_on = sum(simulated.arrivals(child)[1] for child in children)
            if went_on > going_on or (depth > 0 and depth == len(nodes) - 2 and went_on < going_on):
                return False
        return True
