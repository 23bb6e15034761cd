"""The tree of paths that the scout has played in one sample of the future, and their ratings."""

cimport cython
from libc.string cimport memset

from tickscope.agents.champion.containers cimport StructArray
from tickscope.agents.champion.progress cimport Progress, ProgressHeuristic
from tickscope.agents.champion.state_keys cimport cell_of
from tickscope.engine.agent_api cimport State, advance, call_charge, clone, is_alive, is_won

from tickscope.agents.champion.survey import sprite_counts

cdef enum:
    MAX_CACHED_STATES = 256
    MAX_CACHED_SPRITES = 200000

cdef double DISCOUNT = 0.98
cdef double CREDIT_RATE = 0.2  # Each tick that the avatar survives credits this part of its gains.
cdef double SHORT_PATH_COST = 5  # A path that ends after n ticks costs this / n, as death may come next.
cdef double WIN = 1e4


@cython.final
cdef class ScoutTree:
    """Node 0 is the root. Only the latest states are cached; the others are replayed."""

    def __init__(self):
        self.nodes = StructArray(sizeof(ScoutNode))
        self.cached_nodes = StructArray(sizeof(int))
        self.cached_states = []

    cdef ScoutNode* node(self, int index) noexcept:
        return <ScoutNode*>self.nodes.at(index)

    cdef begin(self, State root, ProgressHeuristic heuristic, cell_bonus):
        if len(cell_bonus) != root.width * root.height:
            raise ValueError("there must be a bonus for each cell")
        cdef int cache_size = min(MAX_CACHED_STATES, 8 + MAX_CACHED_SPRITES // (1 + sum(sprite_counts(root))))
        self.root = root
        self.heuristic = heuristic
        self.cell_bonus = cell_bonus
        # The old states stay until they are replaced: freeing them all at once costs time twice over.
        self.cached_states = (self.cached_states + [None] * cache_size)[:cache_size]
        self.cached_nodes.length = 0
        for _ in range(cache_size):
            (<int*>self.cached_nodes.add())[0] = -1
        self.next_cache_slot = 0
        self.best = self.most_valuable = 0
        memset(self.best_after, 0, sizeof(self.best_after))
        self.nodes.length = 0
        cdef ScoutNode* node = <ScoutNode*>memset(self.nodes.add(), 0, sizeof(ScoutNode))
        node.progress = heuristic.progress(root)
        node.discount = 1
        node.rating = -WIN
        node.cell = cell_of(root)

    cdef int extend(self, int parent, State state, int action) except -1:
        """Advance the parent's state, which becomes that of the new node."""
        advance(state, action)
        cdef ScoutNode* node = <ScoutNode*>self.nodes.add()
        node[0] = self.node(parent)[0]
        cdef Progress progress = self.heuristic.progress(state)
        cdef double gain = self.heuristic.gain(node.progress, progress)
        if parent == 0:
            node.opening = action
        node.parent = parent
        node.depth += 1
        node.calls += call_charge(state)
        node.action = action
        node.won = is_won(state)
        node.ended = not is_alive(state) or progress.has_strayed
        node.expanded = False
        node.progress = progress
        node.gain += gain
        node.value += gain * node.discount
        node.discount *= DISCOUNT
        node.credited = min(node.value, node.credited + CREDIT_RATE * (node.value - node.credited))
        node.cell = cell_of(state)
        if node.won or not node.ended:
            self.rate(self.nodes.length - 1)
        return self.nodes.length - 1

    cdef void rate(self, int index) noexcept:
        """Any win beats all else, and the sooner the better. Otherwise weigh gains against a short life."""
        cdef ScoutNode* node = self.node(index)
        cdef ScoutNode* most_valuable = self.node(self.most_valuable)
        cdef int lived
        if node.won:
            node.rating = WIN - node.depth + node.gain
        else:
            if node.cell >= 0:
                node.best_bonus = max(node.best_bonus, self.cell_bonus[node.cell] * node.discount)
            lived = min(node.depth, SAFE_DEPTH)
            node.rating = (
                (node.credited + node.best_bonus) * lived / SAFE_DEPTH
                - SHORT_PATH_COST / lived + SHORT_PATH_COST / SAFE_DEPTH
            )
            if node.value + node.best_bonus > most_valuable.value + most_valuable.best_bonus:
                self.most_valuable = index
        if node.rating > self.node(self.best_after[node.opening]).rating:
            self.best_after[node.opening] = index
        if node.rating > self.node(self.best).rating:
            self.best = index

    cdef cache_state(self, int index, State state):
        """Keep a node's state, which nobody may advance any more."""
        self.node(index).cache_slot = self.next_cache_slot
        self.cached_states[self.next_cache_slot] = state
        (<int*>self.cached_nodes.at(self.next_cache_slot))[0] = index
        self.next_cache_slot = (self.next_cache_slot + 1) % self.cached_nodes.length

    cdef int last_cached(self, int index) noexcept:
        """The last node on the way to this one whose state is kept."""
        while index and (<int*>self.cached_nodes.at(self.node(index).cache_slot))[0] != index:
            index = self.node(index).parent
        return index

    cdef State state_at(self, int index):
        """A node's state, to be cloned before it is advanced."""
        cdef int known = self.last_cached(index)
        cdef State state = <State>self.cached_states[self.node(known).cache_slot] if known else self.root
        if known == index:
            return state
        state = clone(state)
        cdef unsigned char action
        for action in self.actions_to(index)[self.node(known).depth:]:
            advance(state, action)
        self.cache_state(index, state)
        return state

    cdef int ancestor(self, int index, int depth) noexcept:
        while self.node(index).depth > depth:
            index = self.node(index).parent
        return index

    cdef bytes actions_to(self, int index):
        cdef bytearray actions = bytearray(self.node(index).depth)
        while index:
            actions[self.node(index).depth - 1] = self.node(index).action
            index = self.node(index).parent
        return bytes(actions)
