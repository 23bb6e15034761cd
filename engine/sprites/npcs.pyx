"""Sprites that choose where to go. They choose, and draw, even while their cooldown holds them."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.declared cimport Behaviour, CountedTypes, MutableType, MutableTypes
from tickscope.engine.core.geometry cimport NONE, Vector, contains, heading, is_zero
from tickscope.engine.core.layout cimport (
    MAX_WORK, ON_GROUND, TARGETED, TOO_MUCH_WORK, ChaseState, Sprite, WanderState, World, sprite_at,
)
from tickscope.engine.core.pathfinding cimport PathFinder
from tickscope.engine.core.physics cimport drift, jump, push, push_at
from tickscope.engine.core.rng cimport next_double, next_int
from tickscope.engine.core.world cimport count_members
from tickscope.engine.sprites.pursuit cimport (
    distance, find_extended, find_nearest, find_pool, keep_nearest, offset_to, pick_helpful,
)


cdef inline int random_direction(World* world) noexcept:
    return next_int(&world.generator, 4)


cdef inline int step_towards(World* world, const Sprite* sprite, int x, int y) noexcept:
    if world.scratch.path_work > MAX_WORK:
        world.error = TOO_MUCH_WORK
        return NONE
    return (<PathFinder>world.level.paths).first_step(
        sprite.rect.x, sprite.rect.y, x, y, &world.scratch.path_work
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class RandomNPC(Behaviour):
    """Wanders at random.

    cons: For how many more updates it keeps each direction. It also waits that long at first.
    Example: bat > RandomNPC cooldown=2 cons=4
    """

    cons: cython.int = 0
    defaults = {"speed": 1, "is_npc": True}

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        template.memory.wander.direction = NONE

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        drift(world, sprite)
        push(world, sprite, heading(self.choose(world, sprite)))

    cdef int choose(self, World* world, Sprite* sprite) noexcept:
        cdef WanderState* memory = &sprite.memory.wander
        if memory.repeats < self.cons:
            memory.repeats += 1
        else:
            memory.direction = random_direction(world)
            memory.repeats = 0
        return memory.direction


cdef class RandomInertial(RandomNPC):
    """A RandomNPC under continuous physics.

    Example: moth > RandomInertial mass=2
    """

    defaults = {"physicstype": 1, "is_oriented": True}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Chaser(RandomNPC):
    """Heads straight for the nearest sprite of a type, walls or no walls, and wanders if there is none.

    stype: What it chases.
    fleeing: Run away instead.
    maxDistance: How far it sees, in pixels; -1 for no limit.
    Example: wolf > Chaser stype=avatar cooldown=3
    """

    stype: MutableType
    fleeing: cython.bint = False
    maxDistance: cython.int = -1
    leads_to_stype = True

    cdef int choose(self, World* world, Sprite* sprite) noexcept:
        cdef int count = self.find_targets(world, sprite)
        cdef int direction = NONE
        if count and self.is_in_range(sprite, world.scratch.found[0]):
            direction = pick_helpful(world, sprite, count, self.fleeing)
        return RandomNPC.choose(self, world, sprite) if direction == NONE else direction

    cdef int find_targets(self, World* world, Sprite* sprite) noexcept:
        return find_nearest(world, sprite, self.stype)

    cdef bint is_in_range(self, Sprite* sprite, Sprite* target) noexcept:
        return self.maxDistance < 0 or distance(sprite, offset_to(sprite, target)) <= self.maxDistance


cdef class Fleeing(Chaser):
    """A Chaser that runs away.

    Example: hare > Fleeing stype=avatar maxDistance=200
    """

    defaults = {"fleeing": True}


cdef class LOSChaser(Chaser):
    """A Chaser that sees only straight ahead, along the way that it last wandered.

    Example: guard > LOSChaser stype=avatar cons=5
    """

    cdef int find_targets(self, World* world, Sprite* sprite) noexcept:
        cdef Sprite** found = world.scratch.found
        cdef Vector gaze = heading(sprite.memory.wander.direction)
        cdef Vector offset
        cdef int seen = 0
        cdef int i
        if is_zero(gaze):
            return 0
        for i in range(find_pool(world, self.stype)):
            offset = offset_to(sprite, found[i])
            if offset.x * gaze.y == offset.y * gaze.x and offset.x * gaze.x + offset.y * gaze.y >= 0:
                found[seen] = found[i]
                seen += 1
        return keep_nearest(world, sprite, seen)


cdef class PathChaser(Chaser):
    """Takes a shortest path to the nearest sprite of a type. It ignores `fleeing` and `maxDistance`.

    Example: hound > PathChaser stype=avatar cooldown=4
    """

    finds_paths = True

    cdef int choose(self, World* world, Sprite* sprite) noexcept:
        if not self.find_targets(world, sprite):
            return RandomNPC.choose(self, world, sprite)
        cdef const Sprite* target = world.scratch.found[0]
        sprite.memory.wander.repeats = self.cons
        return step_towards(world, sprite, target.rect.x, target.rect.y)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class AlternateChaser(Behaviour):
    """Heads straight for the nearest sprite of one of several types, picked anew in each update.

    stype1: The types that it chases.
    stype2: Meant as the types that it flees, but the reference never looks at them.
    cons: Ignored.
    fleeing: Ignored.
    Example: wolf > AlternateChaser stype1=avatar,monster
    """

    stype1: MutableTypes
    stype2: CountedTypes = ()
    cons: cython.int = 0
    fleeing: cython.bint = False
    defaults = {"speed": 1, "is_npc": True}
    lenient = ("stype2",)

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        cdef bint strays = self.strays(world)
        drift(world, sprite)
        push(world, sprite, heading(random_direction(world) if strays else self.choose(world, sprite)))

    cdef bint strays(self, World* world) noexcept:
        return False

    cdef int choose(self, World* world, Sprite* sprite) noexcept:
        cdef int count = keep_nearest(world, sprite, self.find_candidates(world))
        cdef int direction = pick_helpful(world, sprite, count, False)
        return random_direction(world) if direction == NONE else direction

    cdef int find_candidates(self, World* world) noexcept:
        for stype in self.stype1:
            if count_members(world, stype):
                return find_extended(world, self.stype1[next_int(&world.side_generator, len(self.stype1))])
        return 0


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class RandomAltChaser(AlternateChaser):
    """An AlternateChaser that sometimes moves at random.

    epsilon: The chance of that, in each update.
    Example: wolf > RandomAltChaser stype1=avatar epsilon=0.25
    """

    epsilon: float = 0

    cdef bint strays(self, World* world) noexcept:
        return next_double(&world.generator) < self.epsilon


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class PathAltChaser(AlternateChaser):
    """Picks a sprite and takes a shortest path to it. It picks again only once it covers that sprite.

    randomTarget: Pick any sprite, and not the nearest.
    Example: ghost > PathAltChaser stype1=avatar cooldown=4
    """

    randomTarget: cython.bint = False
    finds_paths = True

    cdef int choose(self, World* world, Sprite* sprite) noexcept:
        cdef ChaseState* memory = &sprite.memory.chase
        if not memory.target or contains(&sprite.rect, &sprite_at(world, memory.target).rect):
            if not self.pick_target(world, sprite):
                return random_direction(world)

        cdef const Sprite* target = sprite_at(world, memory.target)  # Perhaps long dead.
        cdef int direction = step_towards(world, sprite, target.rect.x, target.rect.y)
        if direction == NONE and memory.has_fallback:
            return step_towards(world, sprite, memory.fallback_x, memory.fallback_y)
        memory.has_fallback = True
        memory.fallback_x = target.rect.x
        memory.fallback_y = target.rect.y
        return direction

    cdef bint pick_target(self, World* world, Sprite* sprite) noexcept:
        cdef int count = self.find_candidates(world)
        cdef int index = 0
        if not count:
            return False
        if self.randomTarget:
            index = next_int(&world.generator, count)
        else:
            keep_nearest(world, sprite, count)
        cdef Sprite* target = world.scratch.found[index]
        target.flags |= TARGETED
        sprite.memory.chase.target = target.slot
        return True


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class RandomPathAltChaser(PathAltChaser):
    """A PathAltChaser that sometimes moves at random.

    epsilon: The chance of that, in each update.
    Example: ghost > RandomPathAltChaser stype1=avatar epsilon=0.25
    """

    epsilon: float = 0

    cdef bint strays(self, World* world) noexcept:
        return next_double(&world.generator) < self.epsilon


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Walker(Behaviour):
    """Walks along platforms at its `max_speed`.

    airsteering: Steer in every update, and not only when it has stopped.
    Example: beetle > Walker physicstype=CONT gravity=0.8 orientation=LEFT
    """

    airsteering: cython.bint = False
    defaults = {"speed": 5, "max_speed": 5, "is_oriented": True}
    tests_ground = True

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        cdef double top_speed = sprite.type.params.max_speed
        cdef int side
        drift(world, sprite)
        if self.airsteering or sprite.rect.x == sprite.last.x:
            side = (sprite.orientation.x > 0) - (sprite.orientation.x < 0)
            if side == 0:
                side = 2 * next_int(&world.generator, 2) - 1
            sprite.orientation = Vector(side, 0)
            push_at(world, sprite, sprite.orientation, top_speed)
        sprite.speed = top_speed
        sprite.flags &= ~ON_GROUND


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class WalkerJumper(Walker):
    """Keeps its heading, and now and then jumps from the ground.

    probability: The chance of a jump, in each update on the ground.
    Example: flea > WalkerJumper physicstype=CONT gravity=0.8 jump_strength=10
    """

    probability: float = 0.1
    defaults = {"jump_strength": 1}

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        drift(world, sprite)
        if sprite.flags & ON_GROUND and next_double(&world.side_generator) < self.probability:
            jump(world, sprite)
        else:
            push(world, sprite, sprite.orientation)
        sprite.flags &= ~ON_GROUND
