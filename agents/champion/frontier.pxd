from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport Queue, Records, Table
from tickscope.agents.champion.paths cimport Node
from tickscope.agents.champion.worth cimport Worth
from tickscope.engine.senses cimport State

cdef enum:
    REACH, GREED, CHANGE, FRONTIERS


cdef class Frontiers:
    cdef list queues
    cdef list merits
    cdef Table crowds
    cdef Records landmarks
    cdef Worth worth

    cdef begin(self, Worth worth)
    cdef uint64_t context(self, State state) noexcept
    cdef bint offer(self, int index, const Node* node, State state, uint64_t context_before) except -1
    cdef int pop(self, int frontier) noexcept
    cdef int push(self, int frontier, int index, double order) except -1
    cdef bint improves(self, int frontier, uint64_t key, double merit) except -1
