"""The tree of the action sequences that an agent simulated, merged from the forward model's record."""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from tickscope.engine.core.buffer cimport Buffer, append, release
from tickscope.engine.core.layout cimport ACTION_COUNT, LOST, WON
from tickscope.engine.core.model cimport FROM_ROOT, ForwardModel, Step


cdef struct Branch:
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

    cdef Buffer branches

    def __cinit__(self, ForwardModel model not None, int step_count):
        cdef int count = max(0, min(step_count, model.steps.length))
        cdef int* branch_of = <int*>malloc((count + 1) * sizeof(int))
        if branch_of == NULL:
            raise MemoryError
        try:
            self.add_branch(0, 0)
            self.merge(<Step*>model.steps.items, count, branch_of)
            self.count_endings(<Step*>model.steps.items, count, branch_of)
        finally:
            free(branch_of)

    def __dealloc__(self):
        release(&self.branches)

    cdef inline Branch* branch(self, int index) noexcept:
        return <Branch*>self.branches.items + index

    cdef int add_branch(self, int parent, int action) except -1:
        cdef Branch branch
        memset(&branch, 0, sizeof(Branch))
        branch.parent = parent
        branch.action = action
        if not append(&self.branches, &branch, sizeof(Branch)):
            raise MemoryError
        return self.branches.length - 1

    cdef merge(self, const Step* steps, int count, int* branch_of):
        """Steps that do not descend from this decision's state get branch -1."""
        cdef int i, parent
        for i in range(count):
            parent = 0 if steps[i].parent == FROM_ROOT else -1
            if steps[i].parent >= 0:
                parent = branch_of[steps[i].parent]
            branch_of[i] = -1 if parent < 0 else self.branch(parent).children[steps[i].action]
            if branch_of[i] == 0:
                branch_of[i] = self.add_branch(parent, steps[i].action)
                self.branch(parent).children[steps[i].action] = branch_of[i]

    cdef count_endings(self, const Step* steps, int count, int* branch_of):
        cdef Branch* branch
        cdef Branch* parent
        cdef int i
        for i in range(count):
            if steps[i].parent >= 0:
                branch_of[steps[i].parent] = -1
        for i in range(count):
            if branch_of[i] > 0:
                branch = self.branch(branch_of[i])
                branch.visits += 1
                branch.total_score += steps[i].score
                branch.wins += steps[i].outcome == WON
                branch.deaths += steps[i].outcome == LOST
                branch.lost_here |= steps[i].outcome == LOST
        for i in reversed(range(1, self.branches.length)):  # Children come after their parents.
            branch = self.branch(i)
            parent = self.branch(branch.parent)
            parent.visits += branch.visits
            parent.total_score += branch.total_score
            parent.wins += branch.wins
            parent.deaths += branch.deaths

    def node(self, int index):
        """Its action, visits, mean final score, wins, deaths, whether it lost right there, and children."""
        if not 0 <= index < self.branches.length:
            raise IndexError(index)
        cdef Branch* branch = self.branch(index)
        mean = branch.total_score / branch.visits if branch.visits else 0.0
        children = [child for child in branch.children if child]
        return branch.action, branch.visits, mean, branch.wins, branch.deaths, branch.lost_here, children
