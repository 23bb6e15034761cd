"""Finding the sprites that a rule may apply to, at a cost that depends only on what moved.

Two sprites can overlap only if one of them has moved or they overlapped before. So each sprite that
moves looks around, and whichever of the two would be a rule's first sprite is noted as *touching*.
Passes visit touching sprites alone, and those look around again in the next tick.

A sprite that finds its cells free of anything that concerns it gets them as its *room*. Within that it
moves unnoticed, until a newcomer takes the room away.
"""

from tickscope.engine.core.cells cimport cell_at, cover_of, enter_cell, leave_cells, link_at, room_of
from tickscope.engine.core.geometry cimport Rect, coincide, contains, overlap
from tickscope.engine.core.layout cimport (
    AWAKE, IN_SCENERY, MAX_WORK, MOVED, NOBODY, SEVERAL, TOO_MUCH_WORK, TOUCHING, Contact, Cover, Kind,
    Nature, Passes, Room, Scratch, Slot, Sprite, World, sprite_at,
)


# What a sprite has found so far in looking around.
cdef struct Survey:
    Contact contact
    bint has_company  # Something that concerns it is in its cells, overlapping or not.
    int work


cdef inline bint is_in_room(const Sprite* sprite) noexcept:
    cdef const Rect* rect = &sprite.rect
    cdef const Room* room = &sprite.room
    if not room.right or not room.left <= rect.x <= room.right - rect.w:
        return False
    return room.top <= rect.y <= room.bottom - rect.h


cdef inline void lose_room(Sprite* sprite) noexcept:
    sprite.room.right = 0


cdef inline void moved(World* world, Sprite* sprite) noexcept:
    """Whoever changes a sprite's rect, or zeroes its `lastmove`, must say so here or in `shifted`."""
    cdef Scratch* scratch = world.scratch
    if not sprite.flags & MOVED:
        sprite.flags |= MOVED
        scratch.moved[scratch.moved_count] = sprite.slot
        scratch.moved_count += 1


cdef inline void shifted(World* world, Sprite* sprite) noexcept:
    """Like `moved`, for a sprite that has kept its size."""
    if not is_in_room(sprite):
        moved(world, sprite)


cdef inline void keep_awake(World* world, Sprite* sprite) noexcept:
    if not sprite.flags & AWAKE:
        sprite.flags |= AWAKE
        sprite.next_awake = world.awake
        world.awake = sprite.slot


cdef inline void add_partner(Contact* contact, Passes passes, int partner) noexcept:
    contact.passes |= passes
    contact.partner = partner if contact.partner == NOBODY or contact.partner == partner else SEVERAL


cdef inline Contact* touch(World* world, Sprite* sprite, Passes passes) noexcept:
    """Announce that a sprite wants some passes, and return its entry for the caller to fill in."""
    cdef Scratch* scratch = world.scratch
    cdef Contact* contact = &scratch.contacts[sprite.slot]
    if not sprite.flags & TOUCHING:
        sprite.flags |= TOUCHING
        contact[0] = Contact(0, NOBODY)
        scratch.touching[scratch.touching_count] = sprite.slot
        scratch.touching_count += 1
    scratch.fresh |= passes & ~contact.passes
    scratch.pending |= passes
    return contact


cdef inline void look_in_scenery(
    const World* scenery, const Sprite* sprite, int cell, int link, Survey* survey
) noexcept:
    cdef const Sprite* other
    cdef Passes ours
    cdef Slot slot = scenery.cells[cell]
    while slot:
        other = sprite_at(scenery, slot)
        ours = sprite.kind.meets[other.type]
        if ours:
            survey.has_company = True
            if overlap(&sprite.rect, &other.rect):
                add_partner(&survey.contact, ours, slot | IN_SCENERY)
        slot = other.next_in_cell[link]
        survey.work += 1


cdef inline void look_in_cell(
    World* world, const Sprite* sprite, int cell, int link, Survey* survey
) noexcept:
    """Neighbours that want a pass with `sprite` are noted on the way."""
    cdef Passes ours, theirs
    cdef Sprite* other
    cdef Slot slot = world.cells[cell]
    while slot:
        other = sprite_at(world, slot)
        slot = other.next_in_cell[link]
        survey.work += 1
        ours = sprite.kind.meets[other.type]
        theirs = other.kind.meets[sprite.type]
        if not ours | theirs:
            continue
        survey.has_company = True
        lose_room(other)
        if overlap(&sprite.rect, &other.rect):
            if ours:
                add_partner(&survey.contact, ours, other.slot)
            if theirs:
                add_partner(touch(world, other, theirs), theirs, sprite.slot)


cdef inline void look_around(World* world, Sprite* sprite) noexcept:
    """File a sprite in the cells that it has come to, and survey them on the way."""
    cdef const Kind* kind = sprite.kind
    cdef Cover cover = cover_of(&world.setting.grid, &sprite.rect)
    cdef Survey survey = Survey(Contact(0, NOBODY), False, 0)
    cdef int column, row, cell
    if kind.meets_sprites:  # Otherwise no one will look for it, so it is not in the chains.
        leave_cells(world, sprite)
    sprite.cover = cover
    for row in range(cover.row, cover.row + cover.rows):
        for column in range(cover.column, cover.column + cover.columns):
            cell = cell_at(&world.setting.grid, column, row)
            if kind.meets_scenery:
                look_in_scenery(world.setting.scenery, sprite, cell, link_at(column, row), &survey)
            if kind.meets_sprites:
                look_in_cell(world, sprite, cell, link_at(column, row), &survey)
                enter_cell(world, sprite, cell, link_at(column, row))
    if kind.edge_passes and not contains(&world.setting.screen, &sprite.rect):
        survey.contact.passes |= kind.edge_passes
    if kind.nature.vigilant:
        survey.contact = Contact(kind.first_passes | kind.edge_passes, SEVERAL)
    world.scratch.work += survey.work

    if survey.contact.passes or sprite.flags & TOUCHING:
        touch(world, sprite, survey.contact.passes)[0] = survey.contact
    if survey.has_company or survey.contact.passes or cover.columns + cover.rows <= 2:
        lose_room(sprite)  # A single cell is no room to move in.
    else:
        sprite.room = room_of(&world.setting.grid, sprite)


cdef inline bint overworked(World* world) noexcept:
    """Whether the tick should wind down. A heap of n sprites takes n² steps, and might never end."""
    if world.scratch.work > MAX_WORK and not world.fault:
        world.fault = TOO_MUCH_WORK
    return world.fault


cdef inline void settle(World* world) noexcept:
    """Refile everything that has moved, and note what it now touches.

    One may miss another that is yet to be refiled, but that one will then find it.
    """
    cdef Scratch* scratch = world.scratch
    cdef int count = scratch.moved_count
    cdef const Nature* nature
    cdef Sprite* sprite
    cdef int i
    scratch.moved_count = 0
    for i in range(count):
        sprite = sprite_at(world, scratch.moved[i])
        sprite.flags &= ~MOVED
        look_around(world, sprite)
        nature = &sprite.kind.nature
        if nature.idle:
            lose_room(sprite)  # Its every move must wake it.
            if sprite.lastmove < nature.cooldown or not coincide(&sprite.rect, &sprite.last):
                keep_awake(world, sprite)
        if overworked(world):
            return


cdef inline void remember_contacts(World* world) noexcept:
    """End a tick: only the sprites that still touch something must look around in the next."""
    cdef Scratch* scratch = world.scratch
    cdef Sprite* sprite
    cdef int i
    for i in range(scratch.touching_count):
        sprite = sprite_at(world, scratch.touching[i])
        if scratch.contacts[sprite.slot].passes:
            keep_awake(world, sprite)
        else:
            sprite.flags &= ~TOUCHING
