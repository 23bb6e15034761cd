"""The three kinds of thing that a game file can name.

Each sprite class, effect and termination is one frozen dataclass. Its name, fields and docstring are
all that the parser and the manual know of it, and deriving from a class here registers it.
The engine trusts the attributes below, so tests/engine/test_declarations.py checks them.
"""

from tickscope.engine.core.layout cimport Sprite, World
from tickscope.engine.core.physics cimport drift_and_age


cdef class Behaviour:
    """What the sprites of a class do in their turn."""

    defaults = {}  # For its own fields and those of `Traits`. Those of base classes apply too.
    lenient = ()  # The parameters in which an unknown name is only a warning, and becomes -1.
    has_own_update = True  # If not, its sprites are not updated at all unless they can drift or age.
    actions = ()  # Not empty for an avatar.
    tests_ground = False  # Whether it can land on `solid` sprites.
    sets_limit = False  # Whether its `limit` is that of a resource.
    finds_paths = False  # Whether it uses the level's PathFinder.
    leads_to_stype = False  # Whether teleportToExit can use it as a portal.
    updates_in_bulk = False  # Whether `update_all` can update those of its types that never move.
    extra_memory = 0  # How many whole numbers each sprite keeps after its resources.

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        """Set up the memory that each new sprite starts with."""

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        drift_and_age(world, sprite)

    cdef void update_all(self, World* world, int itype) noexcept:
        """Give each sprite of a type its turn. Only for a class with `updates_in_bulk`."""

    cdef int destination(self, const Sprite* sprite) noexcept:
        """The type to which teleportToExit leads from a sprite, or -1."""
        return sprite.type.params.exit_type

    cdef void replace_spawn(self, World* world, Sprite* sprite, int old, int new) noexcept:
        """What updateSpawnType does to a sprite of this class."""


cdef class Effect:
    """What a rule does."""

    defaults = {}
    lenient = ()
    sprites_needed = 1  # How many of `sprite` and `partner` it uses. The others may be NULL.
    parameter_error = None  # What is wrong with its parameters, if anything.
    changes_partner = False  # If not, the partner may be scenery, which all states share.
    decides_score = False  # Whether its verdict may withhold the score.
    decides_counters = False  # Whether its verdict chooses between `counter` and `counterElse`.
    batch = False  # Whether it has an `apply_to_batch`.
    recreated_type = -1  # A type for each of whose sprites it may create another.
    oriented_type = -1  # A type whose sprites it may set drifting, by making them ORIENTED.
    delays_effect = False  # Whether it schedules its `ftype` to be run later.

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        """Act, and return a verdict: see declared.pxd."""
        return USUAL

    cdef int apply_to_batch(self, World* world, Sprite* sprite, Sprite** partners, int count) noexcept:
        """Act on all of a sprite's partners at once, and return the number of hits."""
        return 0


cdef class Termination:
    """A way for the game to end."""

    defaults = {}
    lenient = ()
    can_end = True

    cdef int check(self, World* world) noexcept:
        """Return GOES_ON, or else a bit for each player who has won."""
        return GOES_ON


def verdicts(*, score, counter, counter_else):
    """The verdict bits that allow these changes."""
    return (SCORE | KILL_SCORE) * bool(score) | COUNTER * bool(counter) | COUNTER_ELSE * bool(counter_else)
