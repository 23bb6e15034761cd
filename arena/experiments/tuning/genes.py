"""The parameters that are tuned, and Blank & Sander's way of breeding their values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import expm1, log1p
from random import Random

from tickscope.agents.parameters import Value

MUTATION_CHANCE = 0.7  # Of an offspring being a mutant rather than a cross.
REDRAW_CHANCE = 0.3  # Of each of a mutant's genes.

_WIDE = 50
_DIGITS = 3

Settings = dict[str, Value]


@dataclass(frozen=True)
class Choice:
    values: Sequence[Value]

    def draw(self, rng: Random) -> Value:
        return rng.choice(self.values)


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    is_whole: bool

    def draw(self, rng: Random) -> Value:
        width = self.high - self.low + self.is_whole
        # In a range such as 1 to 500, an even draw would hardly ever try a small value.
        offset = expm1(rng.random() * log1p(width)) if width > _WIDE else rng.random() * width
        if self.is_whole:
            return int(self.low) + int(offset)
        rounded = float(f"{self.low + offset:.{_DIGITS}g}")
        return rounded if self.low <= rounded <= self.high else self.low + offset


Genes = Mapping[str, Choice | Span]


def first_population(genes: Genes, start: Settings, size: int, rng: Random) -> list[Settings]:
    """The agent as it is, and random others."""
    others = [{name: gene.draw(rng) for name, gene in genes.items()} for _ in range(size - 1)]
    return [start, *others]


def next_population(
    genes: Genes, elites: Sequence[Settings], size: int, rng: Random
) -> list[Settings]:
    """Parents come from the pool that is being built, new offspring included."""
    pool = list(elites)
    while len(pool) < size:
        if len(pool) == 1 or rng.random() < MUTATION_CHANCE:
            pool.append(_mutant(genes, rng.choice(pool), rng))
        else:
            parents = rng.sample(pool, 2)
            pool.append({name: rng.choice(parents)[name] for name in genes})
    return pool


def _mutant(genes: Genes, parent: Settings, rng: Random) -> Settings:
    redrawn = [name for name in genes if rng.random() < REDRAW_CHANCE]
    # With few genes, most mutants would otherwise be their parent again.
    return parent | {name: genes[name].draw(rng) for name in redrawn or [rng.choice(list(genes))]}
