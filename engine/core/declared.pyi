from typing import Any, ClassVar

from typing_extensions import disjoint_base

@disjoint_base
class Behaviour:
    defaults: ClassVar[dict[str, Any]]
    lenient: ClassVar[tuple[str, ...]]
    acts: ClassVar[bool]
    actions: ClassVar[tuple[str, ...]]
    tests_ground: ClassVar[bool]
    sets_limit: ClassVar[bool]
    finds_paths: ClassVar[bool]
    leads_to_stype: ClassVar[bool]
    short_cut: ClassVar[bool]
    extra_memory: int

@disjoint_base
class Effect:
    defaults: ClassVar[dict[str, Any]]
    lenient: ClassVar[tuple[str, ...]]
    needs: int
    fault: str | None
    changes_partner: bool
    conditional: ClassVar[bool]
    decides_counters: ClassVar[bool]
    batch: ClassVar[bool]
    clones: ClassVar[bool]
    converts: int
    creates_family_of: int
    delays: ClassVar[bool]
    orients: int

@disjoint_base
class Termination:
    defaults: ClassVar[dict[str, Any]]
    lenient: ClassVar[tuple[str, ...]]
    can_end: ClassVar[bool]

def verdicts(*, score: bool, counter: bool, counter_else: bool) -> int: ...
