"""Reading off a game's rules where a route must lead, so that a distance can stand for h.

The relaxed problem (Russell and Norvig, section 3.6.2) is the game with nothing in the avatar's way.
Whatever is not listed here is taken to be a possible short cut.
"""

from collections.abc import Iterable, Iterator

from tickscope.engine.core.state import State, tables_of
from tickscope.engine.language.binding import types_named
from tickscope.engine.language.description import EDGE, Description, Rule, SpriteType

_STILL_CLASSES = {"Door", "Immovable", "Passive", "Portal", "Resource", "ResourcePack"}
_WALKING_CLASSES = {
    f"{kind}Avatar" for kind in ("Flak", "Horizontal", "Moving", "Oriented", "Shoot", "Vertical")
}
_PUTS_BACK = {"stepBack", "undoAll"}
_SPARES_PARTNER = {*_PUTS_BACK, "killSprite", "teleportToExit"}
# The first words of the effects that take no sprite anywhere new.
_IN_PLACE = (*_PUTS_BACK, "add", "change", "collect", "kill", "spawn", "subtract", "transform")


def certain_goals(state: State) -> list[int]:
    """Types of which the avatar must walk to a sprite before it can win. Empty if it need not.

    A portal that only leads elsewhere counts too, so that its short cut cannot make h too high.
    """
    game = tables_of(state).description
    goals = _counted_for_a_win(game)
    if not goals or game.players > 1:  # An opponent may remove a goal.
        return []
    avatars = {each.itype for each in game.types if each.is_avatar}
    for rule in game.rules:
        for subjects, partners in _pairs(rule, game):
            if rule.effect_name == "teleportToExit" and subjects & avatars:
                goals |= partners

    spawned = (types_named(each.behaviour, "CreatedType") for each in game.types)
    is_certain = (
        EDGE not in goals
        and all(_lies_still(game.types[goal]) for goal in goals)
        and all(_walks(game.types[avatar]) for avatar in avatars)
        and not any(_members(each, game) & (goals | avatars) for each in spawned)
        and not any(_may_shorten(rule, goals, avatars, game) for rule in game.rules)
    )
    return sorted(goals) if is_certain else []


def _counted_for_a_win(game: Description) -> set[int]:
    """Empty unless every way to win is for sprites to be removed."""
    counted: set[int] = set()
    for ending in game.endings:
        termination, kind = ending.termination, type(ending.termination).__name__
        if kind == "StopCounter":  # It can put a win off until the avatar is elsewhere.
            return set()
        if (True,) in ending.results(1):
            counts_down = kind in ("SpriteCounter", "MultiSpriteCounter")
            if not counts_down or getattr(termination, "min", False):
                return set()
            counted |= _members(types_named(termination, "CountedType"), game)
    return counted


def _may_shorten(rule: Rule, goals: set[int], avatars: set[int], game: Description) -> bool:
    """Whether it may carry the avatar, move or make a goal, or remove one that was not touched."""
    effect = rule.effect_name
    named = _members(types_named(rule.effect, "CountedType", "CreatedType", "MutableType"), game)
    if rule.schedule or named & goals:
        return True
    is_in_place = effect.startswith(_IN_PLACE)
    for subjects, partners in _pairs(rule, game):
        if named & avatars and not (effect == "transformTo" and subjects <= avatars):
            return True
        if subjects & avatars and not (is_in_place or effect == "teleportToExit"):
            return True
        if subjects & goals and not (is_in_place if partners <= avatars else effect in _PUTS_BACK):
            return True
        if partners & goals and not (subjects <= avatars or effect in _SPARES_PARTNER):
            return True
    return False


def _pairs(rule: Rule, game: Description) -> Iterator[tuple[set[int], set[int]]]:
    for subject, partner in rule.pairs:
        yield _members([subject], game), {EDGE} if partner == EDGE else _members([partner], game)


def _members(itypes: Iterable[int], game: Description) -> set[int]:
    types = game.types
    return {each for itype in itypes for each in types[itype].family if types[each].behaviour}


def _lies_still(goal: SpriteType) -> bool:
    """And in plain sight, for as long as it is left alone."""
    traits = goal.traits
    lasts = traits.timeToLive < 0 and not any(traits.hidden)
    return _fills_a_cell(goal, _STILL_CLASSES) and traits.speed == 0 and lasts


def _walks(avatar: SpriteType) -> bool:
    """A whole cell at a time."""
    return _fills_a_cell(avatar, _WALKING_CLASSES) and avatar.traits.speed in (0, 1)


def _fills_a_cell(sprite: SpriteType, classes: set[str]) -> bool:
    traits = sprite.traits
    is_on_grid = (traits.physicstype, traits.gravity, traits.wMult, traits.hMult) == (0, 0, 1, 1)
    return is_on_grid and type(sprite.behaviour).__name__ in classes
