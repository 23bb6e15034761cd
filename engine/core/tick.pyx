"""One tick of the game: the same for play, search and replay."""

from libc.limits cimport INT_MAX

from tickscope.engine.core.contacts cimport keep_awake, moved, must_stop, remember_contacts, update_contacts
from tickscope.engine.core.declared cimport GOES_ON, Behaviour, Termination
from tickscope.engine.core.layout cimport (
    ACTION_NIL, AT_RANDOM, AWAKE, COPY_WORK, DISABLED, MAX_REFUSALS, MAX_WORK, TOUCHING, UPDATE_WORK, Player,
    Scratch, Slot, Sprite, SpriteType, TypeList, TypeParameters, World, sprite_at,
)
from tickscope.engine.core.physics cimport begin_turn
from tickscope.engine.core.players cimport avatar_of_player, end_game, opponent
from tickscope.engine.core.rng cimport next_bits
from tickscope.engine.core.rules cimport fire_timers, run_passes
from tickscope.engine.core.world cimport remove_dead, reserve_slots


cdef void run_tick(World* world, int action, int work_limit) noexcept:
    """`action` is that of the world's seat."""
    cdef Scratch* scratch = world.scratch
    clear_scratch(world)
    scratch.work_limit = work_limit
    world.collisions.length = 0

    wake(world)
    if world.level.player_count == 1:
        update_avatar(world, &world.players[0], action)
    else:
        update_both_avatars(world, action, reply_of_opponent(world))
    update_sprites(world)
    update_contacts(world)
    if world.timers.length:
        fire_timers(world)
    if scratch.pending:
        run_passes(world)
        remember_contacts(world)
    if scratch.dying_count:
        remove_dead(world)
    if world.tick >= world.next_end_check:
        check_terminations(world)
    note_work(world)
    world.tick += 1


cdef void clear_scratch(World* world) noexcept:
    cdef Scratch* scratch = world.scratch
    scratch.moved_count = 0
    scratch.touching_count = 0
    scratch.dying_count = 0
    scratch.kills = 0
    scratch.updates = 0
    scratch.memos.length = 0
    scratch.pending = 0
    scratch.work = scratch.path_work = 0
    scratch.work_limit = MAX_WORK


cdef void note_work(World* world) noexcept:
    world.work = world.scratch.work + COPY_WORK * world.used + UPDATE_WORK * world.scratch.updates


cdef inline void wake(World* world) noexcept:
    """Have last tick's touching sprites scan again, and update the idle sprites that have moved."""
    cdef const TypeParameters* params
    cdef Sprite* sprite
    cdef Slot slot = world.awake
    world.awake = 0
    while slot:
        sprite = sprite_at(world, slot)
        slot = sprite.next_awake
        if sprite.flags & TOUCHING:
            moved(world, sprite)
        sprite.flags &= ~(AWAKE | TOUCHING)
        params = &sprite.type.params
        if params.idle:
            begin_turn(sprite)
            if sprite.lastmove < params.cooldown:
                keep_awake(world, sprite)


cdef inline int reply_of_opponent(World* world) noexcept:
    """At random it is one of its avatar's actions or NIL, as in GVGAI's sample agents."""
    if world.reply != AT_RANDOM:
        return world.reply
    cdef const TypeParameters* params = &avatar_of_player(world, opponent(world)).type.params
    cdef int choice = next_bits(&world.side_generator, 24) * (params.action_count + 1) >> 24
    return params.actions[choice] if choice < params.action_count else ACTION_NIL


cdef void update_both_avatars(World* world, int action, int reply) noexcept:
    """Player 0 moves first, whichever seat the world is seen from."""
    cdef int player
    for player in range(2):
        update_avatar(world, &world.players[player], action if player == world.seat else reply)


cdef inline void update_avatar(World* world, Player* player, int action) noexcept:
    reserve_slots(world, world.level.max_created)
    cdef Sprite* avatar = sprite_at(world, player.avatar)
    cdef const SpriteType* sprite_type = avatar.type
    world.action = action if sprite_type.params.action_mask & (1 << action) else ACTION_NIL
    player.action = world.action
    player.previous_score = player.score
    if not avatar.flags & DISABLED:
        world.scratch.updating = INT_MAX
        begin_turn(avatar)
        (<Behaviour>sprite_type.behaviour).update(world, avatar)


cdef inline void update_sprites(World* world) noexcept:
    cdef TypeList updated = world.level.updated
    cdef int i
    for i in range(updated.length):
        if world.by_type[updated.items[i]].count:
            update_type(world, updated.items[i])
    world.scratch.updating = -1
    must_stop(world)


cdef inline void update_type(World* world, int itype) noexcept:
    cdef const SpriteType* sprite_type = &world.level.types[itype]
    cdef Slot slot = world.by_type[itype].first
    cdef Sprite* sprite
    world.scratch.updating = sprite_type.params.order
    world.scratch.target_count = 0
    world.scratch.updates += world.by_type[itype].count
    if sprite_type.params.updates_in_bulk:
        (<Behaviour>sprite_type.behaviour).update_all(world, itype)
        return
    for _ in range(world.by_type[itype].count):
        if sprite_type.params.creates:
            reserve_slots(world, world.level.max_created)
        sprite = sprite_at(world, slot)
        slot = sprite.next
        begin_turn(sprite)
        (<Behaviour>sprite_type.behaviour).update(world, sprite)


cdef inline void check_terminations(World* world) noexcept:
    cdef int i, winners
    world.next_end_check = world.level.last_tick
    for i in range(world.level.termination_count):
        winners = (<Termination>world.level.terminations[i]).check(world)
        if winners != GOES_ON:
            world.ending = i
            end_game(world, winners)
            return
    if world.tick >= world.level.last_tick or world.refusals > MAX_REFUSALS:
        end_game(world, 0)
