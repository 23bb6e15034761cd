"""A review, as the page, an export and `tickscope review --json` get it."""

from typing import Literal

from tickscope.arena.evidence.models import Cell, Model
from tickscope.engine import Action


class Finding(Model):
    """A fault in an agent's search, with the place that shows it best."""

    kind: str
    text: str  # One plain sentence, with the figures.
    cause: str  # What usually brings it about.
    sureness: float  # From 0 to 1. It only orders the findings.
    tick: int
    preparing: bool = False
    step: int | None = None  # The iteration or expansion, as the page counts them.
    view: str = ""  # The id of the view to open there.
    path: list[Action] = []  # The node of a tree to select there.
    figures: dict[str, float] = {}  # Those of the sentence, by name.
    agent: str = ""  # Its title.


class Note(Model):
    """A trait of the play that is no fault in the code, such as being late."""

    kind: str
    text: str
    tick: int


class Chance(Model):
    """The chance of winning from the position before a tick's move."""

    tick: int
    chance: float | None  # None where the champion cannot tell.
    is_proved: bool = False


class Line(Model):
    """A move, and how the game goes on after it."""

    action: Action
    chance: float
    is_proved: bool  # If only for the luck that the game had, the mistake's text says so.
    route: list[Cell]  # Of the avatar, from where it stands.


Awareness = Literal["never-simulated", "saw-and-went-on", "unlucky", "unknown"]
Measure = Literal["winning", "surviving"]


class Mistake(Model):
    """A move that threw away much of the chance of winning."""

    tick: int
    text: str
    played: Line
    better: Line
    measure: Measure = "winning"  # What the two lines' chances are of.
    awareness: Awareness = "unknown"
    awareness_text: str = ""  # With the figures of the agent's simulations.


class Review(Model):
    ticks: int  # How many of the game's it covers.
    findings: list[Finding]  # The surest first.
    notes: list[Note]
    mistakes: list[Mistake]  # The worst first.
    chances: list[Chance]  # By tick. Not every tick has one.
    verdict: str = ""  # On the game as a whole.
    examined: int = 0  # How many decisions were made again and examined.
    remarks: list[str] = []  # On what could not be looked at.
    progress: float | None = None  # From 0 to 1, while it is under way.
