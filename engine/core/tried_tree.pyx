"""The tree of the action sequences that an agent simulated, merged from its recorded steps."""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from tickscope.engine.core.buffer cimport Buffer, append, release
from tickscope.engine.core.context cimport FROM_ROOT, RecordedStep, SimulationContext
from tickscope.engine.core.layout cimport ACTION_COUNT, LOST, WON


cdef struct TriedNode:
    int[ACTION_COUNT] children  # 0 where there is none, since the root is nobody's child.
    int parent
    int action
    int visits  # Simulations that ended here or below, as are the next three.
    int wins
    int deaths
    double total_score
    bint lost_here


@cython.final
cdef class TriedTree:
    """Node 0 is the root. A simulation ends at each recorded step that no other step continues."""

    cdef Buffer nodes

    def __cinit__(self, SimulationContext context not None, int step_count):
        cdef int count = max(0, min(step_count, context.steps.length))
        cdef int* node_of = <int*>malloc((count + 1) * sizeof(int))
        if node_of == NULL:
            raise MemoryError
        try:
            self.add_node(0, 0)
            self.merge(<RecordedStep*>context.steps.items, count, node_of)
            self.count_endings(<RecordedStep*>context.steps.items, count, node_of)
        finally:
            free(node_of)

    def __dealloc__(self):
        release(&self.nodes)

    cdef inline TriedNode* at(self, int index) noexcept:
        return <TriedNode*>self.nodes.items + index

    cdef int add_node(self, int parent, int action) except -1:
        cdef TriedNode node
        memset(&node, 0, sizeof(TriedNode))
        node.parent = parent
        node.action = action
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

    def node(self, int index):
        """Its action, visits, mean final score, wins, deaths, whether it lost right there, and children."""
        if not 0 <= index < self.nodes.length:
            raise IndexError(index)
        cdef TriedNode* node = self.at(index)
        mean = node.total_score / node.visits if node.visits else 0.0
        children = [child for child in node.children if child]
        return node.action, node.visits, mean, node.wins, node.deaths, node.lost_here, children
