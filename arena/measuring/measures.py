"""The figures that a report on an agent needs. docs/experiments.md defines them."""

from typing import Literal

from pydantic import BaseModel, Field


class Measures(BaseModel):
    """Of one game. What is not known is None."""

    total_ms: float | None = None
    slowest_ms: float | None = None
    memory_mb: float | None = None
    route_length: int | None = None
    nodes_expanded: int | None = None
    largest_open_list: int | None = None
    counted_by: Literal["agent", "probe"] | None = None  # The two before.
    numbers: dict[str, int | float] = Field(default_factory=dict)  # The agent's own.
