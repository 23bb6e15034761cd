"""Which of the scout's states are worth expanding. Three frontiers each have their own idea of that.

REACH   takes the earliest arrival in each pose, soonest first: it floods the map.
GREED   takes the arrival with the most gain in each pose, most first: it runs from gain to gain.
CHANGE  takes each pose again whenever the avatar has changed the level: it tries pushes and switches.

None looks at sprites that move by themselves, since those make every state new.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport HashTable, PriorityQueue, StructArray
from tickscope.agents.champion.progress cimport ProgressHeuristic
from tickscope.agents.champion.scout_tree cimport ScoutNode
from tickscope.agents.champion.state_keys cimport mix, rough_place, rough_pose
from tickscope.engine.agent_api cimport State

cdef double TICK_COST = 0.002  # The gain that a tick is worth to GREED.
cdef int TURN_DELAY = 16  # Facing another way in a known place is worth a look only this many ticks later.


@cython.final
cdef class Frontiers:
    def __init__(self):
        self.queues = [PriorityQueue() for _ in range(FRONTIERS)]
        self.merits = [HashTable(13) for _ in range(FRONTIERS)]
        self.queued_by_counts = HashTable(10)
        self.landmarks = StructArray(sizeof(int))

    cdef begin(self, State root, ProgressHeuristic heuristic):
        cdef int frontier
        for frontier in range(FRONTIERS):
            (<PriorityQueue>self.queues[frontier]).clear()
            (<HashTable>self.merits[frontier]).clear()
        self.queued_by_counts.clear()
        self.landmarks.length = 0
        self.heuristic = heuristic
        self.root_counts = heuristic.passive_counts(root)
        self.root_level_key = self.level_key(root)
        self.has_pushed = False

    cdef uint64_t level_key(self, State state) noexcept:
        """A key for the changes that the avatar has made to the level."""
        return self.heuristic.passive_counts(state) + self.heuristic.pushable_places(state)

    cdef bint offer(self, int index, const ScoutNode* node, State state, uint64_t level_before) except -1:
        """Show a node to each frontier, and say whether any took it. Probes start from REACH's."""
        cdef uint64_t pose = rough_pose(state)
        cdef uint64_t passive_counts = self.heuristic.passive_counts(state)
        cdef uint64_t level_key = passive_counts + self.heuristic.pushable_places(state)
        cdef bint has_changed = level_key != level_before
        cdef bint is_taken = False
        cdef bint is_first
        self.has_pushed |= passive_counts == self.root_counts and level_key != self.root_level_key

        # Digging leaves the pose as it was, so a change counts as a pose of its own.
        if self.improves(REACH, pose, -node.depth) or (
            has_changed and self.improves(REACH, mix(pose, node.action), -node.depth)
        ):
            is_first = self.improves(REACH, rough_place(state), -node.depth) or has_changed
            self.push(REACH, index, node.depth + (0 if is_first else TURN_DELAY))
            (<int*>self.landmarks.add())[0] = index
            is_taken = True

        cdef double merit = node.gain - TICK_COST * node.depth
        if self.improves(GREED, pose, merit):
            is_first = self.improves(GREED, rough_place(state), merit)
            self.push(GREED, index, -merit + (0 if is_first else TICK_COST * TURN_DELAY))
            is_taken = True

        cdef double* queued  # Ordering by this gives each stage of the game the same attention.
        if self.improves(CHANGE, mix(pose, level_key), -node.depth):
            queued = self.queued_by_counts.entry(passive_counts, 0)
            queued[0] += 1
            self.push(CHANGE, index, queued[0])
            is_taken = True
        return is_taken

    cdef int pop(self, int frontier) noexcept:
        return (<PriorityQueue>self.queues[frontier]).pop()

    cdef int push(self, int frontier, int index, double order) except -1:
        return (<PriorityQueue>self.queues[frontier]).push(index, order)

    cdef bint improves(self, int frontier, uint64_t key, double merit) except -1:
        """Whether this beats the record for a key. If so, it is the record now."""
        cdef double* record = (<HashTable>self.merits[frontier]).entry(key, -INFINITY)
        if merit <= record[0] + 1e-4:
            return False
        record[0] = merit
        return True
