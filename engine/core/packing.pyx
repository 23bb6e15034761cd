"""A world as bytes that hold no address: its struct, its block, its timers and its collisions."""

from libc.string cimport memcpy

from tickscope.engine.core.buffer cimport Buffer
from tickscope.engine.core.layout cimport MAX_SPRITES, Collision, SpriteList, Timer, World, sprite_at
from tickscope.engine.core.world cimport block_bytes, copy_world


cdef bytes pack_world(const World* world):
    cdef bytearray block = bytearray((<char*>world.by_type)[:block_bytes(world.level, world.used)])
    cdef World bare
    cdef int slot
    memcpy(&bare, world, sizeof(World))
    bare.sprites = <char*>block + world.level.sprites_offset
    for slot in range(1, world.used):
        sprite_at(&bare, slot).type = NULL
    bare.level = NULL
    bare.scratch = NULL
    bare.by_type = NULL
    bare.cells = NULL
    bare.sprites = NULL
    bare.capacity = 0
    bare.timers = Buffer(NULL, world.timers.length, 0)
    bare.collisions = Buffer(NULL, world.collisions.length, 0)
    return b"".join([
        (<char*>&bare)[:sizeof(World)],
        block,
        (<char*>world.timers.items)[:world.timers.length * sizeof(Timer)],
        (<char*>world.collisions.items)[:world.collisions.length * sizeof(Collision)],
    ])


cdef int unpack_world(World* world, const World* first, bytes packed) except -1:
    """Fill an empty world. `first` is the first world of the same level.

    The links between sprites are taken on trust, so the caller must have checked the bytes' digest.
    """
    cdef World stored
    cdef char* start = packed
    cdef size_t size = len(packed)
    cdef int slot, itype
    if size < sizeof(World):
        raise ValueError("the world is cut short")
    memcpy(&stored, start, sizeof(World))
    stored.level = first.level
    stored.scratch = first.scratch
    if stored.stride != first.stride or not 0 < stored.players[0].avatar < stored.used <= MAX_SPRITES + 1:
        raise ValueError("the world's sprites are not those of this level")
    cdef size_t timers = sizeof(World) + block_bytes(stored.level, stored.used)
    cdef size_t collisions = timers + stored.timers.length * sizeof(Timer)
    if not timers <= collisions <= size == collisions + stored.collisions.length * sizeof(Collision):
        raise ValueError("the world's parts do not add up to its size")

    stored.by_type = <SpriteList*>(start + sizeof(World))
    stored.timers.items = start + timers
    stored.collisions.items = start + collisions
    if not copy_world(world, &stored):
        raise MemoryError
    for slot in range(1, world.used):
        itype = sprite_at(world, slot).itype
        if itype >= world.level.type_count:
            raise ValueError("a sprite has a type that the game lacks")
        sprite_at(world, slot).type = &world.level.types[itype]
    return 0
