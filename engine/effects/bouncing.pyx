"""Walls and paddles under continuous physics."""

from libc.math cimport fabs

from dataclasses import dataclass

from tickscope.engine.core.declared cimport USUAL, Effect
from tickscope.engine.core.geometry cimport Rect, Vector, between_centres, length, unit
from tickscope.engine.core.layout cimport Sprite, World
from tickscope.engine.core.physics cimport gravity_of, place_against, push, restore
from tickscope.engine.core.trigonometry cimport vector_at_angle

cdef enum Hit:
    VERTICAL, HORIZONTAL, CORNER

cdef double RADIANS_A_DEGREE = 0.017453292519943295


cdef inline void slide(Sprite* sprite, Vector part) noexcept:
    """Keep only a part of the orientation, and as much of the speed as lies along it."""
    sprite.orientation = unit(part)
    sprite.speed = max(length(part) * sprite.speed, gravity_of(sprite))


cdef inline Hit first_to_close(const Sprite* sprite, double gap_x, double gap_y) noexcept:
    cdef double time_x = fabs(gap_x / (sprite.orientation.x * sprite.speed))
    cdef double time_y = fabs(gap_y / (sprite.orientation.y * sprite.speed))
    if time_x < time_y:
        return HORIZONTAL
    return VERTICAL if time_y < time_x else CORNER


cdef inline int shared_length(int start, int size, int other_start, int other_size) noexcept:
    return min(start + size, other_start + other_size) - max(start, other_start)


cdef inline int gap(double velocity, int start, int size, int other_start, int other_size) noexcept:
    if velocity > 0:
        return start + size - other_start
    if velocity < 0:
        return other_start + other_size - start
    return start - other_start


cdef Hit side_of_hit(const Sprite* sprite, const Rect* wall) noexcept:
    cdef const Rect* rect = &sprite.rect
    if shared_length(rect.x, rect.w, wall.x, wall.w) == rect.w:
        return VERTICAL
    if shared_length(rect.y, rect.h, wall.y, wall.h) == rect.h:
        return HORIZONTAL
    return first_to_close(
        sprite,
        gap(sprite.orientation.x * sprite.speed, sprite.last.x, rect.w, wall.x, wall.w),
        gap(sprite.orientation.y * sprite.speed, sprite.last.y, rect.h, wall.y, wall.h),
    )


cdef int merge_walls(const Sprite* sprite, Sprite** walls, int count, Rect* obstacle) noexcept:
    """Reduce the walls to one rectangle, and return how many of them it stands for."""
    cdef const Rect* a = &walls[0].rect
    cdef const Rect* b = &walls[count - 1].rect
    if count == 2 and between_centres(a, b).x == 0:
        obstacle[0] = Rect(a.x, min(a.y, b.y), a.w, 2 * a.h)
        return 2
    if count == 2 and between_centres(a, b).y == 0:
        obstacle[0] = Rect(min(a.x, b.x), a.y, 2 * a.w, a.h)
        return 2

    cdef const Sprite* nearest = walls[0]
    cdef int i
    for i in range(1, count):
        if distance_before(sprite, walls[i]) < distance_before(sprite, nearest):
            nearest = walls[i]
    obstacle[0] = nearest.rect
    return 1


cdef inline double distance_before(const Sprite* sprite, const Sprite* wall) noexcept:
    return length(between_centres(&sprite.last, &wall.last))


cdef class WallStop(Effect):
    """Stop the sprite against its partner, and let it slide along it.

    Example: avatar wall > wallStop
    """

    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        place_against(world, sprite, partner)
        cdef Vector apart = between_centres(&sprite.rect, &partner.rect)
        if fabs(apart.x) > fabs(apart.y):
            slide(sprite, Vector(0, sprite.orientation.y))
        else:
            slide(sprite, Vector(sprite.orientation.x, 0))
        return USUAL


cdef class _Rebound(Effect):
    """Meets all its partners at once, as one wall, and puts them all back. The score is paid per hit."""

    sprites_needed = 2
    batch = True

    cdef void rebound(self, World* world, Sprite* sprite, Hit hit) noexcept:
        pass

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        self.apply_to_batch(world, sprite, &partner, 1)
        return USUAL

    cdef int apply_to_batch(self, World* world, Sprite* sprite, Sprite** partners, int count) noexcept:
        cdef Rect obstacle
        cdef int hits = merge_walls(sprite, partners, count, &obstacle)
        cdef int i
        self.rebound(world, sprite, side_of_hit(sprite, &obstacle))
        restore(world, sprite)
        for i in range(count):
            restore(world, partners[i])  # Leaves scenery alone, since that has not moved.
        return hits


cdef class WallBounce(_Rebound):
    """Bounce the sprite off its partners like a ball. The score is paid for each one hit.

    Example: shot wall > wallBounce
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if gravity_of(sprite) > 0:
            push(world, sprite, Vector(0, -1))
        return _Rebound.apply(self, world, sprite, partner)

    cdef void rebound(self, World* world, Sprite* sprite, Hit hit) noexcept:
        if hit != VERTICAL:
            sprite.orientation.x = -sprite.orientation.x
        if hit != HORIZONTAL:
            sprite.orientation.y = -sprite.orientation.y


cdef class WallReverse(_Rebound):
    """Keep the sprite walking on floors, and turn it about at walls.

    Example: monster wall > wallReverse
    """

    cdef void rebound(self, World* world, Sprite* sprite, Hit hit) noexcept:
        cdef double across = sprite.orientation.x
        slide(sprite, Vector(across if hit == VERTICAL else -across, 0))


cdef inline int nearer_gap(int start, int size, int other_start, int other_size) noexcept:
    return min(abs(start - (other_start + other_size)), abs(start + size - other_start))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class BounceDirection(Effect):
    """Bounce the sprite off a paddle, the more steeply the farther from its middle.

    maxBounceAngleDeg: The angle at the paddle's ends, in degrees.
    Example: shot avatar > bounceDirection
    """

    maxBounceAngleDeg: float = 60
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef const Rect* paddle = &partner.rect
        cdef Vector offset = between_centres(paddle, &sprite.rect)
        cdef Vector slant
        cdef Hit hit = first_to_close(
            sprite,
            nearer_gap(sprite.last.x, sprite.rect.w, paddle.x, paddle.w),
            nearer_gap(sprite.last.y, sprite.rect.h, paddle.y, paddle.h),
        )
        if hit == VERTICAL:
            slant = self.slant_at(offset.x / (0.5 * paddle.w))
            sprite.orientation = unit(Vector(slant.y, -slant.x if offset.y < 0 else slant.x))
        elif hit == HORIZONTAL:
            slant = self.slant_at(-offset.y / (0.5 * paddle.h))
            sprite.orientation = unit(Vector(slant.x if offset.x > 0 else -slant.x, -slant.y))
        else:
            sprite.orientation.x = -sprite.orientation.x
        return USUAL

    cdef Vector slant_at(self, double from_middle) noexcept:
        return vector_at_angle(max(-1.0, min(1.0, from_middle)) * (self.maxBounceAngleDeg * RADIANS_A_DEGREE))
