from collections.abc import Container, Mapping
from typing import final

from tickscope.agents.champion.milestones import Milestones
from tickscope.engine import State

@final
class ProgressHeuristic:
    def __init__(
        self,
        state: State,
        weights: Mapping[int, float],
        passive: Container[int],
        pushable: Container[int],
        avatar_types: Container[int],
        penalty_weight: float,
        thrift: float = ...,
        milestones: Milestones | None = ...,
    ) -> None: ...
    def between(self, before: State, after: State) -> float: ...
