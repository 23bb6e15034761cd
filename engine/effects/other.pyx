"""Effects on timers, shields, speeds, spawners and the score."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t

from dataclasses import dataclass

from tickscope.engine.core.declared cimport (
    USUAL, Behaviour, CountedType, CreatedType, Effect, EffectName, MutableType, RuleId,
)
from tickscope.engine.core.layout cimport IN_WATER, Sprite, World
from tickscope.engine.core.players cimport avatar_of_player
from tickscope.engine.core.world cimport add_memo, discard, find_members, has_memo, schedule


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class AddTimer(Effect):
    """Have another effect run later, on no sprites. Each execution adds a timer, and the score is paid twice.

    ftype: That effect. It reads its parameters from the same line.
    timer: In how many ticks.
    repeating: And again after as many, for ever.
    Example: avatar gem > addTimer timer=50 ftype=transformToAll stype=crate stypeTo=monster
    """

    ftype: EffectName
    timer: cython.int = -1
    repeating: cython.bint = False
    rule: RuleId = 0
    sprites_needed = 0
    delays_effect = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        # The parser puts the delayed effect in the rule that follows this one.
        schedule(world, self.rule + 1, <int>min(<int64_t>world.tick + self.timer, INT_MAX))
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class ShieldFrom(Effect):
    """For the rest of the tick, skip the rules between the sprite's exact type and another.

    It shields every sprite of that type, and only from rules that name both types exactly.

    stype: The other type.
    ftype: The effect of the rules to skip.
    Example: avatar crate > shieldFrom ftype=killSprite stype=monster
    """

    stype: CountedType
    ftype: EffectName
    lenient = ("ftype",)

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.ftype >= 0 and not has_memo(world, self.ftype, sprite.itype, self.stype):
            add_memo(world, self.ftype, sprite.itype, self.stype)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SetSpeedForAll(Effect):
    """Set the speed of a type's members. Later ones start from the declared speed.

    stype: The type.
    value: The speed, or the change to it.
    Example: avatar gem > setSpeedForAll stype=shot value=0.5
    """

    stype: MutableType
    value: float = 0
    sprites_needed = 0

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef Sprite** members = world.scratch.found
        cdef int i
        for i in range(find_members(world, self.stype, 0)):
            members[i].speed = self.new_speed(members[i].speed)
        return USUAL

    cdef double new_speed(self, double speed) noexcept:
        return self.value


cdef class IncreaseSpeedToAll(SetSpeedForAll):
    """Raise the speed of a type's members.

    Example: avatar gem > increaseSpeedToAll stype=shot value=0.2
    """

    defaults = {"value": 0.1}

    cdef double new_speed(self, double speed) noexcept:
        return speed + self.value


cdef class DecreaseSpeedToAll(SetSpeedForAll):
    """Lower the speed of a type's members, stopping at 0. At 0, an avatar or NPC moves whole cells.

    Example: avatar gem > decreaseSpeedToAll stype=shot value=0.2
    """

    defaults = {"value": 0.1}

    cdef double new_speed(self, double speed) noexcept:
        return max(0.0, speed - self.value)


cdef class HalfSpeed(Effect):
    """Halve the sprite's speed.

    Example: shot crate > halfSpeed
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        sprite.speed *= 0.5
        return USUAL


cdef class WaterPhysics(Effect):
    """Set the sprite's gravity to 0.2, for good.

    Example: avatar goal > waterPhysics
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        sprite.flags |= IN_WATER
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class UpdateSpawnType(Effect):
    """Have spawners create another type. A BomberRandomMissile swaps only its partner's type for it.

    stype: The new type.
    spawnPoint: The type of the spawners.
    Example: avatar shot > updateSpawnType stype=gem spawnPoint=monster
    """

    stype: CreatedType
    spawnPoint: MutableType
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef Sprite* spawner
        cdef int i
        for i in range(find_members(world, self.spawnPoint, 0)):
            spawner = world.scratch.found[i]
            behaviour = <Behaviour>spawner.type.behaviour
            behaviour.replace_spawn(world, spawner, partner.itype, self.stype)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class RemoveScore(Effect):
    """Set a player's score to 0, if the sprite is its avatar. The line's scoreChange is added afterwards.

    stype: Do so for each avatar of exactly this type, whatever the sprite.
    killSecond: Then also remove the partner.
    Example: avatar monster > removeScore
    """

    stype: CountedType = -1
    killSecond: cython.bint = False
    lenient = ("stype",)

    @property
    def changes_partner(self):
        return self.killSecond

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef bint found = sprite.type.params.avatar_class
        cdef const Sprite* avatar
        cdef int player
        if self.stype >= 0:
            found = world.level.types[self.stype].params.avatar_class and world.by_type[self.stype].count
        for player in range(world.level.player_count):  # An avatar that a rule has made has no score.
            avatar = avatar_of_player(world, player)
            if avatar.itype == self.stype if self.stype >= 0 else avatar == sprite:
                world.players[player].score = 0
        if found and self.killSecond and partner != NULL:
            discard(world, partner)
        return USUAL
