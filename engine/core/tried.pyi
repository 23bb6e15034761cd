from typing import final

from tickscope.engine.core.model import ForwardModel

@final
class TriedTree:
    def __new__(cls, model: ForwardModel, step_count: int) -> TriedTree: ...
    def node(self, index: int) -> tuple[int, int, float, int, int, bool, list[int]]: ...
