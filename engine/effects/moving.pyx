"""Effects that move or turn. "Back" is where a sprite stood before its latest update."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.contacts cimport moved
from tickscope.engine.core.declared cimport USUAL, Behaviour, CountedTypes, Effect, RuleId
from tickscope.engine.core.geometry cimport (
    DOWN, LEFT, RIGHT, Rect, Vector, heading, opposite, same, trunc, unit,
)
from tickscope.engine.core.layout cimport ORIENTED, Slot, Sprite, TypeParameters, World, sprite_at
from tickscope.engine.core.physics cimport displacement, place, place_against, push, push_at, restore, step
from tickscope.engine.core.rng cimport next_double, next_int
from tickscope.engine.core.world cimport add_memo, find_own, has_memo, kill

cdef enum:
    PULLED = -1  # The topic of the memo that pullWithIt leaves. Shields use the numbers of effects.
    CONTINUOUS_CELL = 10  # The cell size that continuous physics reports, whatever the real one.


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class StepBack(Effect):
    """Put the sprite back.

    pixelPerfect: Put it flush against its partner instead, if it moved along one axis.
    Example: avatar wall > stepBack
    """

    pixelPerfect: cython.bint = False

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.pixelPerfect and partner != NULL:
            place_against(world, sprite, partner)
        else:
            restore(world, sprite)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class UndoAll(Effect):
    """Put every sprite back. Kills, creations, turns and scores stay.

    notStype: Exact types to leave where they are.
    Example: crate wall > undoAll
    """

    notStype: CountedTypes = ()
    sprites_needed = 0
    lenient = ("notStype",)

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef const TypeParameters* params
        cdef Slot slot
        cdef int itype
        for itype in range(world.level.type_count):
            params = &world.level.types[itype].params
            slot = 0 if params.idle else world.by_type[itype].first
            while slot:
                self.undo(world, sprite_at(world, slot))
                slot = sprite_at(world, slot).next
        slot = world.awake  # An idle sprite that has been moved is awake.
        while slot:
            self.undo(world, sprite_at(world, slot))
            slot = sprite_at(world, slot).next_awake
        return USUAL

    cdef void undo(self, World* world, Sprite* sprite) noexcept:
        world.scratch.work += 1
        for spared in self.notStype:
            if <int>spared == sprite.itype:
                return
        if sprite.type.params.order >= 0:
            restore(world, sprite)


cdef class BounceForward(Effect):
    """Push the sprite the way its partner has moved. One that has stepped in this tick stays.

    Example: crate avatar > bounceForward
    """

    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef Vector way = unit(displacement(partner))
        # A partner that has wrapped around the screen has moved against its heading.
        if way.x * partner.orientation.x < 0:
            way.x = -way.x
        if way.y * partner.orientation.y < 0:
            way.y = -way.y
        push_at(world, sprite, way, partner.speed)
        sprite.orientation = way
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class PullWithIt(Effect):
    """Carry the sprite along with its partner, at most once a tick.

    pixelPerfect: Put it exactly on its partner.
    Example: avatar shot > pullWithIt
    """

    pixelPerfect: cython.bint = False
    rule: RuleId = 0
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if has_memo(world, PULLED, self.rule, sprite.id):
            return USUAL
        add_memo(world, PULLED, self.rule, sprite.id)

        cdef bint continuous = sprite.type.params.continuous
        cdef int cell = CONTINUOUS_CELL if continuous else world.level.block_size
        step(world, sprite, unit(displacement(partner)), trunc(partner.speed * cell))
        if continuous:
            place(world, sprite, sprite.rect.x, partner.rect.y - partner.rect.h)
            sprite.orientation.y = 0
        if self.pixelPerfect:
            sprite.rect = partner.rect
            moved(world, sprite)
        return USUAL


cdef class TeleportToExit(Effect):
    """Move the sprite to a random exit of its partner, a Portal. With no exit left it is killed.

    Example: avatar gate > teleportToExit
    """

    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef int exit_type = (<Behaviour>partner.type.behaviour).destination(partner)
        if exit_type < 0:
            return USUAL
        cdef int exits = find_own(world, exit_type, 0)
        if not exits:
            kill(world, sprite)
            return USUAL

        cdef const Sprite* way_out = world.scratch.found[next_int(&world.generator, exits)]
        sprite.rect = way_out.rect
        sprite.lastmove = 0
        moved(world, sprite)
        if way_out.flags & ORIENTED:
            sprite.orientation = way_out.orientation
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class WrapAround(Effect):
    """Move the sprite to the edge of the screen that lies behind it.

    offset: How far in from that edge, in sprite sizes.
    Example: shot EOS > wrapAround
    """

    offset: float = 0

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef Rect screen = world.level.screen
        cdef Rect* rect = &sprite.rect
        if sprite.orientation.x > 0:
            rect.x = trunc(self.offset * rect.w)
        elif sprite.orientation.x < 0:
            rect.x = trunc(screen.w - rect.w * (1 + self.offset))
        elif sprite.orientation.y > 0:
            rect.y = trunc(self.offset * rect.h)
        elif sprite.orientation.y < 0:
            rect.y = trunc(screen.h - rect.h * (1 + self.offset))
        sprite.lastmove = 0
        moved(world, sprite)
        return USUAL


cdef class ReverseDirection(Effect):
    """Turn the sprite about. Two executions in one tick cancel out.

    Example: shot wall > reverseDirection
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        sprite.orientation = opposite(sprite.orientation)
        return USUAL


cdef class FlipDirection(Effect):
    """Give the sprite a random direction, which may be the one that it has.

    Example: shot wall > flipDirection
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        sprite.orientation = heading(next_int(&world.generator, 4))
        return USUAL


cdef class TurnAround(Effect):
    """Put the sprite back, move it two steps down and turn it about.

    Example: shot EOS > turnAround
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        restore(world, sprite)
        for _ in range(2):
            sprite.lastmove = sprite.type.params.cooldown
            push(world, sprite, heading(DOWN))
        sprite.orientation = opposite(sprite.orientation)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class AttractGaze(Effect):
    """Give the sprite its partner's orientation, if both are oriented.

    prob: The chance of that.
    align: Also move it onto its partner's row or column.
    Example: shot monster > attractGaze prob=0.5
    """

    prob: float = 1
    align: cython.bint = False
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if not sprite.flags & partner.flags & ORIENTED or next_double(&world.generator) >= self.prob:
            return USUAL
        sprite.orientation = partner.orientation
        if not self.align:
            return USUAL
        if same(sprite.orientation, heading(LEFT)) or same(sprite.orientation, heading(RIGHT)):
            place(world, sprite, sprite.rect.x, partner.rect.y)
        else:
            place(world, sprite, partner.rect.x, sprite.rect.y)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Align(Effect):
    """Move the sprite onto its partner.

    orient: Also give it its partner's orientation.
    Example: avatar shot > align orient=False
    """

    orient: cython.bint = True
    sprites_needed = 2

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.orient:
            sprite.orientation = partner.orientation
        place(world, sprite, partner.rect.x, partner.rect.y)
        return USUAL
