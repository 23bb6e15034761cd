from typing import final

from tickscope.engine.core.context import SimulationContext

@final
class TriedTree:
    def __new__(cls, context: SimulationContext, step_count: int) -> TriedTree: ...
    def node(self, index: int) -> tuple[int, int, float, int, int, bool, list[int]]: ...
