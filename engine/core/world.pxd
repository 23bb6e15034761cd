from tickscope.engine.core.layout cimport (
    LevelData, Slot, Sprite, SpriteList, TypeList, World, resources_of, sprite_at,
)
from tickscope.engine.core.players cimport owner_of

cdef bint init_world(World* world, const LevelData* level, int capacity) noexcept
cdef bint copy_world(World* twin, const World* world) noexcept
cdef void free_world(World* world) noexcept
cdef void grow(World* world, int spare) noexcept

cdef Sprite* create(World* world, int itype, int x, int y) noexcept
cdef Sprite* force_create(World* world, int itype, int x, int y) noexcept
cdef void kill(World* world, Sprite* sprite) noexcept
cdef void discard(World* world, Sprite* sprite) noexcept
cdef void remove_dead(World* world) noexcept

cdef void schedule(World* world, int rule, int due) noexcept
cdef bint has_memo(const World* world, int topic, int subject, int detail) noexcept
cdef void add_memo(World* world, int topic, int subject, int detail) noexcept


cdef inline size_t block_bytes(const LevelData* level, int slots) noexcept:
    return level.sprites_offset + slots * level.stride


cdef inline void reserve_slots(World* world, int spare) noexcept:
    """Let `spare` sprites be created. The block may move, so call it before taking any `Sprite*`."""
    if world.used + spare > world.capacity:
        grow(world, spare)


cdef inline int find_own(const World* world, int itype, int count) noexcept:
    """Add a type's own list to the `count` sprites in `Scratch.found`, and return the new count."""
    cdef Slot slot = world.by_type[itype].first
    world.scratch.work += world.by_type[itype].count
    if world.scratch.work > world.scratch.work_limit:  # The tick is stopping early.
        return count
    while slot:
        world.scratch.found[count] = sprite_at(world, slot)
        slot = sprite_at(world, slot).next
        count += 1
    return count


cdef inline int find_members(const World* world, int itype, int count) noexcept:
    cdef TypeList family = world.level.types[itype].family
    cdef int i
    for i in range(family.length):
        count = find_own(world, family.items[i], count)
    return count


cdef inline int count_members(const World* world, int itype) noexcept:
    """The members of a type, with disabled avatars and sprites killed in this tick."""
    cdef int total = 0
    cdef int i
    for i in range(world.level.types[itype].family.length):
        total += world.by_type[world.level.types[itype].family.items[i]].count
    return total


cdef inline int count_living(const World* world, int itype) noexcept:
    """The members of a type, without disabled avatars."""
    cdef const SpriteList* siblings
    cdef int total = 0
    cdef int i
    for i in range(world.level.types[itype].family.length):
        siblings = &world.by_type[world.level.types[itype].family.items[i]]
        total += siblings.count - siblings.disabled
    return total


cdef inline int count_subtypes(const World* world, int itype) noexcept:
    """How many types of a family have instances of their own, and a living member."""
    cdef int total = 0
    cdef int i, relative
    for i in range(world.level.types[itype].family.length):
        relative = world.level.types[itype].family.items[i]
        total += world.by_type[relative].count > 0 and count_living(world, relative) > 0
    return total


cdef inline int amount(const Sprite* sprite, int resource) noexcept:
    return resources_of(sprite)[resource] if resource >= 0 else 0


cdef inline void add_resource(World* world, Sprite* sprite, int resource, int change) noexcept:
    """Change an amount as effects do, never going below 0."""
    if resource >= 0:
        resources_of(sprite)[resource] = max(0, resources_of(sprite)[resource] + change)
        if sprite.slot == world.players[owner_of(sprite)].avatar and resource < 64:
            world.players[owner_of(sprite)].changed_resources |= 1ULL << resource
