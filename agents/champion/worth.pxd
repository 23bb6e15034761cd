from libc.stdint cimport int64_t, uint64_t

from tickscope.agents.champion.containers cimport Records
from tickscope.engine.senses cimport State


# What `Worth.gain` compares.
cdef struct Standing:
    float potential
    bint collided
    int64_t score


cdef class Worth:
    cdef Records stakes
    cdef Records calm
    cdef Records loose
    cdef bytearray forms
    cdef double scruple

    cdef Standing standing(self, State state) noexcept
    cdef double gain(self, Standing before, Standing after) noexcept
    cdef uint64_t stage(self, State state) noexcept
    cdef uint64_t arrangement(self, State state) noexcept
