"""Finding the sprites that a rule may apply to, at a cost that depends only on what moved.

Two sprites can overlap only if one of them has moved or they overlapped before. So each sprite that
moves looks around, and whichever of the two would be a rule's first sprite is noted as *touching*.
Passes visit touching sprites alone, and those look around again in the next tick.
"""

from tickscope.engine.core.cells cimport cell_at, link_at, refile
from tickscope.engine.core.geometry cimport coincide, contains, overlap
from tickscope.engine.core.layout cimport (
    AWAKE, MAX_WORK, MOVED, TOO_MUCH_WORK, TOUCHING, Cover, Kind, Passes, Scratch, Slot, Sprite, World,
    kind_of, sprite_at,
)


cdef inline void moved(World* world, Sprite* sprite) noexcept:
    """Whoever changes a sprite's rect, or zeroes its `lastmove`, must say so here."""
    cdef Scratch* scratch = world.setting.scratch
    if not sprite.flags & MOVED:
        sprite.flags |= MOVED
        scratch.moved[scratch.moved_count] = sprite.slot
        scratch.moved_count += 1


cdef inline void keep_awake(World* world, Sprite* sprite) noexcept:
    if not sprite.flags & AWAKE:
        sprite.flags |= AWAKE
        sprite.next_awake = world.awake
        world.awake = sprite.slot


cdef inline void touch(World* world, Sprite* sprite, Passes passes) noexcept:
    cdef Scratch* scratch = world.setting.scratch
    if not sprite.flags & TOUCHING:
        sprite.flags |= TOUCHING
        scratch.wanted[sprite.slot] = 0
        scratch.touching[scratch.touching_count] = sprite.slot
        scratch.touching_count += 1
        keep_awake(world, sprite)
    scratch.fresh |= passes & ~scratch.wanted[sprite.slot]
    scratch.wanted[sprite.slot] |= passes
    scratch.pending |= passes


cdef inline Passes look_in_scenery(const World* world, const Sprite* sprite, int cell, int link) noexcept:
    cdef const World* scenery = world.setting.scenery
    cdef const Passes* meets = kind_of(world, sprite).meets
    cdef Passes passes = 0
    cdef const Sprite* other
    cdef Slot slot = scenery.cells[cell]
    while slot:
        other = sprite_at(scenery, slot)
        if overlap(&sprite.rect, &other.rect):
            passes |= meets[other.type]
        slot = other.next_in_cell[link]
    return passes


cdef inline Passes look_in_cell(World* world, const Sprite* sprite, int cell, int link) noexcept:
    """The passes that `sprite` wants here. Neighbours that want one with it are noted on the way."""
    cdef const Passes* meets = kind_of(world, sprite).meets
    cdef Passes passes = 0
    cdef Passes theirs
    cdef Sprite* other
    cdef Slot slot = world.cells[cell]
    while slot:
        other = sprite_at(world, slot)
        if other != sprite and overlap(&sprite.rect, &other.rect):
            world.setting.scratch.work += 1
            passes |= meets[other.type]
            theirs = kind_of(world, other).meets[sprite.type]
            if theirs:
                touch(world, other, theirs)
        slot = other.next_in_cell[link]
    return passes


cdef inline void look_around(World* world, Sprite* sprite) noexcept:
    cdef const Kind* kind = kind_of(world, sprite)
    cdef Cover cover = sprite.cover
    cdef Passes passes = 0
    cdef int column, row, cell
    for row in range(cover.row, cover.row + cover.rows):
        for column in range(cover.column, cover.column + cover.columns):
            cell = cell_at(&world.setting.grid, column, row)
            if kind.meets_scenery:
                passes |= look_in_scenery(world, sprite, cell, link_at(column, row))
            if kind.meets_sprites:
                passes |= look_in_cell(world, sprite, cell, link_at(column, row))
    if kind.edge_passes and not contains(&world.setting.screen, &sprite.rect):
        passes |= kind.edge_passes
    if kind.nature.tests_ground:  # That test also concerns sprites which do not overlap it.
        passes |= kind.first_passes
    if passes:
        touch(world, sprite, passes)


cdef inline bint overworked(World* world) noexcept:
    """Whether the tick should wind down. A heap of n sprites takes n² steps, and might never end."""
    if world.setting.scratch.work > MAX_WORK and not world.fault:
        world.fault = TOO_MUCH_WORK
    return world.fault


cdef inline void settle(World* world) noexcept:
    """Refile everything that has moved, and note what it now touches."""
    cdef Scratch* scratch = world.setting.scratch
    cdef const Kind* kind
    cdef Sprite* sprite
    cdef int i
    for i in range(scratch.moved_count):
        sprite = sprite_at(world, scratch.moved[i])
        sprite.flags &= ~MOVED
        kind = kind_of(world, sprite)
        if kind.meets_sprites or kind.meets_scenery:
            refile(world, sprite)
        if kind.nature.idle:
            if sprite.lastmove < kind.nature.cooldown or not coincide(&sprite.rect, &sprite.last):
                keep_awake(world, sprite)
    for i in range(scratch.moved_count):
        if overworked(world):
            break
        look_around(world, sprite_at(world, scratch.moved[i]))
    scratch.moved_count = 0
