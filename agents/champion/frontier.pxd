from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport HashTable, StructArray
from tickscope.agents.champion.progress cimport ProgressHeuristic
from tickscope.agents.champion.scout_tree cimport ScoutNode
from tickscope.engine.agent_api cimport State

cdef enum:
    REACH, GREED, CHANGE, FRONTIERS


cdef class Frontiers:
    cdef list queues
    cdef list merits
    cdef HashTable queued_by_counts
    cdef StructArray landmarks
    cdef ProgressHeuristic heuristic
    cdef uint64_t root_counts
    cdef uint64_t root_level_key
    cdef bint has_pushed

    cdef begin(self, State root, ProgressHeuristic heuristic)
    cdef uint64_t level_key(self, State state) noexcept
    cdef bint offer(self, int index, const ScoutNode* node, State state, uint64_t level_before) except -1
    cdef int pop(self, int frontier) noexcept
    cdef int push(self, int frontier, int index, double order) except -1
    cdef bint improves(self, int frontier, uint64_t key, double merit) except -1
