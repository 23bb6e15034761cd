"""An agent's data, in the same form whichever language it is in.

Reading calls none of the agent's own methods or properties. Objects are read only as they are asked
for, so a value is good only until the agent runs on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tickscope.engine import Action, Outcome, State

Kind = Literal["object", "sequence", "set", "map", "state", "other"]
"""A sequence is a list, tuple, array, queue, stack or heap. `other` has nothing that can be read."""

MAX_ITEMS = 200_000  # Of one collection.


@dataclass(frozen=True)
class SeenState:
    """What a state of the game in an agent's hands is."""

    tick: int
    score: float
    outcome: Outcome | None
    cell: tuple[float, float]  # The avatar's.
    path: tuple[Action, ...] | None  # From the state of this decision, if it came from that.
    step: int | None  # Its latest in the decision's `SimulationContext`, if that has recorded it.


class Ref:
    """Any value that is not a scalar. It is empty, but for what a subclass gives it."""

    id: int  # The same for the same object, throughout one decision.
    type_name: str  # Without its package or module.
    kind: Kind
    is_users: bool  # Whether its class is one of the agent's own.

    @property
    def size(self) -> int:
        """How many items a sequence, a set or a map has. Otherwise 0."""
        return 0

    @property
    def fields(self) -> Mapping[str, "Value"]:
        """In the order of their declaration. A named tuple has both these and items."""
        return {}

    def items(self, limit: int = MAX_ITEMS) -> Sequence["Value"]:
        """The first of a collection, or of a map's values, as they are stored: a heap is not sorted."""
        return ()

    def keys(self, limit: int = MAX_ITEMS) -> Sequence["Value"]:
        """Of a map, in the order of `items`."""
        return ()

    @property
    def state(self) -> SeenState | None:
        """If its kind is `state`."""
        return None

    def held_state(self) -> State | None:
        """A clone of the very state, to draw its board. None if it is no state, or cannot be had."""
        return None


Value = None | bool | int | float | str | Action | Ref
"""A constant of an enum other than the actions is its name."""
