"""Effects that create a sprite. It inherits nothing from those that caused it."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.declared cimport (
    COUNTER_ELSE, NO_SCORE, USUAL, CountedType, CreatedType, Effect, ResourceId,
)
from tickscope.engine.core.geometry cimport overlap
from tickscope.engine.core.layout cimport Sprite, World
from tickscope.engine.core.rng cimport next_double
from tickscope.engine.core.world cimport add_resource, amount, count_living, count_subtypes, create


cdef class CloneSprite(Effect):
    """Create a fresh sprite of the same type, on the sprite.

    Example: monster gem > cloneSprite
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        create(world, sprite.itype, sprite.rect.x, sprite.rect.y)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Spawn(Effect):
    """Create a sprite, on the sprite.

    stype: What to create.
    prob: The chance that it happens.
    Example: monster shot > spawn stype=gem prob=0.5
    """

    stype: CreatedType
    prob: float = 1

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.roll(world):
            create(world, self.stype, sprite.rect.x, sprite.rect.y)
        return USUAL

    cdef bint roll(self, World* world) noexcept:
        return next_double(&world.generator) < self.prob


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpawnIfHasMore(Spawn):
    """Like spawn, if the sprite holds at least `limit` of a resource.

    resource: What to count.
    limit: The lowest amount that will do.
    spend: How much of it the sprite then loses.
    Example: avatar goal > spawnIfHasMore stype=crate resource=gem limit=3 spend=3
    """

    resource: ResourceId
    limit: cython.int = 0
    spend: cython.int = 0
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if not self.roll(world) or amount(sprite, self.resource) < self.limit:
            return NO_SCORE
        create(world, self.stype, sprite.rect.x, sprite.rect.y)
        add_resource(world, sprite, self.resource, -self.spend)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpawnIfHasLess(Spawn):
    """Like spawn, if the sprite holds at most `limit` of a resource.

    resource: What to count.
    limit: The highest amount that will do.
    Example: avatar goal > spawnIfHasLess stype=monster resource=gem limit=2
    """

    resource: ResourceId
    limit: cython.int = 0
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if not self.roll(world) or amount(sprite, self.resource) > self.limit:
            return NO_SCORE
        create(world, self.stype, sprite.rect.x, sprite.rect.y)
        return USUAL


cdef class SpawnBehind(Spawn):
    """Create a sprite where the partner came from, if the partner has left that place.

    Example: goal avatar > spawnBehind stype=wall
    """

    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.roll(world) and not overlap(&partner.last, &partner.rect):
            create(world, self.stype, partner.last.x, partner.last.y)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class _SpawnBeside(Spawn):
    """Create a sprite next to the partner.

    stepBack: Count from where the partner came from, and only if it has left that place.
    """

    stepBack: cython.bint = False
    sprites_needed = 2

    cdef int spawn_at(self, World* world, Sprite* partner, int columns, int rows) noexcept:
        if not self.roll(world) or (self.stepBack and overlap(&partner.last, &partner.rect)):
            return USUAL
        origin = partner.last if self.stepBack else partner.rect
        cdef int cell = world.level.block_size
        create(world, self.stype, origin.x + columns * cell, origin.y + rows * cell)
        return USUAL


cdef class SpawnAbove(_SpawnBeside):
    """Create a sprite one cell above the partner.

    Example: goal avatar > spawnAbove stype=gem
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return self.spawn_at(world, partner, 0, -1)


cdef class SpawnBelow(_SpawnBeside):
    """Create a sprite one cell below the partner.

    Example: goal avatar > spawnBelow stype=gem
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return self.spawn_at(world, partner, 0, 1)


cdef class SpawnLeft(_SpawnBeside):
    """Create a sprite one cell left of the partner.

    Example: goal avatar > spawnLeft stype=gem
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return self.spawn_at(world, partner, -1, 0)


cdef class SpawnRight(_SpawnBeside):
    """Create a sprite one cell right of the partner.

    Example: goal avatar > spawnRight stype=gem
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return self.spawn_at(world, partner, 1, 0)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpawnIfCounterSubTypes(Effect):
    """Create one of two types on the sprite, depending on a family's size and variety.

    stype: What to create if both numbers match.
    estype: What to create otherwise.
    stypeCount: The family.
    limit: The number of its living members.
    subTypesNum: Half the number of its types that have sprites, rounded down.
    Example: goal avatar > spawnIfCounterSubTypes stype=gem estype=crate stypeCount=monster limit=2
    """

    stype: CreatedType
    estype: CreatedType
    stypeCount: CountedType
    limit: cython.int = 0
    subTypesNum: cython.int = -1
    decides_score = True
    decides_counters = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef bint matches = (
            count_living(world, self.stypeCount) == self.limit
            and count_subtypes(world, self.stypeCount) // 2 == self.subTypesNum
        )
        create(world, self.stype if matches else self.estype, sprite.rect.x, sprite.rect.y)
        return USUAL if matches else COUNTER_ELSE
