"""Sprites that stand, fly or fade."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.declared cimport Behaviour, CreatedType, MutableType, ResourceId
from tickscope.engine.core.geometry cimport NIL, RIGHT, UP, Vector, heading, same
from tickscope.engine.core.layout cimport Sprite, World
from tickscope.engine.core.physics cimport drift, drift_and_age
from tickscope.engine.core.rng cimport next_double, next_int
from tickscope.engine.core.world cimport create, kill


cdef class Immovable(Behaviour):
    """Stands still, though effects can move it.

    Example: stone > Immovable
    """

    defaults = {"is_static": True}
    has_own_update = False


cdef class Passive(Behaviour):
    """Waits to be pushed. It drifts if it is given both a speed and an orientation.

    Example: crate > Passive
    """

    has_own_update = False


cdef class SpriteProducer(Passive):
    """The same as Passive: it produces nothing.

    Example: crate > SpriteProducer
    """


cdef class Door(Immovable):
    """An Immovable that agents see as a portal.

    Example: exit > Door
    """

    defaults = {"portal": True}


cdef class Conveyor(Immovable):
    """An Immovable with a heading, for attractGaze. By itself it conveys nothing.

    Example: belt > Conveyor orientation=LEFT
    """

    defaults = {"is_oriented": True, "jump_strength": 1}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Portal(Behaviour):
    """An entrance for teleportToExit.

    stype: The type of its exits.
    Example: gate > Portal stype=goal
    """

    stype: MutableType
    defaults = {"is_static": True, "portal": True}
    has_own_update = False
    leads_to_stype = True


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Resource(Behaviour):
    """Something to pick up with collectResource.

    value: How much one sprite gives.
    limit: The most that a sprite can hold. A type of any other class has a limit of 0.
    resource_name: The resource that it gives, if not itself.
    Example: coin > Resource limit=10
    """

    value: cython.int = 1
    limit: cython.int = 2
    resource_name: ResourceId = -1
    defaults = {"is_resource": True}
    has_own_update = False
    sets_limit = True


cdef class ResourcePack(Resource):
    """A static Resource that leaves the limit to the resource that it names.

    Example: chest > ResourcePack resource_name=gem value=5
    """

    defaults = {"is_static": True}
    sets_limit = False


cdef class Missile(Behaviour):
    """Flies along its orientation, after resting for its first update.

    Example: arrow > Missile orientation=UP speed=0.5
    """

    defaults = {"speed": 1, "is_oriented": True}
    has_own_update = False


cdef class ErraticMissile(Missile):
    """The same as Missile: nothing about it is random.

    Example: arrow > ErraticMissile orientation=UP
    """


cdef class RandomMissile(Missile):
    """A Missile that picks a random direction unless it is given one. It ignores timeToLive.

    Example: spark > RandomMissile speed=0.2
    """

    defaults = {"orientation": NIL}
    has_own_update = True

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        if same(sprite.orientation, heading(NIL)):
            sprite.orientation = heading(next_int(&world.generator, 4))
        drift(world, sprite)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Flicker(Behaviour):
    """Vanishes soon: in update number `limit` + 2.

    limit: The greatest age that it survives.
    age: Its age at birth.
    Example: blade > Flicker limit=3 singleton=True
    """

    limit: cython.int = 1
    age: cython.int = 0

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        if self.age + sprite.age > self.limit:
            kill(world, sprite)
        drift_and_age(world, sprite)


cdef class OrientedFlicker(Flicker):
    """A Flicker that takes its shooter's direction, and flies if it has a speed.

    Example: blade > OrientedFlicker limit=5
    """

    defaults = {"is_oriented": True}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Spreader(Flicker):
    """A Flicker that, in its second update, creates a sprite on each of its four sides.

    stype: What it creates. It cannot be its own type.
    spreadprob: The chance for each side.
    Example: fire > Spreader stype=shot spreadprob=0.5
    """

    stype: CreatedType
    spreadprob: float = 1
    leads_to_stype = True

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        cdef Vector way
        cdef int direction
        Flicker.update(self, world, sprite)
        if self.age + sprite.age != 2:
            return
        for direction in range(UP, RIGHT + 1):
            if next_double(&world.generator) < self.spreadprob:
                way = heading(direction)
                create(
                    world,
                    self.stype,
                    sprite.last.x + <int>way.x * sprite.last.w,
                    sprite.last.y + <int>way.y * sprite.last.h,
                )
