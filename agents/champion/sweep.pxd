from libc.stdint cimport uint8_t, uint64_t

from tickscope.agents.champion.containers cimport Records, Table
from tickscope.engine.senses cimport State


cdef class Sweep:
    cdef Records steps
    cdef Table poses
    cdef object frontier
    cdef uint64_t scene
    cdef int taken
    cdef bint is_unchanged

    cdef begin(self, State state)
    cdef list expand(self)
    cdef int stride(self, State state, int action) except -1
    cdef visit(self, State state, int parent, int action, int repeats)
    cdef bytes route(self, int step, int action, int repeats)
