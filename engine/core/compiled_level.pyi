from typing_extensions import disjoint_base

from tickscope.engine.language.level import Level
from tickscope.engine.tables import Tables

RUNNING_LIMITS: dict[str, int]

@disjoint_base
class CompiledLevel:
    def __new__(cls, tables: Tables, level: Level) -> CompiledLevel: ...
    def packed_scenery(self) -> bytes: ...
    @property
    def tables(self) -> Tables: ...
    @property
    def level(self) -> Level: ...
