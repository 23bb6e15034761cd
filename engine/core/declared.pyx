"""The three kinds of thing that a game file can name.

Each sprite class, effect and termination is one frozen dataclass. Its name, fields and docstring are
all that the parser and the manual know of it, and deriving from a class here registers it.
"""

from tickscope.engine.core.layout cimport PLAYING, Sprite, World
from tickscope.engine.core.physics cimport drift_and_age


cdef class Behaviour:
    """What the sprites of a class do in their turn."""

    defaults = {}  # Override those of its fields and of `Traits`. Those of base classes apply too.
    lenient = ()  # Parameters in which the reference lets an unknown name pass.
    acts = True  # False if its update is the standard one.
    actions = ()  # Not empty for an avatar.
    tests_ground = False
    sets_limit = False  # Whether its `limit` is that of a resource.
    finds_paths = False
    leads_to_stype = False  # Whether teleportToExit can use it as a portal.
    short_cut = False  # Whether `update_all` serves those of its types that stay put for ever.
    extra_memory = 0  # Whole numbers that each sprite keeps after its holdings.

    cdef void begin(self, Sprite* template, int* extra) noexcept:
        """Set up the memory that each new sprite starts with."""

    cdef void update(self, World* world, Sprite* sprite) noexcept:
        drift_and_age(world, sprite)

    cdef void update_all(self, World* world, int itype) noexcept:
        """Give each sprite of a type its turn. Only classes that declare a `short_cut` are asked."""

    cdef int destination(self, const Sprite* sprite) noexcept:
        """The type to which teleportToExit leads from a sprite, or -1."""
        return sprite.kind.nature.exit_type

    cdef void replace_spawn(self, World* world, Sprite* sprite, int old, int new) noexcept:
        """Answer to updateSpawnType."""


cdef class Effect:
    """What a rule does."""

    defaults = {}
    needs = 1  # How many of the two sprites.
    fault = None  # What is wrong with its parameters, if anything.
    lenient = ()
    changes_partner = False  # Sprites that nothing changes are shared between states, so be exact.
    conditional = False  # Whether it decides itself when the score is paid.
    decides_counters = False
    batch = False
    clones = False  # Whether it creates a sprite that no parameter names.
    converts = -1  # A type whose whole list it may create anew.
    creates_family_of = -1  # A type any of whose relatives it may create.
    delays = False  # Whether its `ftype` is to be run later.
    orients = -1  # A type whose sprites it may set drifting.

    cdef int apply(self, World* world, Sprite* sprite, Sprite* partner) noexcept:
        """Act, and return a verdict."""
        return USUAL

    cdef int apply_to_batch(self, World* world, Sprite* sprite, Sprite** partners, int count) noexcept:
        """Act on all of a sprite's partners at once, and return the number of hits."""
        return 0


cdef class Termination:
    """A way for the game to end."""

    defaults = {}
    lenient = ()
    can_end = True

    cdef int judge(self, World* world) noexcept:
        """Return PLAYING, WON or LOST."""
        return PLAYING


def verdicts(*, score, counter, counter_else):
    """The verdict bits that allow these changes."""
    return (SCORE | KILL_SCORE) * bool(score) | COUNTER * bool(counter) | COUNTER_ELSE * bool(counter_else)
