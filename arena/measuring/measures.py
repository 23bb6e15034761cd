"""The figures that a report on an agent needs. docs/experiments.md defines them."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)  # Every worker imports this, and pydantic would slow its start by a fifth.
class Measures:
    """Of one game. What is not known is None."""

    total_ms: float | None = None
    slowest_ms: float | None = None
    memory_mb: float | None = None
    route_length: int | None = None
    nodes_expanded: int | None = None
    largest_open_list: int | None = None
    counted_by: Literal["agent", "probe"] | None = None  # The two before.
    numbers: dict[str, int | float] = field(default_factory=dict)  # The agent's own.
