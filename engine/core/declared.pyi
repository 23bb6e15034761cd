from typing import Any, ClassVar

from typing_extensions import disjoint_base

@disjoint_base
class Behaviour:
    defaults: ClassVar[dict[str, Any]]
    lenient: ClassVar[tuple[str, ...]]
    has_own_update: ClassVar[bool]
    actions: ClassVar[tuple[str, ...]]
    tests_ground: ClassVar[bool]
    sets_limit: ClassVar[bool]
    finds_paths: ClassVar[bool]
    leads_to_stype: ClassVar[bool]
    updates_in_bulk: ClassVar[bool]
    extra_memory: int

@disjoint_base
class Effect:
    defaults: ClassVar[dict[str, Any]]
    lenient: ClassVar[tuple[str, ...]]
    sprites_needed: int
    parameter_error: str | None
    changes_partner: bool
    decides_score: ClassVar[bool]
    decides_counters: ClassVar[bool]
    batch: ClassVar[bool]
    recreated_type: int
    delays_effect: ClassVar[bool]
    oriented_type: int

@disjoint_base
class Termination:
    defaults: ClassVar[dict[str, Any]]
    lenient: ClassVar[tuple[str, ...]]
    can_end: ClassVar[bool]

def verdicts(*, score: bool, counter: bool, counter_else: bool) -> int: ...
