"""The sprites that an agent steers. Each reads its player's action from `World.action`."""

cimport cython
from libc.math cimport M_PI, fabs

from dataclasses import dataclass

from tickscope.engine.core.declared cimport (
    Behaviour, CreatedType, CreatedTypes, Direction, ResourceId, ResourceIds,
)
from tickscope.engine.core.geometry cimport NONE, RIGHT, Vector, heading, is_zero, overlap, trunc, unit
from tickscope.engine.core.layout cimport (
    ACTION_DOWN, ACTION_LEFT, ACTION_RIGHT, ACTION_UP, ACTION_USE, FROM_AVATAR, OF_PLAYER_1, ON_GROUND,
    ORIENTED, AvatarState, Sprite, World, resources_of,
)
from tickscope.engine.core.physics cimport displacement, drift, jump, push, push_at, thrust_upwards
from tickscope.engine.core.trigonometry cimport angle_of, vector_at_angle
from tickscope.engine.core.world cimport add_resource, amount, create


cdef inline Vector action_direction(const World* world) noexcept:
    """The direction of the action. The four moves are numbered like the directions, from 1."""
    return heading(world.action - ACTION_UP if ACTION_UP <= world.action <= ACTION_RIGHT else NONE)


cdef inline void mark_as_shot(Sprite* shot, const Sprite* avatar) noexcept:
    shot.flags |= FROM_AVATAR | avatar.flags & OF_PLAYER_1


cdef inline void coast(World* world, Sprite* avatar) noexcept:
    if avatar.type.params.continuous:
        drift(world, avatar)


cdef inline bint walk(World* world, Sprite* avatar) noexcept:
    coast(world, avatar)
    return push(world, avatar, action_direction(world))


cdef inline void walk_and_face(World* world, Sprite* avatar) noexcept:
    if walk(world, avatar):
        avatar.orientation = unit(displacement(avatar))


cdef inline void turn_and_drift(World* world, Sprite* avatar) noexcept:
    if not is_zero(action_direction(world)):
        avatar.orientation = action_direction(world)
    drift(world, avatar)


cdef inline void steer(const World* world, Sprite* avatar, double angle) noexcept:
    if world.action == ACTION_LEFT:
        avatar.rotation -= angle
    elif world.action == ACTION_RIGHT:
        avatar.rotation += angle


cdef inline void thrust_both_ways(World* world, Sprite* avatar) noexcept:
    if world.action == ACTION_UP:
        push(world, avatar, vector_at_angle(avatar.rotation))
    elif world.action == ACTION_DOWN:
        push(world, avatar, vector_at_angle(avatar.rotation + M_PI))


cdef class MovingAvatar(Behaviour):
    """Walks in four directions. A move that comes before the cooldown is over is lost.

    Example: avatar > MovingAvatar
    """

    defaults = {"speed": 1, "is_avatar": True}
    actions = ("LEFT", "RIGHT", "DOWN", "UP")

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        walk(world, avatar)


cdef class HorizontalAvatar(MovingAvatar):
    """Walks left and right.

    Example: avatar > HorizontalAvatar
    """

    actions = ("LEFT", "RIGHT")


cdef class VerticalAvatar(MovingAvatar):
    """Walks up and down.

    Example: avatar > VerticalAvatar
    """

    actions = ("UP", "DOWN")


cdef class NullAvatar(MovingAvatar):
    """Can only wait.

    Example: avatar > NullAvatar
    """

    actions = ("NIL",)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class FlakAvatar(MovingAvatar):
    """Walks left and right, and on USE creates a shot on its own cell.

    stype: The shot. It keeps its own orientation.
    ammo: The resource that shots cost.
    minAmmo: It fires only while it holds more than this, and more than 0.
    ammoCost: The cost of a shot. The stock may go below 0.
    Example: avatar > FlakAvatar stype=shot
    """

    stype: CreatedType
    ammo: ResourceId = -1
    minAmmo: cython.int = -1
    ammoCost: cython.int = 1
    actions = ("USE", "LEFT", "RIGHT")
    leads_to_stype = True

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        walk(world, avatar)
        if world.action != ACTION_USE:
            return
        if self.ammo >= 0 and amount(avatar, self.ammo) <= max(self.minAmmo, 0):
            return
        cdef Sprite* shot = create(world, self.stype, avatar.rect.x, avatar.rect.y)
        if shot != NULL:
            mark_as_shot(shot, avatar)
            if self.ammo >= 0:
                resources_of(avatar)[self.ammo] -= self.ammoCost


cdef class OrientedAvatar(MovingAvatar):
    """Walks in four directions and faces the way it goes. By default a turn takes a tick.

    Example: avatar > OrientedAvatar rotateInPlace=False
    """

    defaults = {"is_oriented": True, "orientation": RIGHT, "rotateInPlace": True}

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        walk_and_face(world, avatar)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class ShootAvatar(OrientedAvatar):
    """An OrientedAvatar that on USE creates a shot in the cell ahead.

    stype: Its weapons. It fires the first that is loaded.
    ammo: For each weapon, the resource that a shot costs one of.
    Example: avatar > ShootAvatar stype=shot ammo=gem
    """

    stype: CreatedTypes
    ammo: ResourceIds = ()
    actions = ("USE", "LEFT", "RIGHT", "DOWN", "UP")

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        walk_and_face(world, avatar)
        self.fire_on_use(world, avatar, unit(avatar.orientation))

    cdef void fire_on_use(self, World* world, Sprite* avatar, Vector aim) noexcept:
        cdef int weapon
        if world.action == ACTION_USE:
            for weapon in range(len(self.stype)):
                if self.fire(world, avatar, weapon, aim):
                    return

    cdef bint fire(self, World* world, Sprite* avatar, int weapon, Vector aim) noexcept:
        """Fire a weapon if it is loaded, and say whether it was."""
        cdef int ammo = self.ammo[weapon] if weapon < len(self.ammo) else -1
        if weapon >= len(self.stype) or (ammo >= 0 and amount(avatar, ammo) <= 0):
            return False
        cdef Sprite* shot = create(
            world,
            self.stype[weapon],
            trunc(avatar.rect.x + aim.x * avatar.last.w),
            trunc(avatar.rect.y + aim.y * avatar.last.h),
        )
        if shot != NULL:
            mark_as_shot(shot, avatar)
            add_resource(world, avatar, ammo, -1)
            if shot.flags & ORIENTED:
                shot.orientation = aim
        return True


cdef class ShootOnlyAvatar(ShootAvatar):
    """Never moves or turns. LEFT, UP, RIGHT, DOWN and USE fire its first to fifth weapon.

    Example: avatar > ShootOnlyAvatar stype=shot,gem
    """

    actions = ("LEFT", "UP", "RIGHT", "DOWN", "USE")

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        cdef int[5] triggers = [ACTION_LEFT, ACTION_UP, ACTION_RIGHT, ACTION_DOWN, ACTION_USE]
        cdef int weapon
        coast(world, avatar)
        for weapon in range(5):
            if world.action == triggers[weapon]:
                self.fire(world, avatar, weapon, unit(avatar.orientation))


cdef class MissileAvatar(OrientedAvatar):
    """Flies along its orientation, whatever the action.

    Example: avatar > MissileAvatar speed=0.5
    """

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        drift(world, avatar)


cdef class OngoingAvatar(OrientedAvatar):
    """Never stops. A move turns it at once.

    Example: avatar > OngoingAvatar speed=0.5
    """

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        turn_and_drift(world, avatar)


cdef class OngoingShootAvatar(ShootAvatar):
    """An OngoingAvatar that fires like a ShootAvatar.

    Example: avatar > OngoingShootAvatar stype=shot
    """

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        turn_and_drift(world, avatar)
        self.fire_on_use(world, avatar, unit(avatar.orientation))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class OngoingTurningAvatar(OrientedAvatar):
    """Never stops or reverses, and leaves a trail.

    spawnBehind: What it leaves in each cell that it has cleared; by default `wall`.
    Example: avatar > OngoingTurningAvatar spawnBehind=gem
    """

    spawnBehind: CreatedType = 0

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        cdef Vector way = action_direction(world)
        if not is_zero(way) and way.x * avatar.orientation.x + way.y * avatar.orientation.y == 0:
            avatar.orientation = way
        drift(world, avatar)
        if not overlap(&avatar.rect, &avatar.last):
            create(world, self.spawnBehind, avatar.last.x, avatar.last.y)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class AimedAvatar(ShootAvatar):
    """A cannon: UP and DOWN turn the barrel, and USE fires twice.

    angle_diff: The turn of one tick, in radians.
    Example: avatar > AimedAvatar stype=shot
    """

    angle_diff: float = 0.15
    defaults = {"speed": 0, "stationary": True}
    actions = ("USE", "DOWN", "UP")

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        ShootAvatar.update(self, world, avatar)
        self.fire_on_use(world, avatar, unit(avatar.orientation))
        cdef Vector turn = vector_at_angle(action_direction(world).y * self.angle_diff)
        cdef Vector aim = avatar.orientation
        avatar.orientation = Vector(aim.x * turn.x - aim.y * turn.y, aim.x * turn.y + aim.y * turn.x)
        avatar.rotation = angle_of(avatar.orientation)
        thrust_both_ways(world, avatar)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpaceshipAvatar(ShootAvatar):
    """LEFT and RIGHT steer, UP and DOWN thrust forwards and backwards, and USE fires twice.

    angle_diff: The turn of one tick, in radians.
    Example: avatar > SpaceshipAvatar stype=shot physicstype=CONT
    """

    angle_diff: float = 0.3
    defaults = {"speed": 5, "orientation": NONE}

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        coast(world, avatar)
        if world.action == ACTION_USE:
            for _ in range(2):
                self.fire_on_use(world, avatar, vector_at_angle(avatar.rotation))
        steer(world, avatar, self.angle_diff)
        thrust_both_ways(world, avatar)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class LanderAvatar(OrientedAvatar):
    """LEFT and RIGHT steer, and UP thrusts.

    angle_diff: The turn of one tick, in radians.
    Example: avatar > LanderAvatar physicstype=CONT gravity=0.2
    """

    angle_diff: float = 0.3
    defaults = {"speed": 5, "orientation": NONE}

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        coast(world, avatar)
        steer(world, avatar, self.angle_diff)
        if world.action == ACTION_UP:
            push(world, avatar, vector_at_angle(avatar.rotation))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class CarAvatar(OrientedAvatar):
    """Never stops. LEFT and RIGHT steer, UP selects forward gear and DOWN reverse.

    angle_diff: The turn of one tick, in radians.
    facing: The gear at the start: 0 for forward and 1 for reverse.
    Example: avatar > CarAvatar physicstype=CONT
    """

    angle_diff: float = 0.15
    facing: cython.int = 0
    defaults = {"speed": 0}

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        template.memory.avatar.facing = self.facing

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        cdef AvatarState* memory = &avatar.memory.avatar
        coast(world, avatar)
        steer(world, avatar, self.angle_diff)
        if world.action == ACTION_UP or world.action == ACTION_DOWN:
            memory.facing = world.action == ACTION_DOWN
        push_at(world, avatar, vector_at_angle(avatar.rotation + memory.facing * M_PI), 5)


cdef class BirdAvatar(OrientedAvatar):
    """Keeps flying to the right, and flaps on USE.

    Example: avatar > BirdAvatar physicstype=CONT gravity=0.5
    """

    defaults = {"jump_strength": 10}
    actions = ("USE",)

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        walk_and_face(world, avatar)
        cdef Vector tailwind = Vector(fabs(avatar.orientation.x) < 0.5, 0)
        if world.action == ACTION_USE:
            thrust_upwards(world, avatar)
        push(world, avatar, tailwind)
        avatar.rotation = angle_of(avatar.orientation)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class PlatformerAvatar(MovingAvatar):
    """Runs left and right, and on USE jumps if it stands on something `solid`.

    ground_speedup_factor: Multiplies its acceleration on the ground.
    air_slowdown_factor: Divides its acceleration in the air.
    Example: avatar > PlatformerAvatar physicstype=CONT gravity=1 friction=0.1
    """

    ground_speedup_factor: float = 1
    air_slowdown_factor: float = 2
    defaults = {"jump_strength": 10, "max_speed": 30}
    actions = ("LEFT", "RIGHT", "USE")
    tests_ground = True

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        cdef Vector force = action_direction(world)
        coast(world, avatar)
        if not is_zero(force):
            if avatar.flags & ON_GROUND:
                force.x *= self.ground_speedup_factor
            else:
                force.x /= self.air_slowdown_factor
            push(world, avatar, force)
        if world.action == ACTION_USE and avatar.flags & ON_GROUND:
            jump(world, avatar)
        avatar.flags &= ~ON_GROUND


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class WizardAvatar(PlatformerAvatar):
    """A PlatformerAvatar that on UP builds beside itself, at most every five ticks.

    stype: What it builds, in order.
    facing_dir: The side that it faces at the start.
    last_block_time: The tick from which the first wait is counted.
    Example: avatar > WizardAvatar stype=wall physicstype=CONT gravity=1
    """

    stype: CreatedTypes
    facing_dir: Direction = RIGHT
    last_block_time: cython.int = 0
    defaults = {"speed": 0}
    actions = ("LEFT", "RIGHT", "USE", "UP")

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        template.memory.avatar = AvatarState(self.facing_dir, self.last_block_time)

    cdef void update(self, World* world, Sprite* avatar) noexcept:
        cdef AvatarState* memory = &avatar.memory.avatar
        PlatformerAvatar.update(self, world, avatar)
        if world.action == ACTION_UP and memory.last_block_tick + 5 <= world.tick:
            push_at(world, avatar, Vector(0, 1), -1)  # Cancels the lift that UP has just given.
            self.build(world, avatar, heading(memory.facing))
            memory.last_block_tick = world.tick
        elif world.action == ACTION_LEFT or world.action == ACTION_RIGHT:
            memory.facing = world.action - ACTION_UP

    cdef void build(self, World* world, Sprite* avatar, Vector side) noexcept:
        cdef int x = trunc(avatar.rect.x + side.x * avatar.last.w * 1.2)
        cdef int y = trunc(avatar.rect.y + side.y * avatar.last.h)
        for stype in self.stype:
            create(world, stype, x, y)
