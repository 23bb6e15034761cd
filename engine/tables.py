"""What the compiled tick needs to know of a game, worked out once from its description.

The dictionaries here become the structs `TypeParameters` and `RuleParameters` of `core/layout.pxd`.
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
from tickscope.engine.limits import (
    DEFAULT_MAX_TICKS,
    MAX_COUNTERS,
    MAX_PLAYERS,
    MAX_TICKS,
    REFERENCE_SPRITE_CAP,
)
from tickscope.engine.terminations import Timeout  # type: ignore[import-not-found]
from tickscope.engine.vocabulary import Action

_CREATED_WITHOUT_LISTS = 4  # A Spreader's.
_NO_CAP = 2**31 - 1


class TableRule(NamedTuple):
    effect: Effect
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Tables:
    description: Description
    types: tuple[SpriteType, ...]
    type_parameters: list[dict[str, Any]]
    singletons: list[list[int]]
    rules: list[TableRule]
    passes: list[Pass]
    timers: list[tuple[int, int]]  # Rule and due tick.
    terminations: list[Termination]
    resource_names: tuple[str, ...]
    resource_limits: list[int]
    counter_count: int
    max_created: int  # The most sprites that one update or effect creates.
    piling_types: list[int]
    sprite_cap: int
    extra_memory: int
    unscored_rules: int  # The bits of the rules that start with their score withheld.
    obstacles: frozenset[int] | None  # None if nothing finds paths.
    max_ticks: int  # The game is lost if it has not ended in the tick of this number.


def tabulate(game: Description, max_ticks: int | None = None) -> Tables:
    idle = _idle_types(game)
    fixed = idle - _changeable_types(game)
    # Lists slow a game down until it has a pile, which only one for two is known to get.
    piling = _doubling_types(game) - idle if game.players > 1 else set()
    behaviours = [kind.behaviour for kind in game.types if kind.behaviour]
    bits = _score_bits(game.rules)
    return Tables(
        description=game,
        types=game.types,
        type_parameters=[_type_parameters(game, kind, idle, fixed, piling) for kind in game.types],
        singletons=[
            [itype for itype in (*kind.ancestors, kind.itype) if game.types[itype].singleton]
            for kind in game.types
        ],
        passes=list(passes(game.rules)),
        rules=[
            TableRule(rule.effect, _rule_parameters(rule, bit, game.players)) for rule, bit in bits
        ],
        unscored_rules=reduce(or_, (bit for rule, bit in bits if not rule.options.applyScore), 0),
        timers=[
            (index, rule.schedule.first_due)
            for index, rule in enumerate(game.rules)
            if rule.schedule and rule.subject is not None and rule.options.enabled
        ],
        terminations=[ending.termination for ending in game.endings],
        max_ticks=_own_max_ticks(game) if max_ticks is None else max_ticks,
        resource_names=tuple(game.types[itype].name for itype in game.resources),
        resource_limits=_resource_limits(game),
        counter_count=game.options.no_counters,
        max_created=max([_CREATED_WITHOUT_LISTS, *map(_longest_list, behaviours)]),
        piling_types=sorted(piling),
        sprite_cap=REFERENCE_SPRITE_CAP if game.players > 1 else _NO_CAP,
        extra_memory=max((behaviour.extra_memory for behaviour in behaviours), default=0),
        obstacles=game.obstacles if any(each.finds_paths for each in behaviours) else None,
    )


def _own_max_ticks(game: Description) -> int:
    """The competition's, unless the game's first Timeout comes later."""
    terminations = (ending.termination for ending in game.endings)
    timeout = min((each.limit for each in terminations if isinstance(each, Timeout)), default=0)
    return min(max(timeout, DEFAULT_MAX_TICKS), MAX_TICKS)


def _idle_types(game: Description) -> set[int]:
    """The types whose update could never do anything."""
    set_drifting = {rule.effect.oriented_type for rule in game.rules}
    idle = set()
    for kind in game.types:
        traits, behaviour = kind.traits, kind.behaviour
        if not behaviour or behaviour.has_own_update or traits.timeToLive >= 0 or kind.order < 0:
            continue
        is_oriented = traits.oriented or kind.itype in set_drifting
        may_drift = is_oriented or traits.physicstype == PHYSICS["CONT"]
        if traits.is_static or traits.only_active or not may_drift:
            idle.add(kind.itype)
    return idle


def _doubling_types(game: Description) -> set[int]:
    """The types that transformToAll both replaces and creates. Two executions in a tick double them."""
    on_contact = (rule for rule in game.rules if not rule.schedule)
    effects = [rule.effect for rule in on_contact if rule.effect_name == "transformToAll"]
    created = {itype for effect in effects for itype in types_named(effect, "CreatedType")}
    return created & {effect.recreated_type for effect in effects}


def _changeable_types(game: Description) -> set[int]:
    """The types whose sprites something may create, change or search through."""
    named: set[int] = set()
    for kind in game.types:
        named |= types_named(kind.behaviour, "MutableType", "CreatedType")
    for rule in game.rules:
        named |= types_named(rule.effect, "MutableType", "CreatedType")
        named |= {first for first, _ in rule.pairs}
        if rule.effect.changes_partner:
            named |= {partner for _, partner in rule.pairs if partner != EDGE}
        if rule.subject is not None:
            named.add(rule.subject)
    return {relative for itype in named for relative in game.types[itype].family}


def _type_parameters(
    game: Description, kind: SpriteType, idle: set[int], fixed: set[int], piling: set[int]
) -> dict[str, Any]:
    traits, behaviour = kind.traits, kind.behaviour
    actions = [Action[name] for name in behaviour.actions] if behaviour else []
    stays_put = (traits.is_static or traits.only_active) and traits.timeToLive < 0
    is_portal = behaviour and behaviour.leads_to_stype
    exits = types_named(behaviour, "MutableType", "CreatedType") if is_portal else set()
    return {
        "cooldown": max(1, traits.cooldown),
        "order": kind.order,
        "continuous": traits.physicstype == PHYSICS["CONT"],
        "drifts": not (traits.is_static or traits.only_active),
        "stationary": traits.stationary,
        "rotates_in_place": traits.rotateInPlace,
        "idle": kind.itype in idle,
        "fixed": kind.itype in fixed,
        "piles_up": kind.itype in piling,
        "is_avatar": traits.is_avatar,
        "avatar_class": kind.is_avatar,
        "tests_ground": bool(behaviour and behaviour.tests_ground),
        "ground_passes": _ground_passes(game, kind),
        "is_static": traits.is_static,
        "solid": traits.solid,
        "hidden_from": sum(traits.is_hidden_from(each) << each for each in range(game.players)),
        "creates": bool(types_named(behaviour, "CreatedType")),
        "updates_in_bulk": bool(behaviour and behaviour.updates_in_bulk and stays_put),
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


def _ground_passes(game: Description, kind: SpriteType) -> int:
    """A bit for each pass in which a type that can land meets a solid one."""
    if not kind.behaviour or not kind.behaviour.tests_ground:
        return 0
    bits = 0
    for place, (_, first, second) in enumerate(passes(game.rules)):
        if second == EDGE or kind.itype not in game.types[first].family:
            continue
        if any(game.types[itype].traits.solid for itype in game.types[second].family):
            bits |= 1 << place % 64
    return bits


def _score_bits(rules: Sequence[Rule]) -> list[tuple[Rule, int]]:
    """A bit for each rule whose effect decides on the score. Past 64 such rules they are shared."""
    bits = cycle(1 << place for place in range(64))
    return [(rule, next(bits) if rule.effect.decides_score else 0) for rule in rules]


def _rule_parameters(rule: Rule, bit: int, players: int) -> dict[str, Any]:
    effect, options = rule.effect, rule.options
    timed = rule.schedule is not None
    # What addTimer delays leaves the counters alone.
    counts = not timed or rule.subject is not None
    return {
        "score": scores_by_player(options.scoreChange, players),
        "kill_score": scores_by_player(options.scoreChangeIfKilled, players),
        "bit": bit,
        "allowed": verdicts(
            score=options.applyScore or (effect.decides_score and not timed),
            counter=counts and (options.count or effect.decides_counters),
            counter_else=counts and (options.countElse or effect.decides_counters),
        ),
        "name": effect_number(rule.effect_name),
        "batch": options.inBatch,
        "recreated_type": effect.recreated_type,
        "subject": -1 if rule.subject is None else rule.subject,
        "period": rule.schedule.timer if rule.schedule and rule.schedule.repeating else 0,
        "counter": _per_counter(options.counter),
        "counter_else": _per_counter(options.counterElse),
        "sprites_needed": effect.sprites_needed,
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


def scores_by_player(scores: tuple[int, ...], players: int) -> list[int]:
    """A player beyond the list gets its first entry."""
    return _padded(_padded(list(scores[:players]), players, scores[0]), MAX_PLAYERS)


def _per_counter(changes: tuple[int, ...]) -> list[int]:
    """Counters beyond the list get its first entry."""
    return _padded(list(changes[:MAX_COUNTERS]), MAX_COUNTERS, changes[0] if changes else 0)


def _padded(items: list[Any], length: int, filler: int = 0) -> list[int]:
    return items + [filler] * (length - len(items))
