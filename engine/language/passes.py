"""The order in which edge and collision rules run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tickscope.engine.language.description import EDGE, Rule


class Pass(NamedTuple):
    rule: int
    first: int
    partner: int


def passes(rules: Sequence[Rule]) -> Iterator[Pass]:
    """Edge rules come first. Rules are grouped by pair of types, in order of first mention."""
    by_pair: dict[tuple[int, int], list[int]] = {}
    for index, rule in enumerate(rules):
        for pair in rule.pairs:
            by_pair.setdefault(pair, []).append(index)

    # Each mention of a type at the edge runs all of that type's edge rules.
    edge_mentions = (pair for rule in rules for pair in rule.pairs if pair[1] == EDGE)
    for pair in edge_mentions:
        yield from (Pass(index, *pair) for index in by_pair[pair] if rules[index].options.enabled)

    for pair, indices in by_pair.items():
        for index in indices:
            options = rules[index].options
            if pair[1] != EDGE and options.enabled:
                yield from (Pass(index, *pair) for _ in range(options.repeat))
