"""Effects that kill. A killed sprite still serves as a partner until the tick ends."""

cimport cython
from libc.math cimport M_PI, fmod

from dataclasses import dataclass

from tickscope.engine.core.declared cimport NO_SCORE, USUAL, Effect, MutableType, ResourceId
from tickscope.engine.core.geometry cimport Vector, is_zero, length, opposite, same, unit
from tickscope.engine.core.layout cimport DYING, Sprite, World
from tickscope.engine.core.physics cimport displacement
from tickscope.engine.core.world cimport add_resource, amount, find_own, kill


cdef inline int kill_if(bint condition, World* world, Sprite* sprite) noexcept:
    if not condition:
        return NO_SCORE
    kill(world, sprite)
    return USUAL


cdef inline bint head_on(const Sprite* sprite, const Sprite* partner) noexcept:
    return same(unit(displacement(sprite)), opposite(unit(displacement(partner))))


cdef inline double impact(const Sprite* sprite, const Sprite* partner) noexcept:
    if sprite.type.params.is_static:
        return partner.speed
    if partner.type.params.is_static:
        return sprite.speed
    # Between two moving sprites the reference compares headings and forgets the speeds.
    return length(
        Vector(sprite.orientation.x - partner.orientation.x, sprite.orientation.y - partner.orientation.y)
    )


cdef class KillSprite(Effect):
    """Kill the sprite.

    Example: avatar monster > killSprite scoreChange=-1
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        kill(world, sprite)
        return USUAL


cdef class KillBoth(Effect):
    """Kill the sprite and its partner.

    Example: monster shot > killBoth scoreChange=2
    """

    sprites_needed = 2
    changes_partner = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        kill(world, sprite)
        kill(world, partner)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class KillAll(Effect):
    """Kill every sprite of exactly one type. Its subtypes are spared.

    stype: The type.
    Example: avatar gem > killAll stype=monster
    """

    stype: MutableType
    sprites_needed = 0

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef int i
        for i in range(find_own(world, self.stype, 0)):
            kill(world, world.scratch.found[i])
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class KillIfHasLess(Effect):
    """Kill the sprite if it holds at most `limit` of a resource.

    resource: What to count.
    limit: The highest amount that is still fatal.
    Example: avatar monster > killIfHasLess resource=gem limit=0
    """

    resource: ResourceId
    limit: cython.int = 0
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return kill_if(amount(sprite, self.resource) <= self.limit, world, sprite)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class KillIfHasMore(Effect):
    """Kill the sprite if it holds at least `limit` of a resource.

    resource: What to count.
    limit: The lowest amount that is fatal.
    Example: avatar monster > killIfHasMore resource=gem limit=3
    """

    resource: ResourceId
    limit: cython.int = 0
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return kill_if(amount(sprite, self.resource) >= self.limit, world, sprite)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class KillIfOtherHasMore(Effect):
    """Kill the sprite if its partner holds at least `limit` of a resource.

    resource: What to count.
    limit: The lowest amount that kills.
    subtract: The partner then loses that amount.
    Example: goal avatar > killIfOtherHasMore resource=gem limit=3
    """

    resource: ResourceId
    limit: cython.int = 0
    subtract: cython.bint = False
    sprites_needed = 2
    decides_score = True
    lenient = ("resource",)

    @property
    def changes_partner(self):
        return self.subtract

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef bint enough = amount(partner, self.resource) >= self.limit
        if enough and self.subtract:
            add_resource(world, partner, self.resource, -self.limit)
        return kill_if(enough, world, sprite)


cdef class KillIfAlive(Effect):
    """Kill the sprite, unless its partner has been killed in this tick. A dead avatar counts as alive.

    Example: shot monster > killIfAlive
    """

    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        kill_if(not partner.flags & DYING, world, sprite)
        return USUAL


cdef class KillIfFromAbove(Effect):
    """Kill the sprite if its partner has come down on it.

    Example: avatar crate > killIfFromAbove
    """

    sprites_needed = 2
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef bint was_above = sprite.last.y > partner.last.y + partner.rect.h // 2
        return kill_if(was_above and partner.rect.y > partner.last.y, world, sprite)


cdef class KillIfFrontal(Effect):
    """Kill the sprite if the two met head on, or if it has not moved.

    Example: avatar monster > killIfFrontal
    """

    sprites_needed = 2
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return kill_if(is_zero(displacement(sprite)) or head_on(sprite, partner), world, sprite)


cdef class KillIfNotFrontal(Effect):
    """Kill the sprite unless it has moved and the two met head on.

    Example: monster avatar > killIfNotFrontal
    """

    sprites_needed = 2
    decides_score = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        return kill_if(is_zero(displacement(sprite)) or not head_on(sprite, partner), world, sprite)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class KillIfFast(Effect):
    """Kill the sprite in a fast collision with something static. Otherwise headings alone are compared.

    limspeed: The highest speed that is safe.
    Example: avatar wall > killIfFast limspeed=3
    """

    limspeed: float = 1
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        kill_if(impact(sprite, partner) > self.limspeed, world, sprite)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class KillIfSlow(Effect):
    """Kill the sprite in a slow collision with something static. Otherwise headings alone are compared.

    limspeed: The lowest speed that is safe.
    Example: goal avatar > killIfSlow limspeed=3
    """

    limspeed: float = 1
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        kill_if(impact(sprite, partner) < self.limspeed, world, sprite)
        return USUAL


cdef class KillIfNotUpright(Effect):
    """Kill the sprite unless its rotation is within about 17° of straight up.

    Example: avatar goal > killIfNotUpright
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef double angle = fmod(sprite.rotation + 2 * M_PI, 2 * M_PI)
        kill_if(not 4.4 < angle < 5.0, world, sprite)
        return USUAL
