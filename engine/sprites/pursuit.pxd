"""Choosing targets and steps for the chasers. Lists of sprites are kept in `Scratch.found`."""

from libc.limits cimport INT_MIN
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int64_t, uint32_t, uint64_t

from tickscope.engine.core.geometry cimport DOWN, LEFT, NONE, RIGHT, UP, Vector, heading, length
from tickscope.engine.core.layout cimport Scratch, Sprite, World
from tickscope.engine.core.rng cimport next_int
from tickscope.engine.core.sorting cimport sort_keys
from tickscope.engine.core.world cimport find_members, find_own

cdef enum:
    CROWD = 24  # From this many chasers and as many targets, sorting the targets beats a scan for each.


cdef inline int find_extended(const World* world, int itype) noexcept:
    """A type's own list and then its whole family's, so that its own sprites are there twice."""
    return find_members(world, itype, find_own(world, itype, 0))


cdef inline int find_pool(const World* world, int itype) noexcept:
    """Whom a chaser considers: the type's own sprites if there are any, or else its family's."""
    if world.by_type[itype].count:
        return find_own(world, itype, 0)
    return find_extended(world, itype)


cdef inline Vector offset_to(const Sprite* sprite, const Sprite* target) noexcept:
    return Vector(<double>target.rect.x - sprite.rect.x, <double>target.rect.y - sprite.rect.y)


cdef inline double distance(const Sprite* sprite, Vector offset) noexcept:
    if sprite.type.params.continuous:
        return length(offset)
    return fabs(offset.x) + fabs(offset.y)


cdef inline int keep_nearest(const World* world, const Sprite* sprite, int count) noexcept:
    cdef Sprite** found = world.scratch.found
    cdef double least = INFINITY
    cdef double away
    cdef int kept = 0
    cdef int i
    for i in range(count):
        away = distance(sprite, offset_to(sprite, found[i]))
        if away < least:
            least = away
            kept = 0
        if away == least:
            found[kept] = found[i]
            kept += 1
    return kept


cdef inline int find_nearest(const World* world, const Sprite* sprite, int itype) noexcept:
    """The nearest of those that `find_pool` lists, in its order."""
    cdef Scratch* scratch = world.scratch
    if scratch.target_count:
        return nearest_by_x(world, sprite)
    cdef int count = find_pool(world, itype)
    cdef bint targets_hold_still = world.level.types[itype].rank[sprite.itype] < 0
    if min(count, <int>world.by_type[sprite.itype].count) < CROWD or not targets_hold_still:
        return keep_nearest(world, sprite, count)

    cdef int i
    for i in range(count):
        scratch.targets[i] = scratch.found[i]
        scratch.targets_by_x[i] = key_for_x(scratch.found[i].rect.x) | i
    sort_keys(scratch.targets_by_x, count)
    scratch.target_count = count
    return nearest_by_x(world, sprite)


cdef inline uint64_t key_for_x(int x) noexcept:
    return <uint64_t>(<int64_t>x - INT_MIN) << 32


cdef inline int first_key_from(const uint64_t* keys, int count, uint64_t key) noexcept:
    cdef int low = 0
    while low < count:
        if keys[(low + count) // 2] < key:
            low = (low + count) // 2 + 1
        else:
            count = (low + count) // 2
    return low


cdef inline int nearest_by_x(const World* world, const Sprite* sprite) noexcept:
    """Look right and then left from a chaser, until x alone is farther than the nearest target so far."""
    cdef Scratch* scratch = world.scratch
    cdef uint64_t* nearest = scratch.candidates  # Their places in `targets`.
    cdef int start = first_key_from(scratch.targets_by_x, scratch.target_count, key_for_x(sprite.rect.x))
    cdef double least = INFINITY
    cdef double away
    cdef Vector offset
    cdef int count = 0
    cdef int way, i
    for way in range(1, -2, -2):
        i = start if way > 0 else start - 1
        while 0 <= i < scratch.target_count:
            offset = offset_to(sprite, scratch.targets[<uint32_t>scratch.targets_by_x[i]])
            if fabs(offset.x) > least:
                break
            away = distance(sprite, offset)
            if away < least:
                least = away
                count = 0
            if away == least:
                nearest[count] = <uint32_t>scratch.targets_by_x[i]
                count += 1
            scratch.work += 1
            i += way
    sort_keys(nearest, count)
    for i in range(count):
        scratch.found[i] = scratch.targets[nearest[i]]
    return count


cdef inline int helpful_ways(const Sprite* sprite, const Sprite* target, bint flees) noexcept:
    """A bit for each direction in which one pixel leads closer to a target, or farther when it flees."""
    cdef Vector offset = offset_to(sprite, target)
    cdef int ways = 0
    if not sprite.type.params.continuous:  # On the grid, a step that is not closer is farther.
        ways = (offset.y < 0) << UP | (offset.x < 0) << LEFT
        ways |= (offset.y > 0) << DOWN | (offset.x > 0) << RIGHT
        return ways ^ 0b1111 if flees else ways

    cdef double after
    cdef int direction
    for direction in range(UP, RIGHT + 1):
        after = length(Vector(offset.x - heading(direction).x, offset.y - heading(direction).y))
        ways |= (after > length(offset) if flees else after < length(offset)) << direction
    return ways


cdef inline int count_ways(int ways) noexcept:
    return (ways & 1) + (ways >> 1 & 1) + (ways >> 2 & 1) + (ways >> 3)


cdef inline int pick_helpful(World* world, const Sprite* sprite, int count, bint flees) noexcept:
    """A random direction that helps, weighted by the number of targets that it helps with, or NONE."""
    cdef Sprite** targets = world.scratch.found
    cdef int options = 0
    cdef int i, ways
    for i in range(count):
        options += count_ways(helpful_ways(sprite, targets[i], flees))
    if not options:
        return NONE

    cdef int to_skip = next_int(&world.generator, options)
    for i in range(count):
        ways = helpful_ways(sprite, targets[i], flees)
        if to_skip < count_ways(ways):
            return nth_way(ways, to_skip)
        to_skip -= count_ways(ways)
    return NONE


cdef inline int nth_way(int ways, int n) noexcept:
    """Counts the directions that come before it, since a branch on a random draw is mispredicted."""
    return (count_ways(ways & 0b1) <= n) + (count_ways(ways & 0b11) <= n) + (count_ways(ways & 0b111) <= n)
