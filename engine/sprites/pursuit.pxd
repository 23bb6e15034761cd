"""Choosing targets and steps for the chasers. Lists of sprites are kept in `Scratch.found`."""

from libc.math cimport INFINITY, fabs

from tickscope.engine.core.chance cimport next_int
from tickscope.engine.core.geometry cimport NONE, RIGHT, UP, Vector, heading, length
from tickscope.engine.core.layout cimport Sprite, World, nature_of
from tickscope.engine.core.world cimport find_members, find_own


cdef inline int find_extended(const World* world, int itype) noexcept:
    """A type's own list and then its whole family's, so that its own sprites are there twice."""
    return find_members(world, itype, find_own(world, itype, 0))


cdef inline int find_pool(const World* world, int itype) noexcept:
    if world.rosters[itype].count:
        return find_own(world, itype, 0)
    return find_extended(world, itype)


cdef inline Vector offset_to(const Sprite* sprite, const Sprite* target) noexcept:
    return Vector(<double>target.rect.x - sprite.rect.x, <double>target.rect.y - sprite.rect.y)


cdef inline double distance(const World* world, const Sprite* sprite, Vector offset) noexcept:
    if nature_of(world, sprite).continuous:
        return length(offset)
    return fabs(offset.x) + fabs(offset.y)


cdef inline int keep_nearest(const World* world, const Sprite* sprite, int count) noexcept:
    cdef Sprite** found = world.setting.scratch.found
    cdef double least = INFINITY
    cdef double away
    cdef int kept = 0
    cdef int i
    for i in range(count):
        away = distance(world, sprite, offset_to(sprite, found[i]))
        if away < least:
            least = away
            kept = 0
        if away == least:
            found[kept] = found[i]
            kept += 1
    return kept


cdef inline bint helps(
    const World* world, const Sprite* sprite, const Sprite* target, int direction, bint fleeing
) noexcept:
    """Whether one pixel in a direction leads closer to a target, or farther from it when fleeing."""
    cdef Vector offset = offset_to(sprite, target)
    cdef Vector way = heading(direction)
    cdef double before = distance(world, sprite, offset)
    cdef double after = distance(world, sprite, Vector(offset.x - way.x, offset.y - way.y))
    return after > before if fleeing else after < before


cdef inline int pick_helpful(World* world, const Sprite* sprite, int count, bint fleeing) noexcept:
    """A random direction that helps, weighted by the number of targets that it helps with, or NONE."""
    cdef Sprite** targets = world.setting.scratch.found
    cdef int options = 0
    cdef int i, direction
    for i in range(count):
        for direction in range(UP, RIGHT + 1):
            options += helps(world, sprite, targets[i], direction, fleeing)
    if not options:
        return NONE

    cdef int to_skip = next_int(&world.generator, options)
    for i in range(count):
        for direction in range(UP, RIGHT + 1):
            to_skip -= helps(world, sprite, targets[i], direction, fleeing)
            if to_skip < 0:
                return direction
    return NONE
