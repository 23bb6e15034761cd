"""Plans of actions, and how they are varied and rated."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tickscope.agents.heuristics import ENDGAME
from tickscope.engine import Action, State

Genes = tuple[Action, ...]


@dataclass(slots=True, eq=False)
class EvolvedPlan:
    genes: Genes
    origin: str
    parents: tuple[Genes, ...] = ()
    parent_ids: tuple[int, ...] = ()
    fitness: float | None = None
    tie_break: float = 0  # Of two plans that are equally fit, the greater ranks first.
    id: int = 0  # Plans are numbered as they are made, from 1 in each decision.
    generation: int = 1  # The one that it was made for.


def random_genes(actions: Sequence[Action], length: int, rng: Random) -> Genes:
    return tuple(rng.choices(actions, k=length))


def crossed(first: Genes, second: Genes, rng: Random) -> Genes:
    """Uniform crossover: each gene comes from either parent."""
    coins = rng.getrandbits(len(first))
    genes = []
    for own, other in zip(first, second, strict=True):
        genes.append(other if coins & 1 else own)
        coins >>= 1
    return tuple(genes)


def offspring(
    pool: Sequence[EvolvedPlan], actions: Sequence[Action], mutation: float, rng: Random
) -> EvolvedPlan:
    """Mutation is a crossover with a random plan, so it redraws about half of the genes."""
    if len(pool) < 2 or rng.random() < mutation:
        parent = rng.choice(pool)
        noise = random_genes(actions, len(parent.genes), rng)
        genes = crossed(parent.genes, noise, rng)
        return EvolvedPlan(genes, "mutated", (parent.genes,), (parent.id,))
    first, second = rng.sample(pool, 2)
    return child_of(first, second, crossed(first.genes, second.genes, rng))


def child_of(first: EvolvedPlan, second: EvolvedPlan, genes: Genes) -> EvolvedPlan:
    return EvolvedPlan(genes, "crossed", (first.genes, second.genes), (first.id, second.id))


def slid(
    plan: EvolvedPlan, ticks: int, length: int, actions: Sequence[Action], rng: Random
) -> EvolvedPlan:
    """The sliding window: drop the genes whose ticks have passed, and fill up at random."""
    rest = plan.genes[ticks : ticks + length]
    return EvolvedPlan(rest + random_genes(actions, length - len(rest), rng), "slid", (rest,))


def summed_delta(start: State, end: State, length: int) -> float:
    """The sum of the delta heuristic over all the genes of a plan that led from `start` to `end`.

    An ending counts again for each gene that is left, so early wins and late deaths rank higher.
    """
    gain = end.score - start.score
    if end.outcome is None:
        return gain
    genes_left = length - (end.tick - start.tick)
    return gain - end.reward + ENDGAME[end.outcome] * (1 + genes_left)
