"""The tree of the action sequences that an agent simulated, merged from its recorded steps."""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from tickscope.engine.core.buffer cimport Buffer, append, release, reserve
from tickscope.engine.core.context cimport FROM_ROOT, RecordedStep, SimulationContext
from tickscope.engine.core.layout cimport ACTION_COUNT, LOST, PLAYING, WON


cdef struct TriedNode:
    int[ACTION_COUNT] children  # 0 where there is none, since the root is nobody's child.
    int parent
    int action
    int visits  # Simulations that ended here or below, as are the next three.
    int wins
    int deaths
    double total_score
    bint lost_here
    int first_step  # Of those that arrived here and can be replayed, or -1.


cdef struct Arrival:
    int next_step  # At the same node, or -1.
    int outcome


@cython.final
cdef class TriedTree:
    """Node 0 is the root. A simulation ends at each recorded step that no other step continues."""

    cdef Buffer nodes
    cdef Buffer arrivals  # An Arrival for each step.

    def __cinit__(self, SimulationContext context not None, int step_count):
        cdef int count = max(0, min(step_count, context.steps.length))
        cdef int* node_of = <int*>malloc((count + 1) * sizeof(int))
        if node_of == NULL:
            raise MemoryError
        try:
            self.add_node(0, 0)
            self.merge(<RecordedStep*>context.steps.items, count, node_of)
            self.link_arrivals(<RecordedStep*>context.steps.items, count, node_of)
            self.count_endings(<RecordedStep*>context.steps.items, count, node_of)
        finally:
            free(node_of)

    def __dealloc__(self):
        release(&self.nodes)
        release(&self.arrivals)

    cdef inline TriedNode* at(self, int index) noexcept:
        return <TriedNode*>self.nodes.items + index

    cdef int add_node(self, int parent, int action) except -1:
        cdef TriedNode node
        memset(&node, 0, sizeof(TriedNode))
        node.parent = parent
        node.action = action
        node.first_step = -1
        if not append(&self.nodes, &node, sizeof(TriedNode)):
            raise MemoryError
        return self.nodes.length - 1

    cdef merge(self, const RecordedStep* steps, int count, int* node_of):
        """Steps that do not descend from this decision's state get node -1."""
        cdef int i, parent
        for i in range(count):
            parent = 0 if steps[i].parent == FROM_ROOT else -1
            if steps[i].parent >= 0:
                parent = node_of[steps[i].parent]
            node_of[i] = -1 if parent < 0 else self.at(parent).children[steps[i].action]
            if node_of[i] == 0:
                node_of[i] = self.add_node(parent, steps[i].action)
                self.at(parent).children[steps[i].action] = node_of[i]

    cdef link_arrivals(self, const RecordedStep* steps, int count, const int* node_of):
        if not reserve(&self.arrivals, count, sizeof(Arrival)):
            raise MemoryError
        cdef Arrival* arrivals = <Arrival*>self.arrivals.items
        cdef int i
        for i in reversed(range(count)):
            if node_of[i] > 0 and steps[i].can_be_replayed:
                arrivals[i] = Arrival(self.at(node_of[i]).first_step, steps[i].outcome)
                self.at(node_of[i]).first_step = i

    cdef count_endings(self, const RecordedStep* steps, int count, int* node_of):
        cdef TriedNode* node
        cdef TriedNode* parent
        cdef int i
        for i in range(count):
            if steps[i].parent >= 0:
                node_of[steps[i].parent] = -1
        for i in range(count):
            if node_of[i] > 0:
                node = self.at(node_of[i])
                node.visits += 1
                node.total_score += steps[i].score
                node.wins += steps[i].outcome == WON
                node.deaths += steps[i].outcome == LOST
                node.lost_here |= steps[i].outcome == LOST
        for i in reversed(range(1, self.nodes.length)):  # Children come after their parents.
            node = self.at(i)
            parent = self.at(node.parent)
            parent.visits += node.visits
            parent.total_score += node.total_score
            parent.wins += node.wins
            parent.deaths += node.deaths

    def nodes_along(self, actions):
        """The node after each action, for as far as any simulation played them."""
        cdef int index = 0
        cdef int action
        nodes = []
        for action in actions:
            index = self.at(index).children[action] if 0 <= action < ACTION_COUNT else 0
            if index == 0 or self.at(index).first_step < 0:
                break
            nodes.append(index)
        return nodes

    def steps_at(self, int index, int limit):
        """The steps at a node that played on, won and lost: of each, the count and the first few."""
        if not 0 <= index < self.nodes.length:
            raise IndexError(index)
        cdef const Arrival* arrivals = <Arrival*>self.arrivals.items
        cdef int[3] counts = [0, 0, 0]
        cdef int step = self.at(index).first_step
        cdef list firsts = [[], [], []]
        while step >= 0:
            counts[arrivals[step].outcome] += 1
            if counts[arrivals[step].outcome] <= limit:
                firsts[arrivals[step].outcome].append(step)
            step = arrivals[step].next_step
        return (counts[PLAYING], firsts[PLAYING]), (counts[WON], firsts[WON]), (counts[LOST], firsts[LOST])

    def node(self, int index):
        """Its action, visits, mean final score, wins, deaths, whether it lost right there, and children."""
        if not 0 <= index < self.nodes.length:
            raise IndexError(index)
        cdef TriedNode* node = self.at(index)
        mean = node.total_score / node.visits if node.visits else 0.0
        children = [child for child in node.children if child]
        return node.action, node.visits, mean, node.wins, node.deaths, node.lost_here, children
