from libc.stdint cimport uint8_t, uint64_t

from tickscope.agents.champion.containers cimport StructArray
from tickscope.agents.champion.progress cimport Progress, ProgressHeuristic
from tickscope.engine.agent_api cimport ACTIONS, State

cdef enum:
    SAFE_DEPTH = 90  # A path this long is taken to be safe, and its gains count in full.


cdef struct ScoutNode:
    int parent
    int depth
    int calls  # What playing the way here is charged.
    int cache_slot  # Where its state is cached, if it is.
    uint8_t action
    uint8_t opening  # The first action on the way here.
    uint8_t ended
    uint8_t won
    uint8_t expanded
    Progress progress
    float gain  # The sum of the gains on the way here.
    float value  # The same, discounted.
    float credited  # The part of that which counts so far; see CREDIT_RATE.
    float best_bonus  # The best cell bonus on the way, discounted.
    float discount
    float rating
    int cell


cdef class ScoutTree:
    cdef StructArray nodes
    cdef State root
    cdef ProgressHeuristic heuristic
    cdef list cached_states
    cdef StructArray cached_nodes
    cdef int next_cache_slot
    cdef const float[::1] cell_bonus
    cdef int[ACTIONS] best_after
    cdef int best
    cdef int most_valuable  # The node with the most value, however soon its path ends.

    cdef ScoutNode* node(self, int index) noexcept
    cdef begin(self, State root, ProgressHeuristic heuristic, cell_bonus)
    cdef int extend(self, int parent, State state, int action) except -1
    cdef void rate(self, int index) noexcept
    cdef cache_state(self, int index, State state)
    cdef int last_cached(self, int index) noexcept
    cdef State state_at(self, int index)
    cdef int ancestor(self, int index, int depth) noexcept
    cdef bytes actions_to(self, int index)
