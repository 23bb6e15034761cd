from libc.stdint cimport int64_t, uint64_t

from tickscope.agents.champion.containers cimport StructArray
from tickscope.engine.agent_api cimport State


# What `ProgressHeuristic.gain` compares.
cdef struct Progress:
    float potential
    bint collided
    int64_t score


cdef class ProgressHeuristic:
    cdef StructArray targets
    cdef StructArray passive
    cdef StructArray pushable
    cdef bytearray avatar_types
    cdef double penalty_weight

    cdef Progress progress(self, State state) noexcept
    cdef double gain(self, Progress before, Progress after) noexcept
    cdef uint64_t passive_counts(self, State state) noexcept
    cdef uint64_t pushable_places(self, State state) noexcept
