"""The lists of games, of kept runs and of a class's links."""

from tickscope.arena.evidence.models import Model
from tickscope.engine import Outcome


class GameListing(Model):
    id: str
    name: str
    collection: str
    levels: list[int]
    goal: str
    problem: str  # Why it cannot be played.


class SeatSummary(Model):
    agents: list[str]
    outcome: Outcome | None
    score: int


class RunSummary(Model):
    """The figures are those of the branch and the seat in view."""

    game: str
    level: int | None
    seed: int
    agents: list[str]
    ticks: int
    outcome: Outcome | None
    score: int
    branches: int
    bookmarks: int
    forced_moves: int
    gave_up: bool = False
    seats: list[SeatSummary] = []


class RunListing(Model):
    id: str
    name: str
    used: float  # Seconds since 1970.
    bytes: int
    is_lasting: bool  # It is never dropped unasked.
    guest: str  # The host sees the class's runs too, each with a short name for its owner.
    summary: RunSummary


class RunList(Model):
    runs: list[RunListing]
    total: int  # How many match, of which `runs` has the first.
    quota: str


class Invitation(Model):
    """The guests' link at one of the server's addresses."""

    host: str
    adapter: str
    link: str
    qr_code: str  # An SVG, as a data URL.
