"""Limits on game files, and on a game's length. The others on a running game are in `core/layout.pxd`."""

MAX_FILE_BYTES = 1_000_000
MAX_LINES = 5_000
MAX_NESTING = 32
MAX_TYPES = 500
MAX_PASSES = 5_000  # A rule makes one pass for each partner and each repeat.
MAX_LIST_ITEMS = 100
MAX_LEVEL_CELLS = 65_536
MAX_LEVEL_SPRITES = 200_000
REFERENCE_SPRITE_CAP = 10_000  # Games for two have it, since one of GVGAI's own runs into it.
STOPPED_AT_SPRITE_CAP = (
    f"The game was stopped at GVGAI's limit of {REFERENCE_SPRITE_CAP:,} sprites."
)
MAX_BLOCK_SIZE = 1_000
MAX_SIZE_FACTOR = 64  # For wMult and hMult.
MAX_PLAYERS = 2  # As in core/layout.pxd.
MAX_COUNTERS = 8
MAX_REPORTED = 100  # Messages about one file.

# A game's `max_ticks` is GVGAI's MAX_TIMESTEPS. Ticks count from 0, so it allows one action more.
DEFAULT_MAX_TICKS = 2000  # The competition's.
MAX_TICKS = 100_000  # The highest that it may be.
MAX_ACTIONS = MAX_TICKS + 1  # No game is longer.
MAX_PATH = 10_001  # The steps that are read, or shown, of one plan or route.
