"""The digest behind `State.key`: all that an agent can see of a position, in 128 bits.

Each sprite is hashed alone and the hashes are added, so their order does not matter.
"""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from tickscope.engine.core.layout cimport (
    DISABLED, ORIENTED, LevelData, Slot, Sprite, World, resources_of, sprite_at,
)
from tickscope.engine.core.players cimport is_hidden, own_avatar, seated
from tickscope.engine.core.rng cimport mix_in


cdef struct Digest:
    uint64_t high
    uint64_t low


cdef inline void absorb(Digest* digest, int64_t fact) noexcept:
    digest.high = mix_in(digest.high, fact)
    digest.low = mix_in(digest.low, fact)


cdef inline void absorb_real(Digest* digest, double fact) noexcept:
    cdef int64_t bits
    fact += 0.0  # Turns -0.0 into 0.0.
    memcpy(&bits, &fact, sizeof(bits))
    absorb(digest, bits)


cdef inline int64_t pair(int first, int second) noexcept:
    return <int64_t>(<uint64_t><unsigned int>first << 32 | <unsigned int>second)


cdef inline void absorb_sprite(Digest* digest, const Sprite* sprite, const LevelData* level) noexcept:
    cdef int resource
    absorb(digest, sprite.itype)
    absorb(digest, pair(sprite.rect.x, sprite.rect.y))
    absorb(digest, pair(sprite.health, sprite.max_health))
    absorb_real(digest, sprite.speed)
    absorb_real(digest, sprite.rotation)
    # A pushed box keeps the way of its last push, which has no effect and would multiply the positions.
    if sprite.flags & ORIENTED or level.types[sprite.itype].params.continuous:
        absorb_real(digest, sprite.orientation.x)
        absorb_real(digest, sprite.orientation.y)
    for resource in range(level.resource_count):
        absorb(digest, resources_of(sprite)[resource])


cdef inline Digest digest_of_sprites(const World* world, bint fixed) noexcept:
    """Of the living, visible sprites that are in the scenery, or of those that are not."""
    cdef const LevelData* level = world.level
    cdef const World* layer = <const World*>level.scenery if fixed else world
    cdef Digest total = Digest(0, 0)
    cdef Digest one
    cdef const Sprite* sprite
    cdef Slot slot
    cdef int itype
    for itype in range(level.type_count):
        if is_hidden(world, itype) or level.types[itype].params.fixed != fixed:
            continue
        slot = layer.by_type[itype].first
        while slot:
            sprite = sprite_at(layer, slot)
            slot = sprite.next
            if not sprite.flags & DISABLED:
                one = Digest(0x243F6A8885A308D3ULL, 0x13198A2E03707344ULL)  # Any two that differ.
                absorb_sprite(&one, sprite, level)
                total.high += one.high
                total.low += one.low
    return total


cdef inline Digest digest_of_position(const World* world, Digest scenery) noexcept:
    cdef const Sprite* avatar = own_avatar(world)
    cdef Digest digest = digest_of_sprites(world, False)
    digest.high += scenery.high
    digest.low += scenery.low
    absorb_sprite(&digest, avatar, world.level)  # An agent sees its avatar even if that is hidden or dead.
    absorb(&digest, pair(avatar.flags & DISABLED != 0, seated(world).outcome))
    return digest
