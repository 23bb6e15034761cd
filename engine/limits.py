"""Limits on game files, and on a game's length. The others on a running game are in `core/layout.pxd`."""

MAX_FILE_BYTES = 1_000_000
MAX_LINES = 5_000
MAX_NESTING = 32
MAX_TYPES = 500
MAX_PASSES = 5_000  # A rule makes one pass for each partner and each repeat.
MAX_LIST_ITEMS = 100
MAX_LEVEL_CELLS = 65_536
MAX_LEVEL_SPRITES = 200_000
MAX_BLOCK_SIZE = 1_000
MAX_SIZE_FACTOR = 64  # For wMult and hMult.
MAX_COUNTERS = 8
MAX_REPORTED = 100  # Messages about one file.
MAX_TICKS = 2001  # The competition's: a game that has not ended after so many actions is lost.
