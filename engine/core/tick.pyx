"""One tick of the game: the same for play, search and replay."""

from libc.limits cimport INT_MAX

from tickscope.engine.core.contacts cimport keep_awake, moved, overworked, settle
from tickscope.engine.core.declared cimport Behaviour, Termination
from tickscope.engine.core.layout cimport (
    ACTION_NIL, AWAKE, DISABLED, LOST, PLAYING, TICK_LIMIT, TOUCHING, Kind, Nature, Scratch, Slot, Sprite,
    World, kind_of, nature_of, sprite_at,
)
from tickscope.engine.core.rules cimport fire_timers, run_passes
from tickscope.engine.core.world cimport bury, make_room


cdef void run_tick(World* world, int action) noexcept:
    cdef Scratch* scratch = world.setting.scratch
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
    if scratch.dying_count:
        bury(world)
    judge(world)
    world.tick += 1


cdef void clear_scratch(World* world) noexcept:
    cdef Scratch* scratch = world.setting.scratch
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


cdef inline void begin_turn(Sprite* sprite) noexcept:
    sprite.last = sprite.rect
    sprite.lastmove += 1


cdef inline void update_avatar(World* world, int action) noexcept:
    make_room(world, world.setting.births)
    cdef Sprite* avatar = sprite_at(world, world.avatar)
    cdef const Kind* kind = kind_of(world, avatar)
    world.action = action if kind.nature.action_mask & (1 << action) else ACTION_NIL
    if not avatar.flags & DISABLED:
        world.setting.scratch.updating = INT_MAX
        begin_turn(avatar)
        (<Behaviour>kind.behaviour).update(world, avatar)


cdef inline void update_sprites(World* world) noexcept:
    cdef const Kind* kind
    cdef Sprite* sprite
    cdef Slot slot
    cdef int i, itype
    for i in range(world.setting.updated.length):
        itype = world.setting.updated.items[i]
        slot = world.rosters[itype].first
        if not slot:
            continue
        kind = &world.setting.kinds[itype]
        world.setting.scratch.updating = kind.nature.order
        for _ in range(world.rosters[itype].count):
            if kind.nature.creates:
                make_room(world, world.setting.births)
            sprite = sprite_at(world, slot)
            begin_turn(sprite)
            (<Behaviour>kind.behaviour).update(world, sprite)
            slot = sprite.next
            if overworked(world):
                break
    world.setting.scratch.updating = -1


cdef inline void judge(World* world) noexcept:
    cdef int i
    for i in range(world.setting.termination_count):
        world.outcome = (<Termination>world.setting.terminations[i]).judge(world)
        if world.outcome != PLAYING:
            world.ending = i
            return
    if world.tick >= TICK_LIMIT:
        world.outcome = LOST
