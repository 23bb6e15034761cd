"""A world's memory, and the birth and death of its sprites."""

from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from tickscope.engine.core.buffer cimport Buffer, append, duplicate, release
from tickscope.engine.core.cells cimport leave_cells
from tickscope.engine.core.contacts cimport moved
from tickscope.engine.core.layout cimport (
    AT_RANDOM, AWAKE, DISABLED, DYING, MAX_SPRITES, MAX_TIMERS, OUT_OF_MEMORY, TARGETED, TOO_MANY_SPRITES,
    TOO_MANY_TIMERS, Collision, LevelData, Memo, Scratch, Slot, Sprite, SpriteList, SpriteType, Timer, World,
    sprite_at,
)
from tickscope.engine.core.players cimport avatar_of_player

cdef enum:
    SPARE_SLOTS = 16  # Room in a copy for the few sprites that a short rollout creates.


cdef inline bint adopt_block(World* world, void* block, int capacity) noexcept:
    if block == NULL:
        return False
    world.by_type = <SpriteList*>block
    world.cells = <Slot*>(<char*>block + world.level.cells_offset)
    world.sprites = <char*>block + world.level.sprites_offset
    world.capacity = capacity
    return True


cdef bint init_world(World* world, const LevelData* level, int capacity) noexcept:
    """Start an empty world. False when memory has run out."""
    memset(world, 0, sizeof(World))
    world.level = level
    world.scratch = level.scratch
    world.stride = level.stride
    world.used = 1
    world.reply = AT_RANDOM
    world.ending = -1
    world.may_end = True
    return adopt_block(world, calloc(1, block_bytes(level, capacity)), capacity)


cdef bint copy_world(World* twin, const World* world) noexcept:
    cdef int capacity = min(world.used + world.level.max_created + SPARE_SLOTS, MAX_SPRITES + 1)
    twin[0] = world[0]
    twin.by_type = NULL
    twin.timers = Buffer(NULL, 0, 0)
    twin.collisions = Buffer(NULL, 0, 0)
    if not adopt_block(twin, malloc(block_bytes(world.level, capacity)), capacity):
        return False
    memcpy(twin.by_type, world.by_type, block_bytes(world.level, world.used))
    if not duplicate(&twin.timers, &world.timers, sizeof(Timer)):
        return False
    return duplicate(&twin.collisions, &world.collisions, sizeof(Collision))


cdef void free_world(World* world) noexcept:
    free(world.by_type)
    world.by_type = NULL
    release(&world.timers)
    release(&world.collisions)


cdef void grow(World* world, int spare) noexcept:
    cdef int capacity = min((world.used + spare) * 3 // 2, MAX_SPRITES + 1)
    if capacity <= world.capacity:
        return
    if not adopt_block(world, realloc(world.by_type, block_bytes(world.level, capacity)), capacity):
        world.error = OUT_OF_MEMORY


cdef Sprite* create(World* world, int itype, int x, int y) noexcept:
    """Create a sprite, or return NULL if the singleton rule or a limit refuses it."""
    cdef const SpriteType* sprite_type = &world.level.types[itype]
    cdef int i
    for i in range(sprite_type.singletons.length):
        if count_members(world, sprite_type.singletons.items[i]):
            return NULL
    return force_create(world, itype, x, y)


cdef Sprite* force_create(World* world, int itype, int x, int y) noexcept:
    cdef const SpriteType* sprite_type = &world.level.types[itype]
    if sprite_type.template == NULL:  # A group with no class.
        return NULL
    if world.sprite_count > world.level.sprite_cap:
        world.refusals += 1
        world.next_end_check = 0
        return NULL
    cdef Slot slot = take_slot(world)
    if not slot:
        return NULL

    cdef Sprite* sprite = sprite_at(world, slot)
    memcpy(sprite, sprite_type.template, world.stride)
    sprite.slot = slot
    sprite.id = world.next_id
    world.next_id += 1
    sprite.rect.x = x
    sprite.rect.y = y
    sprite.last = sprite.rect
    if sprite_type.params.idle and sprite_type.params.order < world.scratch.updating:
        sprite.lastmove = 1  # Its turn in this tick is still to come, and would do just this.
    enlist(world, sprite)
    moved(world, sprite)
    return sprite


cdef inline Slot take_slot(World* world) noexcept:
    cdef Slot slot = world.free
    if slot:
        world.free = sprite_at(world, slot).next
    elif world.used < world.capacity:
        slot = world.used
        world.used += 1
    elif not world.error:
        world.error = TOO_MANY_SPRITES
    return slot


cdef inline void enlist(World* world, Sprite* sprite) noexcept:
    cdef SpriteList* siblings = &world.by_type[sprite.itype]
    sprite.previous = siblings.last
    if siblings.last:
        sprite_at(world, siblings.last).next = sprite.slot
    else:
        siblings.first = sprite.slot
    siblings.last = sprite.slot
    siblings.count += 1
    world.sprite_count += 1
    world.next_end_check = 0


cdef inline void delist(World* world, Sprite* sprite) noexcept:
    cdef SpriteList* siblings = &world.by_type[sprite.itype]
    if sprite.previous:
        sprite_at(world, sprite.previous).next = sprite.next
    else:
        siblings.first = sprite.next
    if sprite.next:
        sprite_at(world, sprite.next).previous = sprite.previous
    else:
        siblings.last = sprite.previous
    siblings.count -= 1
    world.next_end_check = 0
    if sprite.flags & DISABLED:
        siblings.disabled -= 1


cdef inline void disable(World* world, Sprite* sprite) noexcept:
    if not sprite.flags & DISABLED:
        sprite.flags |= DISABLED
        world.by_type[sprite.itype].disabled += 1
        world.next_end_check = 0


cdef void kill(World* world, Sprite* sprite) noexcept:
    """Disable an avatar for good; put anything else on the kill list."""
    if sprite.type.params.avatar_class:
        disable(world, sprite)
    else:
        discard(world, sprite)


cdef void discard(World* world, Sprite* sprite) noexcept:
    """Put a sprite on the kill list, whatever it is."""
    cdef Scratch* scratch = world.scratch
    scratch.kills += 1
    if not sprite.flags & DYING:
        sprite.flags |= DYING
        scratch.dying[scratch.dying_count] = sprite.slot
        scratch.dying_count += 1


cdef void remove_dead(World* world) noexcept:
    """Remove everything on the kill list."""
    cdef Scratch* scratch = world.scratch
    cdef Sprite* sprite
    cdef int i
    for i in range(world.level.player_count):
        sprite = avatar_of_player(world, i)
        if sprite.flags & DYING:  # The reference would crash without a player. Here it is a death.
            sprite.flags &= ~DYING
            disable(world, sprite)

    cdef Slot* place = &world.awake
    while place[0]:
        sprite = sprite_at(world, place[0])
        if sprite.flags & DYING:
            sprite.flags &= ~AWAKE
            place[0] = sprite.next_awake
        else:
            place = &sprite.next_awake

    for i in reversed(range(scratch.dying_count)):  # Youngest first: those head their cell's chain.
        sprite = sprite_at(world, scratch.dying[i])
        if not sprite.flags & DYING:
            continue
        if sprite.type.is_chained:
            leave_cells(world, sprite)
        delist(world, sprite)
        if not sprite.flags & TARGETED:
            sprite.next = world.free
            world.free = sprite.slot
    world.sprite_count -= scratch.kills
    scratch.dying_count = 0


cdef void schedule(World* world, int rule, int due) noexcept:
    """Add a timer. Among those due in the same tick, the one added last fires first."""
    cdef Timer timer = Timer(due, rule)
    if world.timers.length >= MAX_TIMERS:
        world.error = TOO_MANY_TIMERS
        return
    if not append(&world.timers, &timer, sizeof(Timer)):
        world.error = OUT_OF_MEMORY
        return
    cdef Timer* timers = <Timer*>world.timers.items
    cdef int place = world.timers.length - 1
    while place > 0 and timers[place - 1].due < due:
        timers[place] = timers[place - 1]
        place -= 1
    timers[place] = timer
    world.scratch.work += world.timers.length - place


cdef bint has_memo(const World* world, int topic, int subject, int detail) noexcept:
    cdef Scratch* scratch = world.scratch
    cdef const Memo* memos = <Memo*>scratch.memos.items
    cdef int i
    scratch.work += scratch.memos.length
    for i in range(scratch.memos.length):
        if memos[i].topic == topic and memos[i].subject == subject and memos[i].detail == detail:
            return True
    return False


cdef void add_memo(World* world, int topic, int subject, int detail) noexcept:
    """Remember three numbers until the end of the tick."""
    cdef Memo entry = Memo(topic, subject, detail)
    if not append(&world.scratch.memos, &entry, sizeof(Memo)):
        world.error = OUT_OF_MEMORY
