"""The planner for a world that waits: one search over scenes, kept up from tick to tick."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.limits cimport INT_MAX
from libc.math cimport logf
from libc.stdint cimport UINT16_MAX, int64_t, uint16_t, uint64_t

from tickscope.agents.champion.containers cimport Queue, Records, Table
from tickscope.agents.champion.features cimport cell_of, exact_pose, layout, mix, place_key, position, tally
from tickscope.agents.champion.sweep cimport Sweep
from tickscope.agents.champion.worth cimport Standing, Worth
from tickscope.engine.senses cimport (
    Cursor, State, advance, calls_made, clone, is_won, next_sprite, sprites_of, type_count,
)

cdef enum:
    MAX_NODES = 1500000  # About 130 MB.
    KEPT_STATES = 64
    TRIAL_DEPTH = 100
    SIGHTING_BITS = 20

# What orders the queues. The unit is an e-fold in how often a scene's rarest fact has been seen.
cdef double TURMOIL = 3  # Moving things are always somewhere new, so their scenes are held back.
cdef double HASTE = 0.01  # For each tick of the way to a scene.
cdef double CURIOUS_GAIN = 0.3  # What a gain of 1 counts for in the one queue,
cdef double GREEDY_GAIN = 500  # and in the other.


cdef struct Node:
    int parent
    int route_end  # In `routes`. Its route from the parent starts where that of the node before ends.
    float gain
    short depth  # In ticks.
    char closed


@cython.final
@cython.auto_pickle(True)
cdef class Solver:
    """Takes scenes from two queues in turn: the one with the most progress, and the most novel."""

    cdef State root
    cdef Worth worth
    cdef Records nodes
    cdef bytearray routes
    cdef Records root_layouts
    cdef Table known  # Each position's node.
    cdef bytearray sightings  # How often each fact has held, by its key. Some share a count.
    cdef Queue by_progress
    cdef Queue by_novelty
    cdef dict recent  # The states of the latest nodes. Others are played again from the root.
    cdef dict cells  # For `reached`.
    cdef Sweep sweep
    cdef int current
    cdef Standing standing  # The current node's.
    cdef State walker  # On its way to the current node.
    cdef bytes way  # What it has still to play.
    cdef int best
    cdef public int horizon  # The most ticks that a plan may take.
    cdef readonly int expansions
    cdef readonly bint solved
    cdef readonly bint is_done

    def __init__(self, State state not None, Worth worth not None):
        self.root = state
        self.worth = worth
        self.horizon = 2000
        self.nodes = Records(sizeof(Node))
        self.routes = bytearray()
        self.root_layouts = Records(sizeof(uint64_t))
        for itype in range(type_count(state)):
            (<uint64_t*>self.root_layouts.add())[0] = layout(state, itype)
        self.known = Table(19)
        self.sightings = bytearray(sizeof(uint16_t) << SIGHTING_BITS)
        self.by_progress = Queue()
        self.by_novelty = Queue()
        self.recent = {}
        self.cells = {}
        self.sweep = Sweep()
        (<Node*>self.nodes.add())[0] = Node(0, 0, 0, 0, False)
        self.known.entry(position(state), 0)
        self.by_novelty.push(0, 0)

    @property
    def size(self):
        return self.nodes.length

    @property
    def plan(self):
        """The actions that win, or else those that make the most progress."""
        return self.actions_to(self.best)

    @property
    def root_tick(self):
        return self.root.tick

    def reached(self):
        """How many of its scenes began with the avatar in each cell, by the cell's number."""
        return dict(self.cells)

    def most_novel(self, int count):
        """The scenes that the novelty queue will give next: their actions, and their order in ticks."""
        found = []
        for index, order in self.by_novelty.first(4 * count):
            if self.is_open(index) and len(found) < count:
                found.append((self.actions_to(index), round(order / HASTE)))
        return found

    def relies_on_luck(self, int calls_left=INT_MAX):
        """Whether the start of its best path, or else of its latest, ends elsewhere under other luck."""
        cdef int index = self.best if self.best else self.nodes.length - 1
        while self.node(index).depth > min(<int>TRIAL_DEPTH, calls_left):
            index = self.node(index).parent
        cdef State future = self.root.copy()
        cdef unsigned char action
        for action in self.actions_to(index):
            advance(future, action)
        cdef double* known = self.known.find(position(future))
        return not is_won(future) and (known == NULL or known[0] != index)

    def search(self, int calls, int calls_left=INT_MAX):
        """Go on for about this many calls, and never for more than are left."""
        cdef int64_t end = calls_made(self.root) + min(calls, calls_left)
        cdef int64_t last_call = calls_made(self.root) + calls_left
        while calls_made(self.root) < end and not self.is_done:
            if self.walker is not None:
                self.walk(end - calls_made(self.root))
            elif not self.sweep.frontier:
                self.take_next()
            elif self.sweep.has_room(last_call):
                self.sweep_on(last_call)
            else:
                return

    cdef inline Node* node(self, int index) noexcept:
        return <Node*>self.nodes.at(index)

    cdef take_next(self):
        cdef int index = self.first_open(self.by_progress if self.expansions % 2 else self.by_novelty)
        if index < 0 or self.nodes.length >= MAX_NODES:
            self.is_done = True
            return
        self.node(index).closed = True
        self.current = index
        self.expansions += 1
        self.way = b"" if index in self.recent else self.actions_to(index)
        self.walker = clone(self.recent.get(index, self.root))

    cdef int first_open(self, Queue queue) noexcept:
        cdef int index = queue.pop()
        while index >= 0 and not self.is_open(index):
            index = queue.pop()
        return index

    cdef bint is_open(self, int index) noexcept:
        return not self.node(index).closed and self.node(index).depth < self.horizon

    cdef walk(self, int calls):
        cdef unsigned char action
        for action in self.way[:calls]:
            advance(self.walker, action)
        self.way = self.way[calls:]
        if not self.way:
            self.standing = self.worth.standing(self.walker)
            self.sweep.begin(self.walker)
            self.walker = None

    cdef sweep_on(self, int64_t last_call):
        # A node of this scene that the avatar can walk to would only be swept a second time.
        cdef double* twin = self.known.find(mix(self.sweep.scene, exact_pose(<State>self.sweep.frontier[0])))
        if twin != NULL:
            self.node(<int>twin[0]).closed = True
        for route, state, is_settled in self.sweep.expand(last_call):
            self.add(route, state, is_settled)

    cdef add(self, bytes route, State state, bint is_settled):
        cdef int index = self.nodes.length
        cdef int depth = self.node(self.current).depth + len(route)
        if self.solved or depth > self.horizon:
            return
        if not is_won(state) and self.known.entry(position(state), index)[0] != index:
            return
        cdef double gain = self.worth.gain(self.standing, self.worth.standing(state))
        gain += self.node(self.current).gain
        self.routes += route
        (<Node*>self.nodes.add())[0] = Node(self.current, len(self.routes), gain, depth, False)
        self.solved = self.is_done = is_won(state)
        if self.solved or gain > self.node(self.best).gain + 1e-4:
            self.best = index

        cdef double familiarity = logf(self.sight(state)) + HASTE * depth + (0 if is_settled else TURMOIL)
        self.by_novelty.push(index, familiarity - CURIOUS_GAIN * gain)
        self.by_progress.push(index, familiarity - GREEDY_GAIN * gain)
        self.cells[cell_of(state)] = self.cells.get(cell_of(state), 0) + 1
        self.recent[index] = state
        self.recent.pop(index - KEPT_STATES, None)

    cdef double sight(self, State state) noexcept:
        """Count a scene's facts, and return the least count. Each tally has counts of its own.

        The facts are the avatar's pose, and the places of the types that are not as they began.
        """
        cdef uint64_t stage = tally(state)
        cdef double rarest = self.count(mix(stage, exact_pose(state)))
        cdef Cursor cursor
        cdef int itype
        for itype in range(type_count(state)):
            if layout(state, itype) == (<uint64_t*>self.root_layouts.at(itype))[0]:
                continue
            cursor = sprites_of(state, itype)
            while next_sprite(state, &cursor):
                rarest = min(rarest, self.count(mix(stage, place_key(itype, cursor.x, cursor.y))))
        return rarest

    cdef double count(self, uint64_t fact) noexcept:
        cdef uint16_t* counts = <uint16_t*>PyByteArray_AS_STRING(self.sightings)
        cdef uint16_t* seen = &counts[fact >> (64 - SIGHTING_BITS)]
        seen[0] += seen[0] < UINT16_MAX
        return seen[0]

    cdef bytes actions_to(self, int index):
        routes = []
        while index:
            routes.append(self.routes[self.node(index - 1).route_end:self.node(index).route_end])
            index = self.node(index).parent
        return b"".join(reversed(routes))
