"""Grid and continuous movement. Physics knows no walls: rules undo the moves that they forbid."""

from tickscope.engine.core.contacts cimport moved, shifted
from tickscope.engine.core.geometry cimport (
    Rect, Vector, between_centres, coincide, is_zero, length, overlap, same, trunc, unit,
)
from tickscope.engine.core.layout cimport (
    IN_WATER, LAUNCHED, ON_GROUND, ORIENTED, Sprite, TypeParameters, World,
)
from tickscope.engine.core.world cimport kill

cdef enum:
    GROUND_REACH = 3  # How many pixels above the ground still count as standing on it.
    JUMP_LIFT = 5


cdef inline void begin_turn(Sprite* sprite) noexcept:
    sprite.last = sprite.rect
    sprite.lastmove += 1


cdef inline void place(World* world, Sprite* sprite, int x, int y) noexcept:
    sprite.rect.x = x
    sprite.rect.y = y
    shifted(world, sprite)


cdef inline void restore(World* world, Sprite* sprite) noexcept:
    """Put a sprite back where it stood before its latest update."""
    if not coincide(&sprite.rect, &sprite.last):
        sprite.rect = sprite.last
        moved(world, sprite)


cdef inline Vector displacement(const Sprite* sprite) noexcept:
    return Vector(sprite.rect.x - sprite.last.x, sprite.rect.y - sprite.last.y)


cdef inline bint step(World* world, Sprite* sprite, Vector direction, int pixels) noexcept:
    """Move, unless the cooldown forbids it. Fractions of a pixel are lost."""
    if sprite.lastmove < sprite.type.params.cooldown or is_zero(direction):
        return False
    if pixels == 0:
        pixels = trunc(sprite.speed)
        if pixels == 0:
            return False
    sprite.lastmove = 0
    place(
        world,
        sprite,
        sprite.rect.x + trunc(direction.x * pixels),
        sprite.rect.y + trunc(direction.y * pixels),
    )
    return True


cdef inline void accelerate(Sprite* sprite, Vector force, double speed) noexcept:
    cdef const TypeParameters* params = &sprite.type.params
    if speed == 0 or speed == -1:
        speed = sprite.speed
    cdef double mass = <float>params.mass  # The reference rounds it to single precision here.
    cdef Vector velocity = Vector(
        force.x / mass + sprite.orientation.x * speed,
        force.y / mass + sprite.orientation.y * speed,
    )
    sprite.speed = length(velocity)
    if params.max_speed != -1 and sprite.speed > params.max_speed:
        sprite.speed = params.max_speed
    sprite.orientation = unit(velocity)


cdef inline bint push_at(World* world, Sprite* sprite, Vector direction, double speed) noexcept:
    """Active movement: a step or a turn on the grid, else an acceleration. True if it stepped."""
    cdef const TypeParameters* params = &sprite.type.params
    if params.continuous:
        accelerate(sprite, direction, speed)
        return False
    if params.stationary or is_zero(direction):
        return False
    if params.rotates_in_place and sprite.flags & ORIENTED and not same(sprite.orientation, direction):
        sprite.orientation = direction
        return False
    if speed == 0:
        speed = sprite.speed if sprite.speed > 0 else 1
    return step(world, sprite, direction, trunc(speed * world.level.block_size))


cdef inline bint push(World* world, Sprite* sprite, Vector direction) noexcept:
    return push_at(world, sprite, direction, sprite.speed)


cdef inline double gravity_of(const Sprite* sprite) noexcept:
    return 0.2 if sprite.flags & IN_WATER else sprite.type.params.gravity


cdef inline void drift(World* world, Sprite* sprite) noexcept:
    """Passive movement, along the sprite's own orientation."""
    if sprite.type.params.drifts:
        drift_on(world, sprite)


cdef inline void drift_on(World* world, Sprite* sprite) noexcept:
    cdef const TypeParameters* params = &sprite.type.params
    cdef double speed = sprite.speed
    if not sprite.flags & LAUNCHED:
        sprite.flags |= LAUNCHED
    elif speed == 0:
        pass  # Even gravity spares a sprite at rest.
    elif params.continuous:
        glide(world, sprite)
    elif sprite.flags & ORIENTED:
        if speed == -1:
            speed = 1
        step(world, sprite, sprite.orientation, trunc(speed * world.level.block_size))


cdef inline void glide(World* world, Sprite* sprite) noexcept:
    cdef const TypeParameters* params = &sprite.type.params
    cdef double gravity = gravity_of(sprite)
    step(world, sprite, sprite.orientation, trunc(sprite.speed))
    if gravity > 0 and params.mass > 0 and not sprite.flags & ON_GROUND:
        accelerate(sprite, Vector(0, gravity * params.mass), sprite.speed)
    sprite.speed *= 1 - params.friction


cdef inline void drift_and_age(World* world, Sprite* sprite) noexcept:
    """The standard update."""
    drift(world, sprite)
    if 0 <= sprite.type.params.time_to_live <= sprite.age:
        kill(world, sprite)
    sprite.age += 1


cdef inline void thrust_upwards(World* world, Sprite* sprite) noexcept:
    sprite.orientation.y = 0
    push(world, sprite, Vector(0, -sprite.type.params.jump_strength))


cdef inline void jump(World* world, Sprite* sprite) noexcept:
    thrust_upwards(world, sprite)
    sprite.lastmove = 0
    place(world, sprite, sprite.rect.x, sprite.rect.y - JUMP_LIFT)


cdef inline void test_ground(Sprite* sprite, const Sprite* other) noexcept:
    """Let a falling sprite land on a solid one just below it."""
    cdef Rect lowered = sprite.rect
    lowered.y += GROUND_REACH
    if not other.type.params.solid or not overlap(&lowered, &other.rect):
        return
    if other.last.y > sprite.last.y + sprite.rect.h // 2 and sprite.rect.y > sprite.last.y:
        sprite.flags |= ON_GROUND


cdef inline void place_against(World* world, Sprite* sprite, const Sprite* obstacle) noexcept:
    """Put a sprite flush against what it ran into, or back if it did not move along one axis."""
    cdef Vector motion = between_centres(&sprite.last, &sprite.rect)
    if (motion.x == 0) == (motion.y == 0):
        restore(world, sprite)
    elif motion.x > 0:
        place(world, sprite, obstacle.rect.x - sprite.rect.w, sprite.rect.y)
    elif motion.x < 0:
        place(world, sprite, obstacle.rect.x + obstacle.rect.w, sprite.rect.y)
    elif motion.y > 0:
        place(world, sprite, sprite.rect.x, obstacle.rect.y - sprite.rect.h)
    else:
        place(world, sprite, sprite.rect.x, obstacle.rect.y + obstacle.rect.h)
