"""Sprites that create other sprites."""

cimport cython
from libc.stdint cimport uint64_t

from dataclasses import dataclass

from tickscope.engine.core.declared cimport Behaviour, CreatedType, CreatedTypes, Direction
from tickscope.engine.core.geometry cimport NONE, RIGHT, heading, is_zero
from tickscope.engine.core.layout cimport Slot, SpawnState, Sprite, World, resources_of, sprite_at
from tickscope.engine.core.physics cimport begin_turn, drift_and_age, push
from tickscope.engine.core.rng cimport next_float, next_int
from tickscope.engine.core.world cimport create, kill, reserve_slots


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class _Spawner(Behaviour):
    """Creates sprites on its own cell, every `cooldown` ticks.

    prob: The chance that it does so when the tick comes.
    total: How many it creates before it vanishes; 0 for no end.
    spawnorientation: The heading that it gives them. Without one, those that have none take its own.
    """

    prob: float = 1
    total: cython.int = 0
    spawnorientation: Direction = NONE
    defaults = {"is_static": True}

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        template.memory.spawn.stype = -1

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        cdef SpawnState* memory = &sprite.memory.spawn
        if sprite.age == 0:
            memory.first_tick = world.tick
        cdef double draw = next_float(&world.generator)
        # The reference adds the two ticks, so a spawner born late is not in phase with its birth.
        if draw < self.prob and (memory.first_tick + world.tick) % sprite.type.params.cooldown == 0:
            self.produce(world, sprite)
        drift_and_age(world, sprite)
        if 0 < self.total <= memory.made:
            kill(world, sprite)

    cdef int destination(self, const Sprite* sprite) noexcept:
        return sprite.memory.spawn.stype

    cdef void produce(self, World* world, Sprite* sprite) noexcept:
        self.spawn(world, sprite, sprite.memory.spawn.stype)

    cdef void spawn(self, World* world, Sprite* sprite, int stype) noexcept:
        cdef Sprite* child = create(world, stype, sprite.rect.x, sprite.rect.y)
        if child == NULL:
            return
        sprite.memory.spawn.made += 1
        if self.spawnorientation != NONE:
            child.orientation = heading(self.spawnorientation)
        elif is_zero(child.orientation):
            child.orientation = sprite.orientation


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpawnPoint(_Spawner):
    """Creates sprites on its own cell, every `cooldown` ticks.

    stype: What it creates. It cannot be its own type.
    Example: nest > SpawnPoint stype=monster cooldown=10 prob=0.5 total=20
    """

    stype: CreatedType
    updates_in_bulk = True

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        template.memory.spawn.stype = self.stype

    cdef void update_all(self, World* world, int itype) noexcept:
        """Most turns of a resting spawner are a failed draw, which needs no full update."""
        cdef Slot slot = world.by_type[itype].first
        cdef uint64_t generator = world.generator
        cdef Sprite* sprite
        for _ in range(world.by_type[itype].count):
            sprite = sprite_at(world, slot)
            begin_turn(sprite)
            if next_float(&generator) < self.prob or sprite.age == 0:
                reserve_slots(world, world.level.max_created)
                sprite = sprite_at(world, slot)
                self.update(world, sprite)  # Which makes that draw again.
                generator = world.generator
            else:
                world.generator = generator
                sprite.age += 1
            slot = sprite.next

    cdef void replace_spawn(self, World* world, Sprite* sprite, int old, int new) noexcept:
        sprite.memory.spawn.stype = new


cdef class Bomber(SpawnPoint):
    """A SpawnPoint that flies like a Missile, if it is given a speed.

    Example: plane > Bomber stype=shot prob=0.05 cooldown=3 speed=0.5
    """

    defaults = {"is_static": False, "is_npc": True, "is_oriented": True, "orientation": RIGHT}


cdef class RandomBomber(Bomber):
    """A Bomber that moves in a random direction.

    Example: wasp > RandomBomber stype=shot prob=0.1
    """

    defaults = {"speed": 1}
    updates_in_bulk = False

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        push(world, sprite, heading(next_int(&world.generator, 4)))
        Bomber.update(self, world, sprite)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class BomberRandomMissile(_Spawner):
    """A Bomber that picks what to drop at random.

    stypeMissile: The types to pick from.
    Example: plane > BomberRandomMissile stypeMissile=shot,gem cooldown=5
    """

    stypeMissile: CreatedTypes
    defaults = {"is_static": False, "is_npc": True, "is_oriented": True, "orientation": RIGHT}

    @property
    def extra_memory(self):
        return len(self.stypeMissile)

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        cdef int i
        _Spawner.begin(self, template, extra)
        for i in range(len(self.stypeMissile)):
            extra[i] = self.stypeMissile[i]

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        cdef int* choices = resources_of(sprite) + world.level.resource_count
        sprite.memory.spawn.stype = choices[next_int(&world.generator, len(self.stypeMissile))]
        _Spawner.update(self, world, sprite)

    cdef void replace_spawn(self, World* world, Sprite* sprite, int old, int new) noexcept:
        cdef int* choices = resources_of(sprite) + world.level.resource_count
        cdef int i
        for i in range(len(self.stypeMissile)):
            if choices[i] == old:
                choices[i] = new
                return


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpawnPointMultiSprite(_Spawner):
    """A SpawnPoint that creates several sprites at once. Each counts towards `total`.

    stypes: What it creates, in order.
    Example: nest > SpawnPointMultiSprite stypes=monster,gem cooldown=20
    """

    stypes: CreatedTypes
    defaults = {"is_npc": True, "is_oriented": True, "orientation": RIGHT}

    cdef void produce(self, World* world, Sprite* sprite) noexcept:
        for stype in self.stypes:
            self.spawn(world, sprite, stype)
