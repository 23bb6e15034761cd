"""Effects on resources and health."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.declared cimport (
    AS_BEFORE, KILL_SCORE, NO_SCORE, USUAL, Effect, MutableType, ResourceId,
)
from tickscope.engine.core.layout cimport Slot, Sprite, TypeList, TypeParameters, World, sprite_at
from tickscope.engine.core.world cimport add_resource, amount, discard, kill


cdef inline int capacity_left(const World* world, const Sprite* sprite, int resource) noexcept:
    return world.level.resource_limits[resource] - amount(sprite, resource)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class CollectResource(Effect):
    """Give the sprite, a Resource, to its partner, as far as the partner has room for it.

    killResource: Then remove the sprite.
    Example: gem avatar > collectResource scoreChange=1
    """

    killResource: cython.bint = True
    sprites_needed = 2
    decides_score = True
    changes_partner = True

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef const TypeParameters* params = &sprite.type.params
        if params.resource < 0:
            return AS_BEFORE
        cdef int room = capacity_left(world, partner, params.resource)
        if room <= 0:
            return NO_SCORE
        add_resource(world, partner, params.resource, min(params.resource_value, room))
        if self.killResource:
            discard(world, sprite)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class CollectResourceIfHeld(CollectResource):
    """Give the sprite, a Resource, whole to a partner that holds another. It is lost if it does not fit.

    heldResource: What the partner must hold. It is not spent.
    value: How much of that.
    Example: gem avatar > collectResourceIfHeld heldResource=gem value=1
    """

    heldResource: ResourceId
    value: cython.int = 1
    lenient = ("heldResource",)

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef const TypeParameters* params = &sprite.type.params
        if params.resource < 0:
            return AS_BEFORE
        if amount(partner, self.heldResource) < self.value:
            return NO_SCORE
        if self.killResource:
            kill(world, sprite)
        if params.resource_value > capacity_left(world, partner, params.resource):
            return NO_SCORE
        add_resource(world, partner, params.resource, params.resource_value)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class ChangeResource(Effect):
    """Change the sprite's amount of a resource, if the whole change fits under the limit.

    resource: What to change.
    value: By how much. The amount stops at 0.
    killResource: Then remove the partner.
    Example: avatar monster > changeResource resource=gem value=-1
    """

    resource: ResourceId
    value: cython.int = 1
    killResource: cython.bint = False
    sprites_needed = 2
    decides_score = True

    @property
    def changes_partner(self):
        return self.killResource

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if self.value > capacity_left(world, sprite, self.resource):
            return NO_SCORE
        add_resource(world, sprite, self.resource, self.value)
        if self.killResource:
            discard(world, partner)
        return USUAL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class _Healing(Effect):
    """Raise the sprite's health.

    value: By how much.
    killSecond: Then kill the partner.
    """

    value: cython.int = 1
    killSecond: cython.bint = False
    decides_score = True

    @property
    def changes_partner(self):
        return self.killSecond

    cdef int heal(self, World* world, Sprite* sprite, Sprite* partner, int health) noexcept:
        sprite.health = health
        sprite.max_health = max(sprite.max_health, health)
        if self.killSecond and partner != NULL:
            kill(world, partner)
        return USUAL


cdef class AddHealthPoints(_Healing):
    """Raise the sprite's health, if the result stays below its limitHealthPoints.

    Example: avatar gem > addHealthPoints value=2 killSecond=True
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        if sprite.health + self.value >= sprite.type.params.health_limit:
            return NO_SCORE
        return self.heal(world, sprite, partner, sprite.health + self.value)


cdef class AddHealthPointsToMax(_Healing):
    """Raise the sprite's health, stopping at its limitHealthPoints.

    Example: avatar goal > addHealthPointsToMax value=10
    """

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef int limit = sprite.type.params.health_limit
        return self.heal(world, sprite, partner, min(sprite.health + self.value, limit))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SubtractHealthPoints(Effect):
    """Lower the sprite's health. A killing blow pays scoreChangeIfKilled in place of scoreChange.

    value: By how much.
    limit: The highest health that is fatal.
    stype: Hurt the first sprite of this type instead, if there is one.
    Example: avatar monster > subtractHealthPoints value=1
    """

    value: cython.int = 1
    limit: cython.int = 0
    stype: MutableType = -1

    @property
    def sprites_needed(self):
        return 1 if self.stype < 0 else 0

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        cdef Sprite* victim = sprite if self.stype < 0 else self.find_victim(world, sprite)
        if victim == NULL:
            return USUAL
        victim.health -= self.value
        if victim.health > self.limit:
            return USUAL
        kill(world, victim)
        return NO_SCORE | KILL_SCORE

    cdef Sprite* find_victim(self, World* world, Sprite* fallback) noexcept:
        cdef TypeList family = world.level.types[self.stype].family
        cdef Slot slot
        cdef int i
        for i in reversed(range(family.length)):
            slot = world.by_type[family.items[i]].first
            if slot:
                return sprite_at(world, slot)
        return fallback
