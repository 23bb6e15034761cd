"""Trees in which two players take turns, as in minimax: a tick is a move, and below it a reply."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tickscope.arena.finders.simulated import Path, Simulated
from tickscope.arena.finders.trees.roles import Column, Sample
from tickscope.arena.probing.values import Ref
from tickscope.engine import Action

FirstMoves = Mapping[tuple[Action, Action], int]
"""How often each action was simulated from the root with each reply. Empty in a game for one."""


def takes_turns(
    sample: Sample,
    paths: Sequence[Path],
    visits: Column,
    simulated: Simulated,
    first_moves: FirstMoves,
) -> bool:
    """Whether the simulations bear that out, and not that every level is the agent's own."""
    counts = {path: count for path, count in zip(paths, visits, strict=False) if path and count}
    pairs = {(path[0], path[1]): count for path, count in counts.items() if len(path) == 2}
    if not pairs or not pairs.keys() <= first_moves.keys():
        return False
    if _is_one_tick_on(sample, paths):
        return True
    if any(count > first_moves[pair] + 1 for pair, count in pairs.items()):
        return False
    in_turns = Counter[Path]()
    for path, count in counts.items():
        if len(path) % 2:  # A node's first visit may come before its move has been played.
            in_turns[path[::2]] += round(count) - 1
    if not _were_simulated(in_turns, simulated):
        return False
    return not _were_simulated(counts, simulated)


def _were_simulated(counts: Mapping[Path, float], simulated: Simulated) -> bool:
    return all(
        count <= (tried.count if (tried := simulated.at(path)) else 0)
        for path, count in counts.items()
    )


def _is_one_tick_on(sample: Sample, paths: Sequence[Path]) -> bool:
    """Whether the nodes two levels down hold states that are only one tick from the root."""
    for values in sample.values.values():
        states = [
            (value.state if isinstance(value, Ref) else None, path)
            for value, path in zip(values, paths, strict=False)
            if len(path) == 2
        ]
        if all(state and state.path == path[:1] for state, path in states):
            return True
    return False
