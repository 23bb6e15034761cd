"""Effects that replace a sprite with one of another type, which keeps its resources."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.declared cimport (
    COUNTER, COUNTER_ELSE, SCORE, USUAL, CountedType, CreatedType, Effect, MutableType,
)
from tickscope.engine.core.geometry cimport is_zero, opposite
from tickscope.engine.core.layout cimport DISABLED, ORIENTED, Sprite, SpriteType, World, resources_of
from tickscope.engine.core.players cimport give_avatar, owner_of
from tickscope.engine.core.rng cimport next_int
from tickscope.engine.core.world cimport count_members, create, discard, find_own, force_create, kill


cdef inline void replace_sprite(World* world, Sprite* old, Sprite* new) noexcept:
    """Let a sprite that has just been created take another's place."""
    cdef int resource
    new.last = old.last
    for resource in range(world.level.resource_count):
        resources_of(new)[resource] = max(0, resources_of(old)[resource])
    if not old.type.params.avatar_class:
        discard(world, old)
    elif new.type.params.avatar_class:
        give_avatar(world, owner_of(old), new)
        discard(world, old)
    else:
        kill(world, old)  # The player is left with a dead avatar, beside the new sprite.


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class _Transform(Effect):
    """Replace a sprite.

    killSecond: Then also remove the partner.
    forceOrientation: Keep the old orientation. Otherwise only an oriented type that has none takes it.
    """

    killSecond: cython.bint = False
    forceOrientation: cython.bint = False

    @property
    def changes_partner(self):
        return self.killSecond

    cdef void transform(self, World* world, Sprite* old, Sprite* partner, int stype, bint forced) noexcept:
        cdef Sprite* new
        if forced:
            new = force_create(world, stype, old.rect.x, old.rect.y)
        else:
            new = create(world, stype, old.rect.x, old.rect.y)
        if new == NULL:
            return
        if self.forceOrientation or (old.flags & new.flags & ORIENTED and is_zero(new.orientation)):
            new.orientation = old.orientation
        new.health = old.health
        replace_sprite(world, old, new)
        if self.killSecond and partner != NULL:
            discard(world, partner)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class TransformTo(_Transform):
    """Replace the sprite. Within a singleton family this is always refused.

    stype: The new type.
    Example: monster shot > transformTo stype=gem killSecond=True
    """

    stype: CreatedType

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if not sprite.flags & DISABLED:
            self.transform(world, sprite, partner, self.stype, False)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class TransformToAll(_Transform):
    """Replace every sprite of exactly one type, singletons too. Two executions in a tick double them.

    stype: The old type.
    stypeTo: The new type.
    Example: avatar gem > transformToAll stype=monster stypeTo=crate
    """

    stype: MutableType
    stypeTo: CreatedType
    sprites_needed = 0

    @property
    def recreated_type(self):
        return self.stype

    @property
    def parameter_error(self):
        return "stypeTo must differ from stype" if self.stype == self.stypeTo else None

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef int i
        for i in range(find_own(world, self.stype, 0)):
            self.transform(world, world.scratch.found[i], partner, self.stypeTo, True)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class TransformIfCount(_Transform):
    """Replace the sprite, depending on how many members a type has.

    stype: The new type, if their number is within bounds.
    stypeCount: The type to count. Sprites killed in this tick still count.
    geq: The lower bound.
    leq: The upper bound.
    estype: The new type otherwise, if any.
    Example: goal avatar > transformIfCount stype=gem stypeCount=monster leq=0
    """

    stype: CreatedType
    stypeCount: CountedType
    geq: cython.int = 0
    leq: cython.int = 10000
    estype: CreatedType = -1
    sprites_needed = 2
    decides_score = True
    decides_counters = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.geq <= count_members(world, self.stypeCount) <= self.leq:
            self.transform(world, sprite, partner, self.stype, True)
            return SCORE | COUNTER
        if self.estype < 0:
            return 0
        self.transform(world, sprite, partner, self.estype, True)
        return COUNTER_ELSE


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class TransformToRandomChild(_Transform):
    """Replace the sprite with a random relative of a type: a descendant or, alas, an ancestor.

    stype: That type, which is not among the choices.
    Example: crate avatar > transformToRandomChild stype=monster
    """

    stype: MutableType

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef const SpriteType* sprite_type = &world.level.types[self.stype]
        if sprite_type.family.length < 2:
            return USUAL
        cdef int choice = next_int(&world.generator, sprite_type.family.length - 1)
        if choice >= sprite_type.rank[self.stype]:
            choice += 1
        self.transform(world, sprite, partner, sprite_type.family.items[choice], False)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class TransformToSingleton(Effect):
    """Make the sprite the only one of a type, by first replacing the others. Health does not carry over.

    stype: The new type. It must not be declared a singleton.
    stype_other: What the others become.
    takeOrientation: Give the new sprite the reverse of its partner's orientation.
    Example: crate shot > transformToSingleton stype=goal stype_other=crate
    """

    stype: CreatedType
    stype_other: CreatedType
    takeOrientation: cython.bint = False
    sprites_needed = 2

    @property
    def recreated_type(self):
        return self.stype

    @property
    def oriented_type(self):
        return self.stype if self.takeOrientation else -1

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef int i
        for i in range(find_own(world, self.stype, 0)):
            self.transform(world, world.scratch.found[i], self.stype_other)
        cdef Sprite* new = self.transform(world, sprite, self.stype)
        if new != NULL and self.takeOrientation:
            new.flags |= ORIENTED
            new.orientation = opposite(partner.orientation)
        return USUAL

    cdef Sprite* transform(self, World* world, Sprite* old, int stype) noexcept:
        cdef Sprite* new = create(world, stype, old.rect.x, old.rect.y)
        if new != NULL:
            if old.flags & new.flags & ORIENTED:
                new.orientation = old.orientation
            replace_sprite(world, old, new)
        return new
