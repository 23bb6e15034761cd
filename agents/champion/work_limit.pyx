"""Keeping away from futures in which sprites multiply, since every later call would be slow."""

cimport cython

from tickscope.engine.agent_api cimport State, call_charge, set_charges, work_of

cdef enum:
    LEAST_LIMIT = 30000
    MOST_LIMIT = 300000  # About a millisecond.
    TIMES_THE_FIRST = 4  # A large level is slow from its start.

cdef double GROWTH = 1.25  # Enough for a game that keeps spawning, but not for a rule that doubles sprites.


@cython.final
@cython.auto_pickle(True)
cdef class WorkLimit:
    """A simulated tick that takes more work than this counts as a loss."""

    cdef double limit
    cdef double most
    cdef int copy_charge

    def __init__(self, State state not None, int copy_charge=0):
        self.limit = max(<int>LEAST_LIMIT, TIMES_THE_FIRST * work_of(state))
        self.most = max(<int>MOST_LIMIT, self.limit)
        self.copy_charge = copy_charge

    def impose(self, State state not None):
        """Follow the real game's growth. Return as how many calls its latest tick would count."""
        self.limit = min(self.most, max(self.limit, GROWTH * work_of(state)))
        set_charges(state, <int>self.limit, self.copy_charge)
        return call_charge(state)
