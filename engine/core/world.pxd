from tickscope.engine.core.layout cimport (
    MAX_WORK, Roster, Setting, Slot, Sprite, Types, World, holdings, sprite_at,
)

cdef bint open_world(World* world, const Setting* setting, int capacity) noexcept
cdef bint copy_world(World* twin, const World* world) noexcept
cdef void close_world(World* world) noexcept
cdef void grow(World* world, int spare) noexcept

cdef Sprite* create(World* world, int itype, int x, int y) noexcept
cdef Sprite* force_create(World* world, int itype, int x, int y) noexcept
cdef void kill(World* world, Sprite* sprite) noexcept
cdef void discard(World* world, Sprite* sprite) noexcept
cdef void bury(World* world) noexcept

cdef void schedule(World* world, int rule, int due) noexcept
cdef bint is_marked(const World* world, int kind, int subject, int detail) noexcept
cdef void mark(World* world, int kind, int subject, int detail) noexcept


cdef inline void make_room(World* world, int spare) noexcept:
    """Let `spare` sprites be created. The block may move, so call it before taking any `Sprite*`."""
    if world.used + spare > world.capacity:
        grow(world, spare)


cdef inline int find_own(const World* world, int itype, int count) noexcept:
    """Add a type's own list to the `count` sprites in `Scratch.found`, and return the new count."""
    cdef Slot slot = world.rosters[itype].first
    world.scratch.work += world.rosters[itype].count
    if world.scratch.work > MAX_WORK:  # The tick is winding down.
        return count
    while slot:
        world.scratch.found[count] = sprite_at(world, slot)
        slot = sprite_at(world, slot).next
        count += 1
    return count


cdef inline int find_members(const World* world, int itype, int count) noexcept:
    cdef Types family = world.setting.kinds[itype].family
    cdef int i
    for i in range(family.length):
        count = find_own(world, family.items[i], count)
    return count


cdef inline int count_members(const World* world, int itype) noexcept:
    """The members of a type, with disabled avatars and sprites killed in this tick."""
    cdef int total = 0
    cdef int i
    for i in range(world.setting.kinds[itype].family.length):
        total += world.rosters[world.setting.kinds[itype].family.items[i]].count
    return total


cdef inline int count_living(const World* world, int itype) noexcept:
    """The members of a type, without disabled avatars."""
    cdef const Roster* roster
    cdef int total = 0
    cdef int i
    for i in range(world.setting.kinds[itype].family.length):
        roster = &world.rosters[world.setting.kinds[itype].family.items[i]]
        total += roster.count - roster.disabled
    return total


cdef inline int variety(const World* world, int itype) noexcept:
    """How many types of a family have instances of their own, and a living member."""
    cdef int total = 0
    cdef int i, relative
    for i in range(world.setting.kinds[itype].family.length):
        relative = world.setting.kinds[itype].family.items[i]
        total += world.rosters[relative].count > 0 and count_living(world, relative) > 0
    return total


cdef inline int amount(const Sprite* sprite, int resource) noexcept:
    return holdings(sprite)[resource] if resource >= 0 else 0


cdef inline void give(Sprite* sprite, int resource, int change) noexcept:
    """Change an amount as effects do, never going below 0."""
    if resource >= 0:
        holdings(sprite)[resource] = max(0, holdings(sprite)[resource] + change)
