from libc.stdint cimport uint64_t

from tickscope.engine.core.compiled_level cimport CompiledLevel
from tickscope.engine.core.context cimport SimulationContext
from tickscope.engine.core.layout cimport World


cdef class State:
    cdef World world
    cdef CompiledLevel compiled
    cdef SimulationContext context
    cdef int step  # Its latest step in the context's record.
    cdef uint64_t recent  # Its latest actions, packed, with the last one lowest.
    cdef int decision  # The context's decision that `step` belongs to.

    cdef State copy_with(self, SimulationContext context)
    cpdef State copy(self)
    cdef int run(self, int action) except -1
    cdef bint run_within(self, int action, int work_limit) noexcept
    cdef refuse_to_agents(self, str what)
