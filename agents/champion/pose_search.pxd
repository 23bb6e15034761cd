from libc.stdint cimport int64_t, uint8_t, uint64_t

from tickscope.agents.champion.containers cimport HashTable, StructArray
from tickscope.agents.champion.scene_keys cimport SceneKeys
from tickscope.engine.agent_api cimport State


cdef class PoseSearch:
    cdef SceneKeys keys
    cdef StructArray steps
    cdef HashTable poses
    cdef object frontier
    cdef uint64_t scene
    cdef int taken
    cdef int next_choice  # Of the first pose in `frontier`.
    cdef bint is_unchanged

    cdef begin(self, State state)
    cdef bint has_room(self, int64_t last_call) except -1
    cdef list expand(self, int64_t last_call)
    cdef int stride(self, State state, int action) except -1
    cdef visit(self, State state, int parent, int action, int repeats)
    cdef bytes route(self, int step, int action, int repeats)
    cdef list outcomes(self, State origin, State changed, bytes route, int64_t last_call)
    cdef bint has_additions(self, State before, State after) noexcept
