"""A game and its board, as the page gets them."""

from tickscope.arena.evidence.models import Cell, Figure, Model
from tickscope.engine import Action, Category, Diagnostic, Outcome

Pictures = dict[int, list[str]]
"""By type, as data URLs: one picture, or one for each mask of joined neighbours."""


class ShownType(Model):
    name: str
    ancestors: list[str]  # The nearest first.
    family: list[int]  # It, and the types below it.
    sprite_class: str
    category: Category
    image: str
    color: str
    shrink: float
    hidden: bool  # From any player.
    hidden_from: list[int]
    invisible: bool  # To every player.
    unseen_by: list[int]  # The seats in which a person would not be shown it.
    leaf: bool
    collides: bool
    line: int | None
    order: int


class SpriteDetails(Model):
    orientation: tuple[Figure, Figure] | None = None
    size: tuple[int, int] | None = None
    speed: Figure = None
    rotation: Figure = None
    health: tuple[int, int] | None = None  # Now, and at most.
    resources: dict[str, int] = {}


class ShownSprite(Model, array_like=True):
    """A row, since there are many."""

    id: int
    itype: int
    x: int
    y: int
    details: SpriteDetails | None = None


class ShownRule(Model):
    line: int
    pairs: list[tuple[int, int]]
    subject: int | None


class Backdrop(Model):
    """What it takes to draw any board of a level."""

    width: int
    height: int
    block_size: int
    types: list[ShownType]
    scenery: list[ShownSprite]


class Scene(Backdrop):
    """What stays the same throughout a run."""

    name: str
    goal: str
    seed: int
    max_ticks: int
    rules_text: list[str]
    level_text: list[str]
    rules: list[ShownRule]
    warnings: list[Diagnostic]


class ShownPlayer(Model):
    avatar: ShownSprite
    alive: bool
    score: int
    outcome: Outcome | None


class Board(ShownPlayer):
    """As the player in `seat` has it."""

    seat: int
    players: list[ShownPlayer]  # By seat.
    tick: int
    sprites: list[ShownSprite]  # Without the scenery.
    actions: list[Action]
    gave_up: bool


class FiredRule(Model):
    """Repeats of one rule on the same two types are counted."""

    line: int
    effect: str
    first: int
    second: int
    fatal: bool
    scores: list[int]  # By seat.
    times: int
    places: list[Cell]


class Arrival(Model):
    """What the previous action set off."""

    fired: list[FiredRule]
    ending: int | None  # The line that ended the game.
