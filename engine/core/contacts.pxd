"""Finding the sprites that a rule may apply to, at a cost that depends only on what moved.

Two sprites can overlap only if one of them has moved or they overlapped before. So each sprite that
moves scans its cells, and whichever of the two would be a rule's first sprite is noted as *touching*.
Passes visit only the touching sprites, and those scan again in the next tick.

A sprite whose cells hold nothing that it has a rule with gets them as its *free area*. It moves within
that area without scanning, until such a sprite arrives.

A pile of n sprites in one chain would take n² steps. So a type that may pile up is left out of the
chains, and whatever has a rule with it goes through its list.
"""

from tickscope.engine.core.cells cimport (
    cell_at, cell_range_of, enter_cell, fills_a_cell, free_area_of, leave_cells, link_at,
)
from tickscope.engine.core.geometry cimport Rect, coincide, contains, overlap
from tickscope.engine.core.layout cimport (
    AWAKE, IN_SCENERY, MAX_PARTNERS, MOVED, TOO_MUCH_WORK, TOUCHING, UNLISTED, CellRange, Contact, FreeArea,
    Passes, Scratch, Slot, Sprite, SpriteType, TypeParameters, World, sprite_at,
)


# What a sprite has found so far in its cells.
cdef struct Scan:
    Contact* contact  # Its entry in `Scratch.contacts`, which counts only once it is TOUCHING.
    bint has_neighbours  # A sprite that it has a rule with is in its cells, overlapping or not.
    int work


cdef inline bint is_in_free_area(const Sprite* sprite) noexcept:
    cdef const Rect* rect = &sprite.rect
    cdef const FreeArea* area = &sprite.free_area
    if not area.right or not area.left <= rect.x <= area.right - rect.w:
        return False
    return area.top <= rect.y <= area.bottom - rect.h


cdef inline void lose_free_area(Sprite* sprite) noexcept:
    sprite.free_area.right = 0


cdef inline void moved(World* world, Sprite* sprite) noexcept:
    """Whoever changes a sprite's rect, or zeroes its `lastmove`, must say so here or in `shifted`."""
    cdef Scratch* scratch = world.scratch
    if not sprite.flags & MOVED:
        sprite.flags |= MOVED
        scratch.moved[scratch.moved_count] = sprite.slot
        scratch.moved_count += 1


cdef inline void shifted(World* world, Sprite* sprite) noexcept:
    """Like `moved`, for a sprite that has kept its size."""
    if not is_in_free_area(sprite):
        moved(world, sprite)


cdef inline void keep_awake(World* world, Sprite* sprite) noexcept:
    if not sprite.flags & AWAKE:
        sprite.flags |= AWAKE
        sprite.next_awake = world.awake
        world.awake = sprite.slot


cdef inline void add_partner(Contact* contact, Passes passes, int partner) noexcept:
    cdef int i
    contact.passes |= passes
    if contact.count >= MAX_PARTNERS:
        contact.count = UNLISTED
        return
    for i in range(contact.count):
        if contact.partners[i] == partner:  # Two sprites may share up to four cells.
            return
    contact.partners[contact.count] = partner
    contact.count += 1


cdef inline void clear_contact(Contact* contact) noexcept:
    contact.passes = 0
    contact.count = 0


cdef inline void announce(World* world, Sprite* sprite, Passes passes) noexcept:
    """Note that a sprite is touching, and has come to want these passes."""
    cdef Scratch* scratch = world.scratch
    if not sprite.flags & TOUCHING:
        sprite.flags |= TOUCHING
        scratch.touching[scratch.touching_count] = sprite.slot
        scratch.touching_count += 1
    scratch.fresh |= passes
    scratch.pending |= passes


cdef inline void add_contact(World* world, Sprite* sprite, Passes passes, Slot partner) noexcept:
    """Tell a sprite of one that has moved onto it."""
    cdef Contact* contact = &world.scratch.contacts[sprite.slot]
    if not sprite.flags & TOUCHING:
        clear_contact(contact)
    announce(world, sprite, passes & ~contact.passes)
    add_partner(contact, passes, partner)


cdef inline void scan_scenery(
    const World* scenery, const Sprite* sprite, int cell, int link, Scan* scan
) noexcept:
    cdef const Sprite* other
    cdef Passes ours
    cdef Slot slot = scenery.cells[cell]
    while slot:
        other = sprite_at(scenery, slot)
        ours = sprite.type.meets[other.itype]
        if ours:
            scan.has_neighbours = True
            if overlap(&sprite.rect, &other.rect):
                add_partner(scan.contact, ours, slot | IN_SCENERY)
        slot = other.next_in_cell[link]
        scan.work += 1


cdef inline void scan_other(World* world, const Sprite* sprite, Sprite* other, Scan* scan) noexcept:
    """A neighbour that wants a pass with `sprite` is noted on the way."""
    cdef Passes ours = sprite.type.meets[other.itype]
    cdef Passes theirs = other.type.meets[sprite.itype]
    scan.work += 1
    if not ours | theirs:
        return
    scan.has_neighbours = True
    lose_free_area(other)
    if overlap(&sprite.rect, &other.rect):
        if ours:
            add_partner(scan.contact, ours, other.slot)
        if theirs:
            add_contact(world, other, theirs, sprite.slot)


cdef inline void scan_cell(World* world, const Sprite* sprite, int cell, int link, Scan* scan) noexcept:
    cdef Sprite* other
    cdef Slot slot = world.cells[cell]
    while slot:
        other = sprite_at(world, slot)
        slot = other.next_in_cell[link]
        scan_other(world, sprite, other, scan)


cdef inline void scan_neighbours(World* world, Sprite* sprite) noexcept:
    """Move a sprite to its new cells in the index, and find what it overlaps there."""
    cdef const SpriteType* sprite_type = sprite.type
    cdef CellRange cell_range = cell_range_of(&world.level.grid, &sprite.rect)
    cdef Contact* contact = &world.scratch.contacts[sprite.slot]
    cdef Passes wanted = contact.passes if sprite.flags & TOUCHING else 0
    cdef Scan scan = Scan(contact, False, 0)
    cdef int column, row, cell
    clear_contact(contact)
    if sprite_type.is_chained:
        leave_cells(world, sprite)
    sprite.cell_range = cell_range
    for row in range(cell_range.row, cell_range.row + cell_range.rows):
        for column in range(cell_range.column, cell_range.column + cell_range.columns):
            cell = cell_at(&world.level.grid, column, row)
            if sprite_type.meets_scenery:
                scan_scenery(world.level.scenery, sprite, cell, link_at(column, row), &scan)
            if sprite_type.meets_sprites:
                scan_cell(world, sprite, cell, link_at(column, row), &scan)
                if sprite_type.is_chained:
                    enter_cell(world, sprite, cell, link_at(column, row))
    if sprite_type.edge_passes and not contains(&world.level.screen, &sprite.rect):
        contact.passes |= sprite_type.edge_passes
    if sprite_type.params.ground_passes:
        contact.passes |= sprite_type.params.ground_passes
        contact.count = UNLISTED
    world.scratch.work += scan.work

    if contact.passes:
        announce(world, sprite, contact.passes & ~wanted)
    if scan.has_neighbours or contact.passes or fills_a_cell(&world.level.grid, sprite):
        lose_free_area(sprite)
    else:
        sprite.free_area = free_area_of(&world.level.grid, sprite)


cdef inline void scan_piles(World* world, Sprite* sprite) noexcept:
    """Add to what `scan_neighbours` has found."""
    cdef Contact* contact = &world.scratch.contacts[sprite.slot]
    cdef Passes wanted = contact.passes
    cdef Scan scan = Scan(contact, False, 0)
    cdef Slot slot
    cdef int i
    for i in range(world.level.piling.length):
        slot = world.by_type[world.level.piling.items[i]].first
        while slot:
            if slot != sprite.slot:
                scan_other(world, sprite, sprite_at(world, slot), &scan)
            slot = sprite_at(world, slot).next
    world.scratch.work += scan.work
    if contact.passes:
        announce(world, sprite, contact.passes & ~wanted)
    lose_free_area(sprite)  # One may be created there, or come, at any time.


cdef inline bint must_stop(World* world) noexcept:
    """Whether a limit has been passed. A pile of n sprites takes n² steps, and might never end."""
    if world.scratch.work > world.scratch.work_limit and not world.error:
        world.error = TOO_MUCH_WORK
    return world.error


cdef inline void update_contacts(World* world) noexcept:
    """Update the index for everything that has moved, and note what each now touches.

    A sprite may miss another that is still in its old cells, but that one will then find it.
    """
    cdef Scratch* scratch = world.scratch
    cdef int count = scratch.moved_count
    cdef const TypeParameters* params
    cdef Sprite* sprite
    cdef int i
    scratch.moved_count = 0
    for i in range(count):
        sprite = sprite_at(world, scratch.moved[i])
        sprite.flags &= ~MOVED
        scan_neighbours(world, sprite)
        if sprite.type.meets_piles:
            scan_piles(world, sprite)
        params = &sprite.type.params
        if params.idle:
            lose_free_area(sprite)  # Its every move must wake it.
            if sprite.lastmove < params.cooldown or not coincide(&sprite.rect, &sprite.last):
                keep_awake(world, sprite)
        if must_stop(world):
            return


cdef inline void remember_contacts(World* world) noexcept:
    """End a tick: only the sprites that still touch something must scan in the next."""
    cdef Scratch* scratch = world.scratch
    cdef Sprite* sprite
    cdef int i
    for i in range(scratch.touching_count):
        sprite = sprite_at(world, scratch.touching[i])
        if scratch.contacts[sprite.slot].passes:
            keep_awake(world, sprite)
        else:
            sprite.flags &= ~TOUCHING
