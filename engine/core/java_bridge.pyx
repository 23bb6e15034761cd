# distutils: define_macros=CYTHON_EXTERN_C=Py_EXPORTED_SYMBOL
"""The native methods of java/tickscope/Engine.java, by which Java agents reach the engine.

There is one working state. Java keeps every other as a byte array, where its collector can see it,
and loads it when it is needed. The arrays hold addresses, so they never leave the process.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from tickscope.engine.core.layout cimport (
    ACTION_COUNT, ACTION_NIL, AT_RANDOM, DISABLED, FROM_AVATAR, MAX_WORK, ORIENTED, Collision, Player, Slot,
    Sprite, SpriteList, Timer, World, resources_of, sprite_at,
)
from tickscope.engine.core.players cimport as_suffered, is_own, is_suffered
from tickscope.engine.core.rng cimport java_seed, mix_in, split_mix
from tickscope.engine.core.state cimport State
from tickscope.engine.core.tick cimport run_tick
from tickscope.engine.core.world cimport block_bytes, copy_world, free_world

from tickscope.engine.errors import LimitError
from tickscope.engine.vocabulary import Category

# The JNI specification fixes these places in its table of functions, so building needs no JDK.
cdef enum:
    GET_PRIMITIVE_ARRAY_CRITICAL = 222
    RELEASE_PRIMITIVE_ARRAY_CRITICAL = 223

ctypedef public void*** JniEnv
ctypedef public void* JavaArray
ctypedef void* (*Pin)(JniEnv, JavaArray, uint8_t*) noexcept
ctypedef void (*Unpin)(JniEnv, JavaArray, void*, int32_t) noexcept

# GVGAI's numbers for the categories, which are in the order of `Category`.
cdef enum:
    CATEGORY_FROM_AVATAR = 5
    CATEGORY_MOVABLE = 6

# As Summary.java reads it. A PlayerSummary follows for each player.
cdef struct Summary:
    int64_t step
    uint64_t recent
    int64_t decision
    int64_t tick
    int64_t slots
    int64_t collisions

# The avatar's amount of each resource follows.
cdef struct PlayerSummary:
    int64_t outcome
    int64_t score
    int64_t action
    int64_t avatar_type
    int64_t x
    int64_t y
    double speed
    double orientation_x
    double orientation_y
    int64_t health
    int64_t max_health
    int64_t health_limit
    int64_t alive
    uint64_t listed_resources

# As Sprites.java reads it.
cdef struct Observed:
    int32_t id
    int32_t x
    int32_t y
    int32_t category

cdef State working = None
cdef bytes categories = b""  # By type.
cdef dict levels = {}  # Java's arrays point into these, so they must last.
cdef object limit_error = None


def begin(State state not None):
    """Make a copy of a state the working one. What Java then simulates goes to its context."""
    global working, categories
    working = state.copy_with(state.context)
    if state.compiled not in levels:
        levels[state.compiled] = bytes(map(list(Category).index, state.compiled.categories))
    categories = levels[state.compiled]


def working_state():
    """A clone of the one that Java has last loaded."""
    return working.clone()


def last_limit_error():
    """Why `advance` last returned false."""
    return limit_error


cdef inline void* pin(JniEnv env, JavaArray array) noexcept:
    return (<Pin>env[0][<int>GET_PRIMITIVE_ARRAY_CRITICAL])(env, array, NULL)


cdef inline void unpin(JniEnv env, JavaArray array, void* items) noexcept:
    (<Unpin>env[0][<int>RELEASE_PRIMITIVE_ARRAY_CRITICAL])(env, array, items, 0)


cdef inline char* put(char* place, const void* part, size_t size) noexcept:
    if size:
        memcpy(place, part, size)
    return place + size


cdef public int32_t Java_tickscope_Engine_size(JniEnv env, void* _) noexcept with gil:
    cdef const World* world = &working.world
    cdef size_t buffers = world.timers.length * sizeof(Timer) + world.collisions.length * sizeof(Collision)
    return sizeof(World) + block_bytes(world.level, world.used) + buffers


cdef public void Java_tickscope_Engine_save(JniEnv env, void* _, JavaArray memory) noexcept with gil:
    cdef const World* world = &working.world
    cdef char* start = <char*>pin(env, memory)
    cdef char* place = put(start, world, sizeof(World))
    place = put(place, world.by_type, block_bytes(world.level, world.used))
    place = put(place, world.timers.items, world.timers.length * sizeof(Timer))
    put(place, world.collisions.items, world.collisions.length * sizeof(Collision))
    unpin(env, memory, start)


cdef public uint8_t Java_tickscope_Engine_load(JniEnv env, void* _, JavaArray memory) noexcept with gil:
    cdef char* start = <char*>pin(env, memory)
    cdef World stored
    memcpy(&stored, start, sizeof(World))
    stored.by_type = <SpriteList*>(start + sizeof(World))
    stored.timers.items = start + sizeof(World) + block_bytes(stored.level, stored.used)
    stored.collisions.items = <Timer*>stored.timers.items + stored.timers.length
    free_world(&working.world)
    cdef bint is_loaded = copy_world(&working.world, &stored)
    unpin(env, memory, start)
    return is_loaded


cdef public void Java_tickscope_Engine_seed(JniEnv env, void* _, int64_t seed) noexcept with gil:
    cdef uint64_t stream = seed
    working.world.generator = java_seed(seed)
    working.world.side_generator = java_seed(split_mix(&stream))


cdef public uint8_t Java_tickscope_Engine_advance(
    JniEnv env, void* _, int32_t action, int32_t reply, JavaArray summary
) noexcept with gil:
    global limit_error
    cdef Summary* before = <Summary*>pin(env, summary)
    working.step = before.step
    working.recent = before.recent
    working.decision = before.decision
    unpin(env, summary, before)
    working.world.reply = reply if reply < ACTION_COUNT else ACTION_NIL
    try:
        working.run(action)
    except LimitError as error:
        limit_error = error
        return False
    finally:
        working.world.reply = AT_RANDOM
    summarise(env, summary)
    return True


cdef public void Java_tickscope_Engine_replay(
    JniEnv env, void* _, int32_t action, int32_t reply
) noexcept with gil:
    working.world.reply = reply
    run_tick(&working.world, action, MAX_WORK)
    working.world.reply = AT_RANDOM


cdef public void Java_tickscope_Engine_summarise(JniEnv env, void* _, JavaArray summary) noexcept with gil:
    summarise(env, summary)


cdef void summarise(JniEnv env, JavaArray array) noexcept:
    cdef const World* world = &working.world
    cdef Summary* summary = <Summary*>pin(env, array)
    summary[0] = Summary(
        working.step, working.recent, working.decision, world.tick, world.used, world.collisions.length
    )
    cdef PlayerSummary* place = <PlayerSummary*>(summary + 1)
    cdef int player
    for player in range(world.level.player_count):
        place = put_player(place, world, &world.players[player])
    unpin(env, array, summary)


cdef inline PlayerSummary* put_player(
    PlayerSummary* place, const World* world, const Player* player
) noexcept:
    """Returns the place of the next."""
    cdef const Sprite* avatar = sprite_at(world, player.avatar)
    cdef int64_t* amounts = <int64_t*>(place + 1)
    cdef int resource
    place[0] = PlayerSummary(
        player.outcome, player.score, player.action,
        avatar.itype, avatar.rect.x, avatar.rect.y, avatar.speed, avatar.orientation.x, avatar.orientation.y,
        avatar.health, avatar.max_health, avatar.type.params.health_limit, not avatar.flags & DISABLED,
        player.changed_resources,
    )
    for resource in range(world.level.resource_count):
        amounts[resource] = resources_of(avatar)[resource]
    return <PlayerSummary*>(amounts + world.level.resource_count)


cdef public int32_t Java_tickscope_Engine_collisions(
    JniEnv env, void* _, uint8_t of_all_players, JavaArray array
) noexcept with gil:
    cdef const World* world = &working.world
    cdef const Collision* collisions = <Collision*>world.collisions.items
    cdef Collision* told = <Collision*>pin(env, array)
    cdef int i
    cdef int count = 0
    for i in range(world.collisions.length):
        if of_all_players or is_own(world, &collisions[i]):
            told[count] = collisions[i]
            count += 1
        elif is_suffered(world, &collisions[i]):
            told[count] = as_suffered(world, &collisions[i])
            count += 1
    unpin(env, array, told)
    return count


cdef public int32_t Java_tickscope_Engine_scenerySlots(JniEnv env, void* _) noexcept with gil:
    return working.world.level.scenery.used


cdef public void Java_tickscope_Engine_sprites(
    JniEnv env, void* _, uint8_t of_scenery, JavaArray array
) noexcept with gil:
    cdef const World* world = working.world.level.scenery if of_scenery else &working.world
    cdef int32_t* starts = <int32_t*>pin(env, array)
    cdef Observed* observed = <Observed*>(starts + world.level.type_count + 1)
    cdef const Sprite* sprite
    cdef Slot slot
    cdef int itype
    cdef int count = 0
    for itype in range(world.level.type_count):
        starts[itype] = count
        slot = world.by_type[itype].first
        while slot:
            sprite = sprite_at(world, slot)
            observed[count] = Observed(sprite.id, sprite.rect.x, sprite.rect.y, category_of(sprite))
            count += 1
            slot = sprite.next
    starts[world.level.type_count] = count
    unpin(env, array, starts)


cdef inline int category_of(const Sprite* sprite) noexcept:
    cdef int category = (<const char*>categories)[sprite.itype]
    return CATEGORY_FROM_AVATAR if sprite.flags & FROM_AVATAR and category == CATEGORY_MOVABLE else category


cdef public int64_t Java_tickscope_Engine_digest(JniEnv env, void* _) noexcept with gil:
    cdef const World* world = &working.world
    cdef uint64_t digest = 0
    cdef const Sprite* sprite
    cdef Slot slot
    cdef int itype
    for itype in range(world.level.type_count):
        slot = world.by_type[itype].first
        while slot:
            sprite = sprite_at(world, slot)
            digest = mix_in_pose(mix_in(digest, <int64_t>itype << 32 | sprite.id), sprite)
            slot = sprite.next
    return digest


cdef inline uint64_t mix_in_pose(uint64_t digest, const Sprite* sprite) noexcept:
    cdef double[5] pose = [
        sprite.rect.x, sprite.rect.y, sprite.speed, sprite.orientation.x + 0.0, sprite.orientation.y + 0.0
    ]
    cdef int64_t bits
    cdef int i
    # A push turns a crate, which the versions of GVGAI that compare states never did.
    for i in range(5 if sprite.flags & ORIENTED else 3):
        memcpy(&bits, &pose[i], sizeof(bits))
        digest = mix_in(digest, bits)
    return digest
