"""Which of the scout's states are worth expanding. Three frontiers each have their own idea of that.

REACH   takes the earliest arrival in each pose, soonest first: it floods the map.
GREED   takes the richest arrival in each pose, richest first: it runs from gain to gain.
CHANGE  takes each pose again whenever the avatar has changed the level: it tries pushes and switches.

None looks at where the restless sprites are, since those make every state new.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport Queue, Records, Table
from tickscope.agents.champion.features cimport mix, rough_place, rough_pose
from tickscope.agents.champion.paths cimport Node
from tickscope.agents.champion.worth cimport Worth
from tickscope.engine.senses cimport State

cdef double HASTE = 0.002  # The gain that a tick is worth to GREED.
cdef int TURNING = 16  # Facing another way in a known place is worth a look only this many ticks later.


@cython.final
cdef class Frontiers:
    def __init__(self):
        self.queues = [Queue() for _ in range(FRONTIERS)]
        self.merits = [Table(13) for _ in range(FRONTIERS)]
        self.crowds = Table(10)
        self.landmarks = Records(sizeof(int))

    cdef begin(self, Worth worth):
        cdef int frontier
        for frontier in range(FRONTIERS):
            (<Queue>self.queues[frontier]).clear()
            (<Table>self.merits[frontier]).clear()
        self.crowds.clear()
        self.landmarks.length = 0
        self.worth = worth

    cdef uint64_t context(self, State state) noexcept:
        """What the avatar has made of the level."""
        return self.worth.stage(state) + self.worth.arrangement(state)

    cdef bint offer(self, int index, const Node* node, State state, uint64_t context_before) except -1:
        """Show a node to each frontier, and say whether any took it. Those of REACH are landmarks."""
        cdef uint64_t pose = rough_pose(state)
        cdef uint64_t stage = self.worth.stage(state)
        cdef uint64_t context = stage + self.worth.arrangement(state)
        cdef bint has_changed = context != context_before
        cdef bint is_taken = False
        cdef bint is_first

        # Digging leaves the pose as it was, so a change counts as a pose of its own.
        if self.improves(REACH, pose, -node.depth) or (
            has_changed and self.improves(REACH, mix(pose, node.action), -node.depth)
        ):
            is_first = self.improves(REACH, rough_place(state), -node.depth) or has_changed
            self.push(REACH, index, node.depth + (0 if is_first else TURNING))
            (<int*>self.landmarks.add())[0] = index
            is_taken = True

        cdef double merit = node.gain - HASTE * node.depth
        if self.improves(GREED, pose, merit):
            is_first = self.improves(GREED, rough_place(state), merit)
            self.push(GREED, index, -merit + (0 if is_first else HASTE * TURNING))
            is_taken = True

        cdef double* crowd
        if self.improves(CHANGE, mix(pose, context), -node.depth):
            crowd = self.crowds.entry(stage, 0)  # Each stage of the game gets the same attention.
            crowd[0] += 1
            self.push(CHANGE, index, crowd[0])
            is_taken = True
        return is_taken

    cdef int pop(self, int frontier) noexcept:
        return (<Queue>self.queues[frontier]).pop()

    cdef int push(self, int frontier, int index, double order) except -1:
        return (<Queue>self.queues[frontier]).push(index, order)

    cdef bint improves(self, int frontier, uint64_t key, double merit) except -1:
        """Whether this beats the record for a key. If so, it is the record now."""
        cdef double* record = (<Table>self.merits[frontier]).entry(key, -INFINITY)
        if merit <= record[0] + 1e-4:
            return False
        record[0] = merit
        return True
