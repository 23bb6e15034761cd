"""One tick of the game: the same for play, search and replay."""

from libc.limits cimport INT_MAX

from tickscope.engine.core.contacts cimport keep_awake, moved, overworked, remember_contacts, settle
from tickscope.engine.core.declared cimport Behaviour, Termination
from tickscope.engine.core.layout cimport (
    ACTION_NIL, AWAKE, DISABLED, LOST, PLAYING, TICK_LIMIT, TOUCHING, Kind, Nature, Scratch, Slot, Sprite,
    Types, World, kind_of, nature_of, sprite_at,
)
from tickscope.engine.core.physics cimport begin_turn
from tickscope.engine.core.rules cimport fire_timers, run_passes
from tickscope.engine.core.world cimport bury, make_room


cdef void run_tick(World* world, int action) noexcept:
    cdef Scratch* scratch = world.scratch
    clear_scratch(world)
    world.previous_score = world.score
    world.collisions.length = 0

    wake(world)
    update_avatar(world, action)
    update_sprites(world)
    settle(world)
    if world.timers.length:
        fire_timers(world)
    if scratch.pending:
        run_passes(world)
        remember_contacts(world)
    if scratch.dying_count:
        bury(world)
    if world.tick >= world.next_judgement:
        judge(world)
    world.tick += 1


cdef void clear_scratch(World* world) noexcept:
    cdef Scratch* scratch = world.scratch
    scratch.moved_count = 0
    scratch.touching_count = 0
    scratch.dying_count = 0
    scratch.marks.length = 0
    scratch.pending = 0
    scratch.work = 0


cdef inline void wake(World* world) noexcept:
    """Have last tick's touching sprites look around again, and stand in for idle sprites' updates."""
    cdef const Nature* nature
    cdef Sprite* sprite
    cdef Slot slot = world.awake
    world.awake = 0
    while slot:
        sprite = sprite_at(world, slot)
        slot = sprite.next_awake
        if sprite.flags & TOUCHING:
            moved(world, sprite)
        sprite.flags &= ~(AWAKE | TOUCHING)
        nature = nature_of(world, sprite)
        if nature.idle:
            begin_turn(sprite)
            if sprite.lastmove < nature.cooldown:
                keep_awake(world, sprite)


cdef inline void update_avatar(World* world, int action) noexcept:
    make_room(world, world.setting.births)
    cdef Sprite* avatar = sprite_at(world, world.avatar)
    cdef const Kind* kind = kind_of(world, avatar)
    world.action = action if kind.nature.action_mask & (1 << action) else ACTION_NIL
    if not avatar.flags & DISABLED:
        world.scratch.updating = INT_MAX
        begin_turn(avatar)
        (<Behaviour>kind.behaviour).update(world, avatar)


cdef inline void update_sprites(World* world) noexcept:
    cdef Types updated = world.setting.updated
    cdef int i
    for i in range(updated.length):
        if world.rosters[updated.items[i]].count:
            update_type(world, updated.items[i])
    world.scratch.updating = -1
    overworked(world)


cdef inline void update_type(World* world, int itype) noexcept:
    cdef const Kind* kind = &world.setting.kinds[itype]
    cdef Slot slot = world.rosters[itype].first
    cdef Sprite* sprite
    world.scratch.updating = kind.nature.order
    world.scratch.prey_count = 0
    if kind.nature.short_cut:
        (<Behaviour>kind.behaviour).update_all(world, itype)
        return
    for _ in range(world.rosters[itype].count):
        if kind.nature.creates:
            make_room(world, world.setting.births)
        sprite = sprite_at(world, slot)
        slot = sprite.next
        begin_turn(sprite)
        (<Behaviour>kind.behaviour).update(world, sprite)


cdef inline void judge(World* world) noexcept:
    cdef int i
    world.next_judgement = TICK_LIMIT
    for i in range(world.setting.termination_count):
        world.outcome = (<Termination>world.setting.terminations[i]).judge(world)
        if world.outcome != PLAYING:
            world.ending = i
            return
    if world.tick >= TICK_LIMIT:
        world.outcome = LOST
