"""Keys by which the searches tell states apart. A *pose* is the avatar's type, place and motion."""

from libc.math cimport lround
from libc.stdint cimport int64_t, uint64_t

from tickscope.agents.champion.containers cimport StructArray
from tickscope.engine.agent_api cimport (
    NIL, USE, Avatar, Cursor, State, amount_held, avatar_of, block_size, collided, columns, next_sprite,
    resource_count, rows, sprites_of, type_count,
)

cdef enum:
    STRIDE = 10  # The most ticks that a move is repeated for; see `is_under_way`.


cdef inline uint64_t mix(uint64_t key, int64_t fact) noexcept:
    key = (key ^ (key >> 29) ^ <uint64_t>fact) * 0xBF58476D1CE4E5B9ULL + 0x9E3779B97F4A7C15ULL
    key = (key ^ (key >> 32)) * 0x94D049BB133111EBULL
    return key ^ (key >> 31)


cdef inline uint64_t place_key(int itype, int x, int y) noexcept:
    return mix(0, (<int64_t>itype << 48) + (<int64_t>x << 24) + y)


cdef inline uint64_t with_motion(uint64_t key, const Avatar* avatar) noexcept:
    """Add the way that the avatar faces and, roughly, its speed."""
    cdef int64_t across = lround(avatar.facing_x * (1 + avatar.speed / 2))
    cdef int64_t down = lround(avatar.facing_y * (1 + avatar.speed / 2))
    return mix(key, (across << 24) + down)


cdef inline uint64_t exact_pose(State state) noexcept:
    """The avatar's type, pixel and motion."""
    cdef Avatar avatar = avatar_of(state)
    return with_motion(place_key(avatar.itype, avatar.x, avatar.y), &avatar)


cdef inline uint64_t rough_place(State state) noexcept:
    """The avatar's type and place, where all the pixels between two cells count as one place."""
    cdef Avatar avatar = avatar_of(state)
    cdef int block = block_size(state)
    cdef int across = 2 * (avatar.x // block) + (avatar.x % block != 0)
    cdef int down = 2 * (avatar.y // block) + (avatar.y % block != 0)
    return place_key(avatar.itype, across, down)


cdef inline uint64_t rough_pose(State state) noexcept:
    cdef Avatar avatar = avatar_of(state)
    return with_motion(rough_place(state), &avatar)


cdef inline bint is_under_way(State state, int action, uint64_t rough_before, uint64_t exact_before) noexcept:
    """Whether a move needs repeating to reach another pose: the avatar is slow, or still resting."""
    if action == NIL or action == USE or rough_pose(state) != rough_before:
        return False
    return exact_pose(state) != exact_before or not collided(state)


cdef inline int cell_of(State state) noexcept:
    """The number of the cell that has the avatar's centre, row by row; -1 off the board."""
    cdef Avatar avatar = avatar_of(state)
    cdef int block = block_size(state)
    cdef int x = avatar.x + block // 2
    cdef int y = avatar.y + block // 2
    if x < 0 or y < 0 or x // block >= columns(state) or y // block >= rows(state):
        return -1
    return y // block * columns(state) + x // block


cdef inline uint64_t places_key(State state, int itype) noexcept:
    """Where the sprites of one type are, in any order."""
    cdef Cursor cursor = sprites_of(state, itype)
    cdef uint64_t key = 0
    while next_sprite(state, &cursor):
        key += place_key(itype, cursor.x, cursor.y)
    return key


cdef inline uint64_t inventory_key(State state) noexcept:
    cdef uint64_t key = 0
    cdef int resource
    for resource in range(resource_count(state)):
        key = mix(key, amount_held(state, resource))
    return key


cdef inline StructArray type_list(State state, itypes):
    cdef StructArray found = StructArray(sizeof(int))
    for itype in range(type_count(state)):
        if itype in itypes:
            (<int*>found.add())[0] = itype
    return found
