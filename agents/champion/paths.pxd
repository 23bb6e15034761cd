from libc.stdint cimport uint8_t, uint64_t

from tickscope.agents.champion.containers cimport Records
from tickscope.agents.champion.worth cimport Standing, Worth
from tickscope.engine.senses cimport ACTIONS, State

cdef enum:
    SAFE_DEPTH = 90  # A path this long is taken to be safe, and its gains count in full.


cdef struct Node:
    int parent
    int depth
    int shelf  # Where its state was put, if it was.
    uint8_t action
    uint8_t opening  # The first action on the way here.
    uint8_t ended
    uint8_t won
    uint8_t expanded
    Standing standing
    float gain  # The sum of the gains on the way here.
    float value  # The same, discounted.
    float banked  # The part of that which the avatar has lived to keep.
    float allure  # The best of the lures on the way, discounted.
    float discount
    float rating
    int cell


cdef class Paths:
    cdef Records nodes
    cdef State root
    cdef Worth worth
    cdef list shelves
    cdef Records shelved
    cdef int next_shelf
    cdef const float[::1] lure
    cdef int[ACTIONS] best_after
    cdef int best
    cdef int richest  # The node with the most value, however soon its path ends.

    cdef Node* node(self, int index) noexcept
    cdef begin(self, State root, Worth worth, lure)
    cdef int extend(self, int parent, State state, int action) except -1
    cdef void rate(self, int index) noexcept
    cdef shelve(self, int index, State state)
    cdef int last_kept(self, int index) noexcept
    cdef State state_at(self, int index)
    cdef int ancestor(self, int index, int depth) noexcept
    cdef bytes actions_to(self, int index)
