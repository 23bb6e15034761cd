"""Plans of actions, and how they are varied and rated."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tickscope.agents.heuristics import ENDGAME
from tickscope.engine import Action, State

Genes = tuple[Action, ...]


@dataclass(slots=True)
class Plan:
    genes: Genes
    origin: str
    parents: tuple[Genes, ...] = ()
    fitness: float | None = None


def random_genes(actions: Sequence[Action], length: int, rng: Random) -> Genes:
    return tuple(rng.choices(actions, k=length))


def crossed(first: Genes, second: Genes, rng: Random) -> Genes:
    """Uniform crossover: each gene comes from either parent."""
    coins = rng.getrandbits(len(first))
    return tuple(
        [second[place] if coins >> place & 1 else gene for place, gene in enumerate(first)]
    )


def offspring(
    pool: Sequence[Plan], actions: Sequence[Action], mutation: float, rng: Random
) -> Plan:
    """Mutation is a crossover with a random plan, so it redraws about half of the genes."""
    if len(pool) < 2 or rng.random() < mutation:
        parent = rng.choice(pool).genes
        return Plan(
            crossed(parent, random_genes(actions, len(parent), rng), rng), "mutated", (parent,)
        )
    first, second = (plan.genes for plan in rng.sample(pool, 2))
    return Plan(crossed(first, second, rng), "crossed", (first, second))


def slid(plan: Plan, length: int, actions: Sequence[Action], rng: Random) -> Plan:
    """The sliding window: drop the gene whose tick has passed, and fill up at random."""
    rest = plan.genes[1 : length + 1]
    return Plan(rest + random_genes(actions, length - len(rest), rng), "slid")


def fitness_of(genes: Genes, start: State) -> float:
    """The sum of the delta heuristic over all the genes, along one simulation.

    An ending counts again for each gene that is left, so early wins and late deaths rank higher.
    """
    future = start.copy()
    played = future.follow(genes)
    gain = future.score - start.score
    if future.outcome is None:
        return gain
    return gain - future.reward + ENDGAME[future.outcome] * (len(genes) - played + 1)
