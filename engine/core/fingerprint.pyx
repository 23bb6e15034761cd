"""The digest behind `State.fingerprint`: all that bears on a world's future, hidden parts included."""

from libc.stdint cimport int64_t, uint64_t

from tickscope.engine.core.geometry cimport Vector, trunc
from tickscope.engine.core.layout cimport (
    DISABLED, ORIENTED, Slot, Sprite, SpriteType, Timer, TypeParameters, World, resources_of, sprite_at,
)
from tickscope.engine.core.players cimport seated
from tickscope.engine.core.rng cimport mix_in

from tickscope.engine.sprites.simple import Flicker

cdef int LASTING_FLAGS = 2 * DISABLED - 1  # Those up to DISABLED. The others are bookkeeping.
cdef int FINENESS = 1 << 20  # Fractions are told apart down to one in so many.
cdef int BUILDING_TICKS = 5  # An avatar that builds must wait so long between blocks.


cdef uint64_t fingerprint_of(const World* world, bint timeless, bint facing):
    cdef const Timer* timers = <Timer*>world.timers.items
    cdef uint64_t digest = 2 * seated(world).outcome + world.may_end
    cdef int i
    for i in range(world.level.type_count):
        if world.by_type[i].first:
            digest = mix_in(digest, digest_of_type(world, i, facing))
    for i in range(world.level.counter_count):
        digest = mix_in(digest, world.counters[i])
    for i in range(world.timers.length):
        digest = mix_in(mix_in(digest, timers[i].rule), timers[i].due - world.tick)
    if timeless:
        return digest
    digest = mix_in(mix_in(mix_in(digest, world.generator), world.side_generator), world.tick)
    for i in range(world.level.player_count):
        digest = mix_in(digest, world.players[i].score)
    return digest


cdef uint64_t digest_of_type(const World* world, int itype, bint facing):
    """Of its sprites in any order, so that two boxes may change places."""
    cdef const SpriteType* sprite_type = &world.level.types[itype]
    cdef bint expires = sprite_type.params.time_to_live >= 0
    expires = expires or isinstance(<object>sprite_type.behaviour, Flicker)
    cdef Slot slot = world.by_type[itype].first
    cdef uint64_t digest = 0
    if sprite_type.params.creates and sprite_type.params.cooldown > 1:  # A spawner goes by the tick.
        digest = world.tick % sprite_type.params.cooldown
    while slot:
        digest += digest_of_sprite(world, sprite_at(world, slot), expires, facing)
        slot = sprite_at(world, slot).next
    return digest


cdef uint64_t digest_of_sprite(const World* world, const Sprite* sprite, bint expires, bint facing) noexcept:
    """What only counts up is cut off where it stops making a difference."""
    cdef const TypeParameters* params = &sprite.type.params
    cdef bint is_directed = facing or sprite.flags & ORIENTED or params.continuous or not params.idle
    cdef Vector way = sprite.orientation if is_directed else Vector(0, 0)
    cdef int64_t[11] facts = [
        sprite.itype + (<int64_t>(sprite.flags & LASTING_FLAGS) << 16),
        sprite.rect.x + (<int64_t>sprite.rect.y << 32),
        sprite.rect.w + (<int64_t>sprite.rect.h << 32),
        trunc(FINENESS * way.x) + (<int64_t>trunc(FINENESS * way.y) << 32),
        trunc(FINENESS * sprite.speed) + (<int64_t>trunc(FINENESS * sprite.rotation) << 32),
        sprite.health + (<int64_t>sprite.max_health << 32),
        min(sprite.lastmove, params.cooldown - 1),
        sprite.age if expires else params.creates and sprite.age > 0,
        sprite.memory.spawn.made + (<int64_t>sprite.memory.spawn.first_tick << 32),  # The whole union.
        sprite.memory.spawn.stype,
        min(world.tick - sprite.memory.avatar.last_block_tick, BUILDING_TICKS) if params.avatar_class else 0,
    ]
    cdef uint64_t digest = 0
    cdef int i
    for i in range(11):
        digest = mix_in(digest, facts[i])
    # Resources, and what its class keeps.
    for i in range(<int>((world.stride - sizeof(Sprite)) // sizeof(int))):
        digest = mix_in(digest, resources_of(sprite)[i])
    return digest
