from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport StructArray
from tickscope.engine.agent_api cimport State


cdef class SceneKeys:
    cdef StructArray types
    cdef bint counts_health

    cdef int type_at(self, int index) noexcept
    cdef uint64_t counts(self, State state) noexcept
    cdef uint64_t scene(self, State state) noexcept
    cdef uint64_t position(self, State state) noexcept
