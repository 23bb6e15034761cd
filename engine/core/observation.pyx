"""Sprites and events as Python sees them: snapshots that no later tick changes."""

cimport cython

from tickscope.engine.core cimport layout
from tickscope.engine.core.compiled_level cimport CompiledLevel
from tickscope.engine.core.layout cimport (
    DISABLED, FROM_AVATAR, Collision, Slot, TypeParameters, World, resources_of, sprite_at,
)
from tickscope.engine.core.players cimport as_suffered, is_hidden, is_own, is_suffered

from tickscope.engine.vocabulary import Category

cdef object MOVABLE = Category.MOVABLE
cdef object MADE_BY_AVATAR = Category.FROM_AVATAR


@cython.final
@cython.no_gc
@cython.freelist(64)
@cython.auto_pickle(True)
cdef class Sprite:
    """A sprite at one moment. `x` and `y` are those of its top-left corner, in pixels."""

    @property
    def cell(self):
        """The column and row of its top-left corner."""
        return floor_divide(self.x, self.block_size), floor_divide(self.y, self.block_size)

    @property
    def orientation(self):
        return self.orientation_x, self.orientation_y

    @property
    def resources(self):
        """What it holds, by name. Amounts of 0 are left out."""
        return dict(self.held) if self.held else {}

    cdef tuple key(self):
        return self.id, self.itype, self.x, self.y, self.orientation, self.health, self.alive

    def __eq__(self, other):
        if not isinstance(other, Sprite):
            return NotImplemented
        return self.key() == (<Sprite>other).key() and self.held == (<Sprite>other).held

    def __hash__(self):
        return hash(self.key())

    def __deepcopy__(self, memo):
        return self

    def __copy__(self):
        return self

    def __repr__(self):
        return f"<Sprite {self.id}: {self.type} at cell {self.cell}>"


@cython.final
@cython.no_gc
@cython.auto_pickle(True)
cdef class Event:
    """A rule was executed on the avatar, or on something that it made (the active sprite), and another."""

    cdef tuple key(self):
        return self.active_id, self.passive_id, self.active_itype, self.passive_itype, self.x, self.y

    def __eq__(self, other):
        return self.key() == (<Event>other).key() if isinstance(other, Event) else NotImplemented

    def __hash__(self):
        return hash(self.key())

    def __deepcopy__(self, memo):
        return self

    def __repr__(self):
        return f"<Event: {self.active_type} met {self.passive_type}>"


cdef object category_of(CompiledLevel compiled, const layout.Sprite* sprite):
    category = compiled.categories[sprite.itype]
    return MADE_BY_AVATAR if sprite.flags & FROM_AVATAR and category is MOVABLE else category


cdef Sprite observe(CompiledLevel compiled, const layout.Sprite* sprite):
    cdef const TypeParameters* params = &compiled.data.types[sprite.itype].params
    cdef Sprite seen = Sprite.__new__(Sprite)
    cdef int resource
    seen.id = sprite.id
    seen.type = compiled.names[sprite.itype]
    seen.itype = sprite.itype
    seen.category = category_of(compiled, sprite)
    seen.x = sprite.rect.x
    seen.y = sprite.rect.y
    seen.width = sprite.rect.w
    seen.height = sprite.rect.h
    seen.speed = sprite.speed
    seen.rotation = sprite.rotation
    seen.health = sprite.health
    seen.max_health = sprite.max_health
    seen.health_limit = params.health_limit
    seen.alive = not sprite.flags & DISABLED
    seen.hidden = params.hidden_from != 0
    seen.orientation_x = sprite.orientation.x + 0.0  # Adding turns -0.0 into 0.0.
    seen.orientation_y = sprite.orientation.y + 0.0
    seen.block_size = compiled.data.block_size
    for resource in range(compiled.data.resource_count):
        if resources_of(sprite)[resource]:
            if seen.held is None:
                seen.held = {}
            seen.held[compiled.tables.resource_names[resource]] = resources_of(sprite)[resource]
    return seen


cdef list observe_events(CompiledLevel compiled, const World* world):
    """The seat's last events, in the reference's order: those of the avatar's creations, then by type."""
    cdef const Collision* collision
    cdef int i
    events = []
    for i in range(world.collisions.length):
        collision = <Collision*>world.collisions.items + i
        if is_own(world, collision):
            events.append(observe_event(compiled, collision[0]))
        elif is_suffered(world, collision):
            events.append(observe_event(compiled, as_suffered(world, collision)))
    if len(events) > 1:  # Two avatars that meet may each have noted it.
        events = sorted({_event_order(event): event for event in events}.values(), key=_event_order)
    return events


cdef Event observe_event(CompiledLevel compiled, Collision collision):
    cdef Event event = Event.__new__(Event)
    event.from_avatar = collision.from_avatar
    event.active_type = compiled.names[collision.active_type]
    event.passive_type = compiled.names[collision.passive_type]
    event.active_itype = collision.active_type
    event.passive_itype = collision.passive_type
    event.active_id = collision.active_id
    event.passive_id = collision.passive_id
    event.x = collision.x
    event.y = collision.y
    return event


def _event_order(Event event):
    return not event.from_avatar, event.passive_itype, event.active_itype


cdef list observe_own_list(CompiledLevel compiled, const World* world, int itype):
    cdef Slot slot = world.by_type[itype].first
    seen = []
    while slot:
        if not sprite_at(world, slot).flags & DISABLED:
            seen.append(observe(compiled, sprite_at(world, slot)))
        slot = sprite_at(world, slot).next
    return seen


cdef list observe_type(CompiledLevel compiled, const World* world, int itype):
    """The living sprites of exactly one type. The caller must not change the list."""
    if not compiled.data.types[itype].params.fixed:
        return observe_own_list(compiled, world, itype)
    if compiled.scenery_by_type is None:
        compiled.scenery_by_type = {}
    if itype not in compiled.scenery_by_type:
        compiled.scenery_by_type[itype] = observe_own_list(compiled, &compiled.scenery, itype)
    return compiled.scenery_by_type[itype]


cdef list observe_cell(CompiledLevel compiled, const World* world, int column, int row):
    """The visible sprites that reach into a cell, each taken to be one cell large."""
    cdef long long block = compiled.data.block_size
    cdef const layout.Sprite* sprite
    cdef Slot slot
    cdef int itype
    seen = list(scenery_by_cell(compiled, world).get((column, row), ()))
    for itype in range(compiled.data.type_count):
        slot = 0 if is_hidden(world, itype) else world.by_type[itype].first
        while slot:
            sprite = sprite_at(world, slot)
            slot = sprite.next
            if abs(sprite.rect.x - column * block) < block and abs(sprite.rect.y - row * block) < block:
                if not sprite.flags & DISABLED:
                    seen.append(observe(compiled, sprite))
    return seen


cdef dict scenery_by_cell(CompiledLevel compiled, const World* world):
    """What can be seen of it from the world's seat."""
    cdef int itype
    if compiled.scenery_by_cell is None:
        compiled.scenery_by_cell = [None] * compiled.data.player_count
    if compiled.scenery_by_cell[world.seat] is None:
        by_cell = {}
        for itype in range(compiled.data.type_count):
            if compiled.data.types[itype].params.fixed and not is_hidden(world, itype):
                for seen in observe_type(compiled, &compiled.scenery, itype):
                    by_cell.setdefault(seen.cell, []).append(seen)
        compiled.scenery_by_cell[world.seat] = by_cell
    return compiled.scenery_by_cell[world.seat]
