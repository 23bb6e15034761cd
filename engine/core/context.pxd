from libc.stdint cimport int64_t, uint8_t, uint64_t

from tickscope.engine.core.buffer cimport Buffer
from tickscope.engine.core.layout cimport ACTION_COUNT, World

cdef enum:
    FROM_ROOT = -1  # RecordedStep.parent, and a state's latest step, for the state that the agent was given.
    UNTRACED = -2  # Likewise, for one whose way from there is not known.
    ACTION_BITS = 3


cdef struct Luck:
    uint64_t generator
    uint64_t side_generator
    int reply  # To a player, its opponent's move is luck too. As `World.reply`.


cdef struct RecordedStep:
    int parent
    int column  # Of the avatar's centre. Far off the board for a step from `link_kept_state`.
    int row
    float score
    uint8_t action
    uint8_t reply  # What the opponent played.
    uint8_t outcome
    uint8_t can_be_replayed  # It descends from this decision's state, and not from a kept one.
    Luck luck  # Before the step.
    uint64_t generator_after  # A next step that begins with another was made on a fresh copy.


cdef class SimulationContext:
    cdef uint64_t stream
    cdef readonly int64_t calls
    cdef readonly int64_t surcharge  # The calls that a compiled agent has charged itself besides.
    cdef int copy_charge  # See `set_charges` in agent_api.pxd, as for the next.
    cdef int work_limit
    cdef bint for_agent
    cdef bint recording
    cdef int decision
    cdef int root_tick
    cdef Buffer steps
    cdef bytes token  # By which pickled states find it again; see state.pyx.
    cdef object __weakref__

    cdef int link_kept_state(self, uint64_t recent, int tick) noexcept
    cdef int add(self, RecordedStep step) noexcept
    cdef int record(self, const World* world, int parent, Luck luck) noexcept


cdef class RolloutPolicy:
    cdef double[ACTION_COUNT + 1][ACTION_COUNT] weights  # The last row is for the first step.

    cdef int choose(self, uint64_t* stream, int previous, const int* actions, int count) noexcept
