from libc.stdint cimport int64_t, uint8_t, uint64_t

from tickscope.agents.champion.containers cimport StructArray
from tickscope.agents.champion.milestones cimport Milestones
from tickscope.engine.agent_api cimport State


# What `ProgressHeuristic.gain` compares.
cdef struct Progress:
    float potential
    uint8_t collided
    uint8_t has_strayed  # From the milestones, if there are any.
    int64_t score


cdef class ProgressHeuristic:
    cdef StructArray targets
    cdef StructArray passive
    cdef StructArray pushable
    cdef bytearray avatar_types
    cdef double penalty_weight
    cdef double resource_weight
    cdef Milestones milestones

    cdef Progress progress(self, State state) noexcept
    cdef double sprite_gains(self, State state) noexcept
    cdef double gain(self, Progress before, Progress after) noexcept
    cdef uint64_t passive_counts(self, State state) noexcept
    cdef uint64_t pushable_places(self, State state) noexcept
