"""The few words that the engine, agents and screens all share."""

from enum import IntEnum, StrEnum


class Action(IntEnum):
    """What the player does in one tick. The numbers are the reference's."""

    NIL = 0
    UP = 1
    LEFT = 2
    DOWN = 3
    RIGHT = 4
    USE = 5

    @property
    def step(self) -> tuple[int, int]:
        """The columns and rows that it points across: (0, 0) for NIL and USE."""
        return _STEPS[self]

    @property
    def glyph(self) -> str:
        return "·↑←↓→●"[self]

    def __str__(self) -> str:
        return self.name


_STEPS = ((0, 0), (0, -1), (-1, 0), (0, 1), (1, 0), (0, 0))


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"


class Category(StrEnum):
    """What an agent is told about a sprite's role. A sprite has the first that applies."""

    AVATAR = "avatar"
    RESOURCE = "resource"
    PORTAL = "portal"
    NPC = "npc"
    STATIC = "static"
    FROM_AVATAR = "from_avatar"
    MOVABLE = "movable"
