"""The parameters that every game, sprite or rule has. They are declared like an effect's."""

from __future__ import annotations

from dataclasses import dataclass

from tickscope.engine.language.values import (
    NO_DIRECTION,
    Colour,
    Direction,
    Numbers,
    PlayerFlags,
    Scores,
)
from tickscope.engine.vocabulary import Category

# These fields are named as game files spell them.
# ruff: noqa: N815, RUF009


@dataclass(frozen=True)
class GameOptions:
    """Written on the first line, after BasicGame.

    square_size: Pixels a cell. Speeds are cut to whole pixels, so it is part of the rules.
        By default the level's longer side is 800 pixels.
    no_players: 1 or 2.
    no_counters: The number of game counters, at most 8.
    obs: The types that path-finding chasers go around. Without it, they go around `wall`.
    key_handler: Ignored: it concerns only the reference's keyboard.
    """

    square_size: int = -1
    no_players: int = 1
    no_counters: int = 0
    obs: str = ""
    key_handler: str = ""


@dataclass(frozen=True)
class Traits:
    """Every sprite has these, and passes them on to its subtypes.

    speed: Cells a move on the grid; pixels a tick under continuous physics.
    cooldown: The least number of ticks between moves, and a spawner's period.
    orientation: Its heading. Giving one makes it oriented.
    is_oriented: It drifts along its heading, and can turn.
    rotateInPlace: A change of heading takes the place of the move.
    stationary: It makes no moves of its own.
    is_static: It never drifts, and agents see it as static.
    only_active: It never drifts.
    physicstype: GRID or CONT.
    mass: Divides forces, under continuous physics.
    gravity: Pulls it down, once it moves.
    friction: The part of its speed that it loses in a tick.
    max_speed: Under continuous physics; -1 for none.
    jump_strength: For the classes that jump.
    rotation: The heading of a steered avatar, in radians.
    wMult: Its width, in cells.
    hMult: Its height, in cells.
    solid: Walkers and platform avatars can stand on it.
    on_ground: It starts on the ground.
    timeToLive: It dies in update number timeToLive + 1. NPCs and avatars ignore this.
    healthPoints: Its health at birth. Only effects use health, and 0 does not itself kill.
    maxHealthPoints: The most health that it has had; by default healthPoints.
    limitHealthPoints: The most health that it can gain.
    singleton: No member of this type is created while another exists.
    is_avatar: For the category that agents see.
    is_resource: Likewise.
    portal: Likewise.
    is_npc: Likewise.
    is_from_avatar: Likewise.
    hidden: Agents do not see it. False,True hides it from player 1 alone. Paths ignore what
        player 0 does not see.
    invisible: The reference does not draw it.
    img: The name of its picture.
    color: Its colour.
    shrinkfactor: Scales the drawing, and not the collisions.
    """

    speed: float = 0
    cooldown: int = 0
    orientation: Direction = NO_DIRECTION
    is_oriented: bool = False
    rotateInPlace: bool = False
    stationary: bool = False
    is_static: bool = False
    only_active: bool = False
    physicstype: int = 0
    mass: float = 1
    gravity: float = 0
    friction: float = 0
    max_speed: float = -1
    jump_strength: float = 0
    rotation: float = 0
    wMult: float = 1
    hMult: float = 1
    solid: bool = False
    on_ground: bool = False
    timeToLive: int = -1
    healthPoints: int = 0
    maxHealthPoints: int = 0
    limitHealthPoints: int = 1000
    singleton: bool = False
    is_avatar: bool = False
    is_resource: bool = False
    portal: bool = False
    is_npc: bool = False
    is_from_avatar: bool = False
    hidden: PlayerFlags = (False,)
    invisible: PlayerFlags = (False,)
    img: str = ""
    color: Colour = Colour("")
    shrinkfactor: float = 1

    # The reference knows these too, but they have no bearing on play.
    ignored = (
        "autotiling",
        "randomtiling",
        "frameRate",
        "orientedImg",
        "draw_arrow",
        "is_stochastic",
    )

    def is_hidden_from(self, player: int) -> bool:
        """A player beyond the list gets its last entry."""
        return self.hidden[min(player, len(self.hidden) - 1)]

    def is_invisible_to(self, player: int) -> bool:
        return self.invisible[min(player, len(self.invisible) - 1)]

    @property
    def oriented(self) -> bool:
        return self.is_oriented or self.orientation != NO_DIRECTION

    @property
    def category(self) -> Category:
        flags = (
            self.is_avatar,
            self.is_resource,
            self.portal,
            self.is_npc,
            self.is_static,
            self.is_from_avatar,
        )
        return next(
            (category for category, flag in zip(Category, flags, strict=False) if flag),
            Category.MOVABLE,
        )


@dataclass(frozen=True)
class RuleOptions:
    """Every rule has these.

    scoreChange: Paid at each execution, even one that achieves nothing, unless the effect
        says otherwise. 1,0 pays player 0 alone, and a single number pays both.
    scoreChangeIfKilled: Paid instead, for a killing blow by subtractHealthPoints.
    repeat: The number of passes in a row, for chains of pushes.
    enabled: False switches the rule off.
    applyScore: False withholds the score, unless the effect decides that itself.
    counter: Added to the game's counters.
    counterElse: Added too, except by the effects that choose between the two.
    count: False withholds `counter`.
    countElse: False withholds `counterElse`.
    inBatch: False makes wallBounce and wallReverse take their partners one by one.
    """

    scoreChange: Scores = (0,)
    scoreChangeIfKilled: Scores = (0,)
    repeat: int = 1
    enabled: bool = True
    applyScore: bool = True
    counter: Numbers = ()
    counterElse: Numbers = ()
    count: bool = True
    countElse: bool = True
    inBatch: bool = False

    ignored = ("sequential", "is_kill_effect", "is_stochastic")


@dataclass(frozen=True)
class Schedule:
    """A rule between a type and TIME has these.

    timer: Ticks between firings.
    nextExecution: Without it the rule first fires in tick 0. With it, whatever its value,
        in tick `timer`.
    repeating: It fires again and again.
    """

    timer: int = -1
    nextExecution: int = -1
    repeating: bool = False

    @property
    def first_due(self) -> int:
        return -1 if self.nextExecution == -1 else self.timer
