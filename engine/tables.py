"""What the compiled tick needs to know of a game, worked out once from its description.

The dictionaries here become the structs of the same name in `core/layout.pxd`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import cycle
from operator import or_
from typing import Any, NamedTuple

from tickscope.engine.core.declared import Effect, Termination, verdicts
from tickscope.engine.language.binding import effect_number, types_named
from tickscope.engine.language.description import EDGE, Description, Rule, SpriteType
from tickscope.engine.language.passes import Pass, passes
from tickscope.engine.language.values import PHYSICS
from tickscope.engine.limits import MAX_COUNTERS
from tickscope.engine.vocabulary import Action

_BIRTHS_WITHOUT_LISTS = 4  # A Spreader's.


class RuleEntry(NamedTuple):
    effect: Effect
    terms: dict[str, Any]


@dataclass(frozen=True)
class Tables:
    description: Description
    types: tuple[SpriteType, ...]
    natures: list[dict[str, Any]]
    singletons: list[list[int]]
    rules: list[RuleEntry]
    passes: list[Pass]
    timers: list[tuple[int, int]]  # Rule and due tick.
    terminations: list[Termination]
    resource_names: tuple[str, ...]
    resource_limits: list[int]
    counter_count: int
    births: int
    withholding: int  # The bits of the rules that start without paying.
    obstacles: frozenset[int] | None  # None if nothing finds paths.


def tabulate(game: Description) -> Tables:
    idle = _idle_types(game)
    fixed = idle - _changeable_types(game)
    behaviours = [kind.behaviour for kind in game.types if kind.behaviour]
    bits = _memory_bits(game.rules)
    return Tables(
        description=game,
        types=game.types,
        natures=[
            _nature(kind, idle=kind.itype in idle, fixed=kind.itype in fixed) for kind in game.types
        ],
        singletons=[
            [itype for itype in (*kind.ancestors, kind.itype) if game.types[itype].singleton]
            for kind in game.types
        ],
        passes=list(passes(game.rules)),
        rules=[RuleEntry(rule.effect, _terms(rule, bit)) for rule, bit in bits],
        withholding=reduce(or_, (bit for rule, bit in bits if not rule.options.applyScore), 0),
        timers=[
            (index, rule.schedule.first_due)
            for index, rule in enumerate(game.rules)
            if rule.schedule and rule.subject is not None and rule.options.enabled
        ],
        terminations=[ending.termination for ending in game.endings],
        resource_names=tuple(game.types[itype].name for itype in game.resources),
        resource_limits=_resource_limits(game),
        counter_count=game.options.no_counters,
        births=max([_BIRTHS_WITHOUT_LISTS, *map(_longest_list, behaviours)]),
        obstacles=game.obstacles
        if any(behaviour.finds_paths for behaviour in behaviours)
        else None,
    )


def _idle_types(game: Description) -> set[int]:
    """The types whose update could never do anything."""
    set_drifting = {rule.effect.orients for rule in game.rules}
    idle = set()
    for kind in game.types:
        traits = kind.traits
        if (
            kind.behaviour is None
            or kind.behaviour.acts
            or traits.timeToLive >= 0
            or kind.order < 0
        ):
            continue
        may_drift = (
            traits.oriented or traits.physicstype == PHYSICS["CONT"] or kind.itype in set_drifting
        )
        if traits.is_static or traits.only_active or not may_drift:
            idle.add(kind.itype)
    return idle


def _changeable_types(game: Description) -> set[int]:
    """The types whose sprites something may create, change or search through."""
    named: set[int] = set()
    for kind in game.types:
        named |= types_named(kind.behaviour, "TypeId", "NewType")
    for rule in game.rules:
        named |= types_named(rule.effect, "TypeId", "NewType")
        named |= {first for first, _ in rule.pairs}
        if rule.effect.changes_partner:
            named |= {partner for _, partner in rule.pairs if partner != EDGE}
        if rule.subject is not None:
            named.add(rule.subject)
    return {relative for itype in named for relative in game.types[itype].family}


def _nature(kind: SpriteType, *, idle: bool, fixed: bool) -> dict[str, Any]:
    traits, behaviour = kind.traits, kind.behaviour
    actions = [Action[name] for name in behaviour.actions] if behaviour else []
    stays_put = (traits.is_static or traits.only_active) and traits.timeToLive < 0
    exits = (
        types_named(behaviour, "TypeId", "NewType")
        if behaviour and behaviour.leads_to_stype
        else set()
    )
    return {
        "cooldown": max(1, traits.cooldown),
        "order": kind.order,
        "continuous": traits.physicstype == PHYSICS["CONT"],
        "drifts": not (traits.is_static or traits.only_active),
        "stationary": traits.stationary,
        "rotates_in_place": traits.rotateInPlace,
        "idle": idle,
        "fixed": fixed,
        "is_avatar": traits.is_avatar,
        "avatar_class": kind.is_avatar,
        "tests_ground": bool(behaviour and behaviour.tests_ground),
        "vigilant": bool(behaviour and behaviour.tests_ground),
        "is_static": traits.is_static,
        "solid": traits.solid,
        "hidden": traits.hidden,
        "creates": bool(types_named(behaviour, "NewType")),
        "short_cut": bool(behaviour and behaviour.short_cut and stays_put),
        "time_to_live": traits.timeToLive,
        "health_limit": traits.limitHealthPoints,
        "actions": _padded(actions, len(Action)),
        "action_count": len(actions),
        "action_mask": sum(1 << action for action in actions),
        "resource": getattr(behaviour, "resource_name", -1),
        "resource_value": getattr(behaviour, "value", 0),
        "exit_type": min(exits, default=-1),
        "mass": traits.mass,
        "gravity": traits.gravity,
        "friction": traits.friction,
        "max_speed": traits.max_speed,
        "jump_strength": traits.jump_strength,
    }


def _memory_bits(rules: Sequence[Rule]) -> list[tuple[Rule, int]]:
    """A bit for each rule whose effect decides on the score. Past 64 such rules they are shared."""
    bits = cycle(1 << place for place in range(64))
    return [(rule, next(bits) if rule.effect.conditional else 0) for rule in rules]


def _terms(rule: Rule, bit: int) -> dict[str, Any]:
    effect, options = rule.effect, rule.options
    timed = rule.schedule is not None
    # What addTimer delays leaves the counters alone.
    counts = not timed or rule.subject is not None
    return {
        "score": options.scoreChange,
        "kill_score": options.scoreChangeIfKilled,
        "bit": bit,
        "allowed": verdicts(
            score=options.applyScore or (effect.conditional and not timed),
            counter=counts and (options.count or effect.decides_counters),
            counter_else=counts and (options.countElse or effect.decides_counters),
        ),
        "name": effect_number(rule.effect_name),
        "batch": options.inBatch,
        "creates": effect.clones
        or effect.creates_family_of >= 0
        or bool(types_named(effect, "NewType")),
        "converts": effect.converts,
        "subject": -1 if rule.subject is None else rule.subject,
        "period": rule.schedule.timer if rule.schedule and rule.schedule.repeating else 0,
        "counter": _per_counter(options.counter),
        "counter_else": _per_counter(options.counterElse),
        "needs": effect.needs,
    }


def _resource_limits(game: Description) -> list[int]:
    limits = [0] * len(game.resources)
    for kind in game.types:
        if kind.behaviour and kind.behaviour.sets_limit:
            resource: Any = kind.behaviour
            limits[resource.resource_name] = resource.limit
    return limits


def _longest_list(declared: object) -> int:
    values = (getattr(declared, name) for name in getattr(declared, "__dataclass_fields__", ()))
    return max((len(value) for value in values if isinstance(value, tuple)), default=0)


def _per_counter(changes: tuple[int, ...]) -> list[int]:
    """Counters beyond the list get its first entry."""
    return _padded(list(changes[:MAX_COUNTERS]), MAX_COUNTERS, changes[0] if changes else 0)


def _padded(items: list[Any], length: int, filler: int = 0) -> list[int]:
    return items + [filler] * (length - len(items))
