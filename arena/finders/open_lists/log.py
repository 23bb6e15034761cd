"""The entries that were taken from an open list, as plain data for a review."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from tickscope.agents.views import Cell
from tickscope.engine import Action, Outcome


@dataclass(frozen=True)
class Take:
    """What it does not have, or cannot be told, is None."""

    cell: Cell | None
    g: float | None
    h: float | None
    path: tuple[Action, ...] | None
    parent: int | None = None  # The take that added it.
    cost: float | None = None  # Lower for a better way to the same position.
    is_expanded: bool = False  # Others were added before the next was taken.
    is_alone: bool = False  # No other was waiting, as when a search begins.
    contents: Hashable = None  # All that it holds, but for its costs and how it was reached.
    step: int | None = None  # Of the forward model, that led to the state which it holds.
    outcome: Outcome | None = None


@dataclass(frozen=True)
class SearchLog:
    takes: Sequence[Take]  # The first ones, in order.
    count: int  # Of all its takes.
    target: Cell | None
    is_a_star: bool  # It takes the lowest g + h first.
    is_reversed: bool = False  # It takes the highest g + distance to the target first.
    is_stack: bool = False
    waiting: int = 0  # At its end.
    has_states: bool = False
