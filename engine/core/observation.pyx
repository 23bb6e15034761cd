"""Sprites and events as Python sees them: snapshots that no later tick changes."""

cimport cython

from tickscope.engine.core cimport layout
from tickscope.engine.core.layout cimport (
    DISABLED, FROM_AVATAR, Collision, Nature, Slot, World, holdings, sprite_at,
)
from tickscope.engine.core.stage cimport Stage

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


cdef object category_of(Stage stage, const layout.Sprite* sprite):
    category = stage.categories[sprite.type]
    return MADE_BY_AVATAR if sprite.flags & FROM_AVATAR and category is MOVABLE else category


cdef Sprite observe(Stage stage, const layout.Sprite* sprite):
    cdef const Nature* nature = &stage.setting.kinds[sprite.type].nature
    cdef Sprite seen = Sprite.__new__(Sprite)
    cdef int resource
    seen.id = sprite.id
    seen.type = stage.names[sprite.type]
    seen.itype = sprite.type
    seen.category = category_of(stage, sprite)
    seen.x = sprite.rect.x
    seen.y = sprite.rect.y
    seen.width = sprite.rect.w
    seen.height = sprite.rect.h
    seen.speed = sprite.speed
    seen.rotation = sprite.rotation
    seen.health = sprite.health
    seen.max_health = sprite.max_health
    seen.health_limit = nature.health_limit
    seen.alive = not sprite.flags & DISABLED
    seen.hidden = nature.hidden
    seen.orientation_x = sprite.orientation.x + 0.0  # Adding turns -0.0 into 0.0.
    seen.orientation_y = sprite.orientation.y + 0.0
    seen.block_size = stage.setting.block_size
    for resource in range(stage.setting.resource_count):
        if holdings(sprite)[resource]:
            if seen.held is None:
                seen.held = {}
            seen.held[stage.tables.resource_names[resource]] = holdings(sprite)[resource]
    return seen


cdef list observe_events(Stage stage, const World* world):
    """The last tick's events in the reference's order: those of the avatar's creations, then by type."""
    cdef const Collision* collision
    cdef Event event
    cdef int i
    events = []
    for i in range(world.collisions.length):
        collision = <Collision*>world.collisions.items + i
        event = Event.__new__(Event)
        event.from_avatar = collision.from_avatar
        event.active_type = stage.names[collision.active_type]
        event.passive_type = stage.names[collision.passive_type]
        event.active_itype = collision.active_type
        event.passive_itype = collision.passive_type
        event.active_id = collision.active_id
        event.passive_id = collision.passive_id
        event.x = collision.x
        event.y = collision.y
        events.append(event)
    if len(events) > 1:
        events.sort(key=_event_order)
    return events


def _event_order(Event event):
    return not event.from_avatar, event.passive_itype, event.active_itype


cdef list observe_own_list(Stage stage, const World* world, int itype):
    cdef Slot slot = world.rosters[itype].first
    seen = []
    while slot:
        if not sprite_at(world, slot).flags & DISABLED:
            seen.append(observe(stage, sprite_at(world, slot)))
        slot = sprite_at(world, slot).next
    return seen


cdef list observe_type(Stage stage, const World* world, int itype):
    """The living sprites of exactly one type. The caller must not change the list."""
    if not stage.setting.kinds[itype].nature.fixed:
        return observe_own_list(stage, world, itype)
    if stage.scenery_by_type is None:
        stage.scenery_by_type = {}
    if itype not in stage.scenery_by_type:
        stage.scenery_by_type[itype] = observe_own_list(stage, &stage.scenery, itype)
    return stage.scenery_by_type[itype]


cdef list observe_cell(Stage stage, const World* world, int column, int row):
    """The visible sprites that reach into a cell, each taken to be one cell large."""
    cdef long long block = stage.setting.block_size
    cdef const layout.Sprite* sprite
    cdef Slot slot
    cdef int itype
    seen = list(scenery_by_cell(stage).get((column, row), ()))
    for itype in range(stage.setting.kind_count):
        slot = 0 if stage.setting.kinds[itype].nature.hidden else world.rosters[itype].first
        while slot:
            sprite = sprite_at(world, slot)
            slot = sprite.next
            if abs(sprite.rect.x - column * block) < block and abs(sprite.rect.y - row * block) < block:
                if not sprite.flags & DISABLED:
                    seen.append(observe(stage, sprite))
    return seen


cdef dict scenery_by_cell(Stage stage):
    cdef int itype
    if stage.scenery_by_cell is None:
        by_cell = {}
        for itype in range(stage.setting.kind_count):
            if stage.setting.kinds[itype].nature.fixed and not stage.setting.kinds[itype].nature.hidden:
                for seen in observe_type(stage, &stage.scenery, itype):
                    by_cell.setdefault(seen.cell, []).append(seen)
        stage.scenery_by_cell = by_cell
    return stage.scenery_by_cell
