"""The tree of paths that the scout has played in one sample of the future, and their ratings."""

cimport cython
from libc.string cimport memset

from tickscope.agents.champion.containers cimport Records
from tickscope.agents.champion.features cimport cell_of
from tickscope.agents.champion.worth cimport Standing, Worth
from tickscope.engine.senses cimport State, advance, clone, is_alive, is_won

from tickscope.agents.champion.survey import census

cdef enum:
    MAX_SHELVES = 256
    SHELVED_SPRITES = 200000

cdef double DISCOUNT = 0.98
cdef double BANKING = 0.2  # A gain counts only as the avatar outlives it, by this part a tick.
cdef double DOOM = 5  # A path that ends after n ticks costs DOOM / n, as death may come next.
cdef double WIN = 1e4


@cython.final
cdef class Paths:
    """Node 0 is the root. Only the latest states are kept, on shelves; the others are played again."""

    def __init__(self):
        self.nodes = Records(sizeof(Node))
        self.shelved = Records(sizeof(int))
        self.shelves = []

    cdef Node* node(self, int index) noexcept:
        return <Node*>self.nodes.at(index)

    cdef begin(self, State root, Worth worth, lure):
        if len(lure) != root.width * root.height:
            raise ValueError("there must be a lure for each cell")
        cdef int shelf_count = min(MAX_SHELVES, 8 + SHELVED_SPRITES // (1 + sum(census(root))))
        self.root = root
        self.worth = worth
        self.lure = lure
        # The old states stay until they are replaced: freeing them all at once costs time twice over.
        self.shelves = (self.shelves + [None] * shelf_count)[:shelf_count]
        self.shelved.length = 0
        for _ in range(shelf_count):
            (<int*>self.shelved.add())[0] = -1
        self.next_shelf = 0
        self.best = self.richest = 0
        memset(self.best_after, 0, sizeof(self.best_after))
        self.nodes.length = 0
        cdef Node* node = <Node*>memset(self.nodes.add(), 0, sizeof(Node))
        node.standing = worth.standing(root)
        node.discount = 1
        node.rating = -WIN
        node.cell = cell_of(root)

    cdef int extend(self, int parent, State state, int action) except -1:
        """Advance the parent's state, which becomes that of the new node."""
        advance(state, action)
        cdef Node* node = <Node*>self.nodes.add()
        node[0] = self.node(parent)[0]
        cdef Standing standing = self.worth.standing(state)
        cdef double gain = self.worth.gain(node.standing, standing)
        if parent == 0:
            node.opening = action
        node.parent = parent
        node.depth += 1
        node.action = action
        node.won = is_won(state)
        node.ended = not is_alive(state)
        node.expanded = False
        node.standing = standing
        node.gain += gain
        node.value += gain * node.discount
        node.discount *= DISCOUNT
        node.banked = min(node.value, node.banked + BANKING * (node.value - node.banked))
        node.cell = cell_of(state)
        if node.won or not node.ended:
            self.rate(self.nodes.length - 1)
        return self.nodes.length - 1

    cdef void rate(self, int index) noexcept:
        """Any win beats all else, and the sooner the better. Otherwise weigh gains against a short life."""
        cdef Node* node = self.node(index)
        cdef Node* richest = self.node(self.richest)
        cdef int lived
        if node.won:
            node.rating = WIN - node.depth + node.gain
        else:
            if node.cell >= 0:
                node.allure = max(node.allure, self.lure[node.cell] * node.discount)
            lived = min(node.depth, SAFE_DEPTH)
            node.rating = (node.banked + node.allure) * lived / SAFE_DEPTH - DOOM / lived + DOOM / SAFE_DEPTH
            if node.value + node.allure > richest.value + richest.allure:
                self.richest = index
        if node.rating > self.node(self.best_after[node.opening]).rating:
            self.best_after[node.opening] = index
        if node.rating > self.node(self.best).rating:
            self.best = index

    cdef shelve(self, int index, State state):
        """Keep a node's state, which nobody may advance any more."""
        self.node(index).shelf = self.next_shelf
        self.shelves[self.next_shelf] = state
        (<int*>self.shelved.at(self.next_shelf))[0] = index
        self.next_shelf = (self.next_shelf + 1) % self.shelved.length

    cdef int last_kept(self, int index) noexcept:
        """The last node on the way to this one whose state is kept."""
        while index and (<int*>self.shelved.at(self.node(index).shelf))[0] != index:
            index = self.node(index).parent
        return index

    cdef State state_at(self, int index):
        """A node's state, to be cloned before it is advanced."""
        cdef int known = self.last_kept(index)
        cdef State state = <State>self.shelves[self.node(known).shelf] if known else self.root
        if known == index:
            return state
        state = clone(state)
        cdef unsigned char action
        for action in self.actions_to(index)[self.node(known).depth:]:
            advance(state, action)
        self.shelve(index, state)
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
