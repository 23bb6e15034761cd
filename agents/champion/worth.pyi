from collections.abc import Container, Mapping
from typing import final

from tickscope.engine import State

@final
class Worth:
    def __init__(
        self,
        state: State,
        weights: Mapping[int, float],
        calm: Container[int],
        loose: Container[int],
        forms: Container[int],
        scruple: float,
    ) -> None: ...
    def between(self, before: State, after: State) -> float: ...
