"""The planner for a game in which nothing moves by itself: one search that goes on from tick to tick.

Its nodes are *scenes*: all that can be seen, apart from the avatar. So walking makes no new node.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.limits cimport INT_MAX, SHRT_MAX
from libc.stdint cimport UINT16_MAX, int64_t, uint16_t, uint64_t

from tickscope.agents.champion.containers cimport HashTable, PriorityQueue, StructArray
from tickscope.agents.champion.logarithm cimport logarithm
from tickscope.agents.champion.pose_search cimport PoseSearch
from tickscope.agents.champion.progress cimport Progress, ProgressHeuristic
from tickscope.agents.champion.scene_keys cimport SceneKeys
from tickscope.agents.champion.state_keys cimport cell_of, exact_pose, mix, place_key, places_key
from tickscope.engine.agent_api cimport (
    Cursor, State, advance_by, calls_made, clone, is_playing, is_won, next_sprite, sprites_of, type_count,
)


cdef enum:
    MAX_NODES = 1500000  # About 130 MB.
    KEPT_STATES = 64
    TRIAL_DEPTH = 100
    FACT_BITS = 20

# What orders the queues. The unit is the logarithm of how often a scene's rarest fact has been seen.
cdef double UNSETTLED_COST = 3  # Moving things are always somewhere new, so their scenes are held back.
cdef double TICK_COST = 0.01  # For each tick of the way to a scene.
cdef double NOVELTY_GAIN = 0.3  # What a gain of 1 counts for in the one queue,
cdef double PROGRESS_GAIN = 500  # and in the other.


cdef struct SceneNode:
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
    cdef ProgressHeuristic heuristic
    cdef SceneKeys keys
    cdef StructArray nodes
    cdef bytearray routes
    cdef StructArray root_layouts
    cdef HashTable known  # Each position's node.
    cdef bytearray fact_counts  # How often each fact has held, by its key. Some share a count.
    cdef PriorityQueue by_progress
    cdef PriorityQueue by_novelty
    cdef dict recent  # The states of the latest nodes. Others are played again from the root.
    cdef dict cells  # For `reached`.
    cdef PoseSearch pose_search
    cdef int current
    cdef Progress progress  # The current node's.
    cdef State replayed  # On its way to the current node.
    cdef bytes replay_left  # What it has still to play.
    cdef int best
    cdef public int horizon  # The most ticks that a plan may take.
    cdef readonly int expansions
    cdef readonly bint solved
    cdef readonly bint is_done

    def __init__(self, State state not None, ProgressHeuristic heuristic not None, ignored=()):
        """Scenes that differ only in the `ignored` types count as one."""
        self.keys = SceneKeys(state, ignored)
        self.root = state
        self.heuristic = heuristic
        self.horizon = state.max_ticks
        self.nodes = StructArray(sizeof(SceneNode))
        self.routes = bytearray()
        self.root_layouts = StructArray(sizeof(uint64_t))
        for itype in range(type_count(state)):
            (<uint64_t*>self.root_layouts.add())[0] = places_key(state, itype)
        self.known = HashTable(19)
        self.fact_counts = bytearray(sizeof(uint16_t) << FACT_BITS)
        self.by_progress = PriorityQueue()
        self.by_novelty = PriorityQueue()
        self.recent = {}
        self.cells = {}
        self.pose_search = PoseSearch(self.keys)
        (<SceneNode*>self.nodes.add())[0] = SceneNode(0, 0, 0, 0, False)
        self.known.entry(self.keys.position(state), 0)
        self.by_novelty.push(0, 0)

    @property
    def size(self):
        return self.nodes.length

    @property
    def plan(self):
        """The actions that win, or else those that make the most progress."""
        return self.actions_to(self.best)

    @property
    def start(self):
        """The state that it searches from, with the luck that its plan needs."""
        return clone(self.root)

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
                found.append((self.actions_to(index), round(order / TICK_COST)))
        return found

    def relies_on_luck(self, int calls_left=INT_MAX):
        """Whether the start of its best path, or else of its latest, ends elsewhere under other luck."""
        cdef int index = self.best if self.best else self.nodes.length - 1
        while self.node(index).depth > min(<int>TRIAL_DEPTH, calls_left):
            index = self.node(index).parent
        cdef State future = self.root.copy()
        cdef bytes actions = self.actions_to(index)
        if advance_by(future, actions, calls_made(future) + calls_left) < len(actions) and is_playing(future):
            return False
        cdef double* known = self.known.find(self.keys.position(future))
        return not is_won(future) and (known == NULL or known[0] != index)

    def search(self, int calls, int calls_left=INT_MAX):
        """Go on for about this many calls, and never for more than are left."""
        cdef int64_t end = calls_made(self.root) + min(calls, calls_left)
        cdef int64_t last_call = calls_made(self.root) + calls_left
        while calls_made(self.root) < end and not self.is_done:
            if self.replayed is not None:
                self.replay(end)
            elif not self.pose_search.frontier:
                self.take_next()
            elif self.pose_search.has_room(last_call):
                self.expand_pose(last_call)
            else:
                return

    cdef inline SceneNode* node(self, int index) noexcept:
        return <SceneNode*>self.nodes.at(index)

    cdef take_next(self):
        cdef int index = self.first_open(self.by_progress if self.expansions % 2 else self.by_novelty)
        if index < 0 or self.nodes.length >= MAX_NODES:
            self.is_done = True
            return
        self.node(index).closed = True
        self.current = index
        self.expansions += 1
        self.replay_left = b"" if index in self.recent else self.actions_to(index)
        self.replayed = clone(self.recent.get(index, self.root))

    cdef int first_open(self, PriorityQueue queue) noexcept:
        cdef int index = queue.pop()
        while index >= 0 and not self.is_open(index):
            index = queue.pop()
        return index

    cdef bint is_open(self, int index) noexcept:
        return not self.node(index).closed and self.node(index).depth < self.horizon

    cdef replay(self, int64_t last_call):
        cdef int played = advance_by(self.replayed, self.replay_left, last_call)
        # The limit on work may have changed since the way was found.
        self.replay_left = self.replay_left[played:] if is_playing(self.replayed) else b""
        if not self.replay_left:
            self.progress = self.heuristic.progress(self.replayed)
            self.pose_search.begin(self.replayed)
            self.replayed = None

    cdef expand_pose(self, int64_t last_call):
        # A node of this scene that the avatar can walk to would only be searched a second time.
        cdef uint64_t pose = exact_pose(<State>self.pose_search.frontier[0])
        cdef double* twin = self.known.find(mix(self.pose_search.scene, pose))
        if twin != NULL:
            self.node(<int>twin[0]).closed = True
        for route, state, is_settled in self.pose_search.expand(last_call):
            self.add(route, state, is_settled)

    cdef add(self, bytes route, State state, bint is_settled):
        cdef int index = self.nodes.length
        cdef int depth = self.node(self.current).depth + len(route)
        if self.solved or depth > min(self.horizon, <int>SHRT_MAX):
            return
        if not is_won(state) and self.known.entry(self.keys.position(state), index)[0] != index:
            return
        cdef double gain = self.heuristic.gain(self.progress, self.heuristic.progress(state))
        gain += self.node(self.current).gain
        self.routes += route
        (<SceneNode*>self.nodes.add())[0] = SceneNode(self.current, len(self.routes), gain, depth, False)
        self.solved = self.is_done = is_won(state)
        if self.solved or gain > self.node(self.best).gain + 1e-4:
            self.best = index

        cdef double familiarity = logarithm(self.count_facts(state)) + TICK_COST * depth
        familiarity += 0 if is_settled else UNSETTLED_COST
        self.by_novelty.push(index, familiarity - NOVELTY_GAIN * gain)
        self.by_progress.push(index, familiarity - PROGRESS_GAIN * gain)
        self.cells[cell_of(state)] = self.cells.get(cell_of(state), 0) + 1
        self.recent[index] = state
        self.recent.pop(index - KEPT_STATES, None)

    cdef double count_facts(self, State state) noexcept:
        """Count a scene's facts, and return the least count. Each set of counts has its own.

        The facts are the avatar's pose, and the places of the types that are not as they began.
        """
        cdef uint64_t population = self.keys.counts(state)
        cdef double rarest = self.count(mix(population, exact_pose(state)))
        cdef Cursor cursor
        cdef int i, itype
        for i in range(self.keys.types.length):
            itype = self.keys.type_at(i)
            if places_key(state, itype) == (<uint64_t*>self.root_layouts.at(itype))[0]:
                continue
            cursor = sprites_of(state, itype)
            while next_sprite(state, &cursor):
                rarest = min(rarest, self.count(mix(population, place_key(itype, cursor.x, cursor.y))))
        return rarest

    cdef double count(self, uint64_t fact) noexcept:
        cdef uint16_t* counts = <uint16_t*>PyByteArray_AS_STRING(self.fact_counts)
        cdef uint16_t* seen = &counts[fact >> (64 - FACT_BITS)]
        seen[0] += seen[0] < UINT16_MAX
        return seen[0]

    cdef bytes actions_to(self, int index):
        routes = []
        while index:
            routes.append(self.routes[self.node(index - 1).route_end:self.node(index).route_end])
            index = self.node(index).parent
        return b"".join(reversed(routes))
