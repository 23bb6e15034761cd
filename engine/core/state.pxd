from libc.stdint cimport uint64_t

from tickscope.engine.core.layout cimport World
from tickscope.engine.core.model cimport ForwardModel
from tickscope.engine.core.stage cimport Stage


cdef class State:
    cdef World world
    cdef Stage stage
    cdef ForwardModel model
    cdef int step  # Its latest step in the model's record.
    cdef uint64_t recent  # Its latest actions, packed, with the last one lowest.
    cdef int decision  # The model's decision that `step` belongs to.

    cdef State twin(self, ForwardModel model)
    cpdef State copy(self)
    cdef int run(self, int action) except -1
    cdef refuse_to_agents(self, str what)
