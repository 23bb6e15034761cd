"""The scenes that a solution passes through. They outlast its moves, which other luck would spoil."""

cimport cython
from libc.stdint cimport int64_t

from tickscope.agents.champion.containers cimport HashTable
from tickscope.agents.champion.scene_keys cimport SceneKeys
from tickscope.engine.agent_api cimport State, advance, calls_made, clone


@cython.final
@cython.auto_pickle(True)
cdef class Milestones:
    """Numbers the scenes on the way of `actions` from 0, which is that of `start`."""

    def __init__(self, State start not None, ignored, bytes actions not None = b""):
        self.keys = SceneKeys(start, ignored)
        self.numbers = HashTable(10)
        self.numbers.entry(self.keys.scene(start), 0)
        self.arrivals = [0]
        self.replayed = clone(start)
        self.actions = actions

    @property
    def count(self):
        return len(self.arrivals)

    @property
    def is_complete(self):
        return self.played == len(self.actions)

    def replay(self, int calls):
        """Play on for this many calls, and note the new scenes."""
        cdef int64_t last_call = calls_made(self.replayed) + calls
        while not self.is_complete and calls_made(self.replayed) < last_call:
            advance(self.replayed, self.actions[self.played])
            self.played += 1
            if self.numbers.entry(self.keys.scene(self.replayed), self.count)[0] == self.count:
                self.arrivals.append(self.played)

    def actions_after(self, int number):
        """The rest of the solution, from where it came to a scene."""
        return self.actions[self.arrivals[number]:]

    def number_of(self, State state not None):
        return self.number(state)

    cdef int number(self, State state) noexcept:
        """-1 for a scene that is off the way."""
        cdef double* known = self.numbers.find(self.keys.scene(state))
        return -1 if known == NULL else <int>known[0]
