from array import array
from collections import Counter
from collections.abc import Iterable
from typing import final

from tickscope.agents.champion.progress import ProgressHeuristic
from tickscope.engine import Action, State

@final
class Scout:
    def begin(
        self,
        state: State,
        heuristic: ProgressHeuristic,
        cell_bonus: array[float],
        *,
        openings: Iterable[Action],
        old_plan: bytes,
        horizon: int,
        seed: int,
    ) -> None: ...
    def search(self, calls: int, calls_left: int = ...) -> None: ...
    @property
    def size(self) -> int: ...
    @property
    def best_rating(self) -> float: ...
    @property
    def has_pushed(self) -> bool: ...
    def best_paths(self) -> list[tuple[bytes, bool, float]]: ...
    def reached(self) -> Counter[int]: ...
