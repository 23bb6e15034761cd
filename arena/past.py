"""The past of a branch, packed for a request to an agent's host.

Every tick's request holds all the ticks before it. So whole blocks of them are packed only once,
and a request late in a long game costs little more than an early one.
"""

import pickle
from bisect import bisect_right
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from tickscope.agents.budget import Counts
from tickscope.arena.moves import Controller, JointMove

Packed = TypeVar("Packed")

_BLOCK = 128  # Ticks.

# By a block's last move, which implies all those before it.
_packed: WeakKeyDictionary[JointMove, dict[Hashable, Any]] = WeakKeyDictionary()


class PastDecision(NamedTuple):
    id: int
    tick: int
    counts: Counts


class PastDecisions:
    """A controller's preparation, and then its decisions before a tick. Empty if it is not prepared."""

    def __init__(self, *blocks: tuple[int, bytes]) -> None:
        self._starts = [0, *accumulate(count for count, _ in blocks)]
        self._blocks = [content for _, content in blocks]

    @classmethod
    def of(cls, moves: list[JointMove], tick: int, controller: Controller) -> "PastDecisions":
        preparation = controller.preparation
        if preparation is None:
            return cls()
        first = _pickled([(preparation.id, controller.since, preparation.counts)])
        pack = partial(_pack_decisions, controller)
        return cls(first, *_in_blocks(moves, controller.since, tick, controller.id, pack))

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: int) -> PastDecision:
        index = range(len(self))[index]
        block = bisect_right(self._starts, index) - 1
        return PastDecision(*_unpickled(self._blocks[block])[index - self._starts[block]])


def packed_actions(moves: list[JointMove], tick: int) -> bytes:
    """The actions before a tick, a byte for each seat in each tick."""
    return b"".join(_in_blocks(moves, 0, tick, "actions", _pack_actions))


def _in_blocks(
    moves: list[JointMove],
    first: int,
    end: int,
    key: Hashable,
    pack: Callable[[list[JointMove], int], Packed],
) -> list[Packed]:
    """`pack` gets a block's moves and its first tick. One `key` must always have the same `first`."""
    blocks, end = [], min(end, len(moves))
    while first + _BLOCK <= end:
        known = _packed.setdefault(moves[first + _BLOCK - 1], {})
        if key not in known:
            known[key] = pack(moves[first : first + _BLOCK], first)
        blocks.append(known[key])
        first += _BLOCK
    return [*blocks, pack(moves[first:end], first)]


def _pack_actions(moves: list[JointMove], _first: int) -> bytes:
    return bytes(action for joint in moves for action in joint.actions)


def _pack_decisions(
    controller: Controller, moves: list[JointMove], first: int
) -> tuple[int, bytes]:
    decisions = []
    for tick, joint in enumerate(moves, start=first):
        move = joint[controller.seat]
        if move.decision:
            # Edited code gets its own budget, unless a clock would make that unrepeatable.
            is_binding = move.controller is controller or controller.budget.unit == "ms"
            decisions.append((move.decision.id, tick, move.decision.counts if is_binding else ()))
    return _pickled(decisions)


def _pickled(decisions: list[tuple[int, int, Counts]]) -> tuple[int, bytes]:
    return len(decisions), pickle.dumps(decisions)


_unpickled = lru_cache(maxsize=4)(pickle.loads)
