from tickscope.engine.core.layout cimport Sprite, World

# The types that a declaration's parameters may have, besides numbers and flags.
# Each is a name in the game file and a number by the time the game runs; -1 stands for none.
ctypedef int MutableType  # A type whose sprites are read or changed.
ctypedef tuple MutableTypes
ctypedef int CreatedType  # A type whose sprites are created.
ctypedef tuple CreatedTypes
ctypedef int CountedType  # A type that is only counted or compared.
ctypedef tuple CountedTypes
ctypedef int ResourceId
ctypedef tuple ResourceIds
ctypedef int Direction
ctypedef int EffectName
ctypedef int RuleId  # Filled in by the parser, and never written in a file.
ctypedef tuple PlayerFlags  # One for each player.
ctypedef tuple Numbers

# An effect's verdict: which of the line's changes to the score and the counters apply.
cdef enum:
    SCORE = 1
    COUNTER = 2
    COUNTER_ELSE = 4
    KILL_SCORE = 8
    USUAL = SCORE | COUNTER | COUNTER_ELSE
    NO_SCORE = COUNTER | COUNTER_ELSE
    AS_BEFORE = -1  # The verdict of the same rule's previous execution stands.

cdef enum:
    GOES_ON = -1  # From a termination that does not hold.


cdef class Behaviour:
    cdef void begin(self, Sprite* template, int* extra) noexcept
    cdef void update(self, World* world, Sprite* sprite) noexcept
    cdef void update_all(self, World* world, int itype) noexcept
    cdef int destination(self, const Sprite* sprite) noexcept
    cdef void replace_spawn(self, World* world, Sprite* sprite, int old, int new) noexcept


cdef class Effect:
    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept
    cdef int apply_to_batch(self, World* world, Sprite* sprite, Sprite** partners, int count) noexcept


cdef class Termination:
    cdef int check(self, World* world) noexcept
