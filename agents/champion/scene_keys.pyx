"""A *scene* is all that can be seen, but for the avatar's pose, the score and the clock."""

cimport cython
from libc.stdint cimport uint64_t

from tickscope.agents.champion.state_keys cimport exact_pose, inventory_key, mix, places_key, type_list
from tickscope.engine.agent_api cimport State, avatar_of, count_of, type_count


@cython.final
@cython.auto_pickle(True)
cdef class SceneKeys:
    """Tells a game's scenes apart. With types to ignore it also ignores health, which they may take."""

    def __init__(self, State state not None, ignored=()):
        self.counts_health = not ignored
        self.types = type_list(state, set(range(type_count(state))).difference(ignored))

    cdef int type_at(self, int index) noexcept:
        return (<int*>self.types.at(index))[0]

    cdef uint64_t counts(self, State state) noexcept:
        """How many there are of each type, and what the avatar holds."""
        cdef uint64_t key = inventory_key(state)
        cdef int i
        for i in range(self.types.length):
            key = mix(key, count_of(state, self.type_at(i)))
        return key

    cdef uint64_t scene(self, State state) noexcept:
        cdef uint64_t key = mix(inventory_key(state), avatar_of(state).health if self.counts_health else 0)
        cdef const int* types = <int*>self.types.at(0)
        cdef int i
        for i in range(self.types.length):
            key += places_key(state, types[i])
        return key

    cdef uint64_t position(self, State state) noexcept:
        """The scene and the pose."""
        return mix(self.scene(state), exact_pose(state))
