"""The JSON of a recording, version 2. docs/recordings.md describes it. Version 1 is a subset."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tickscope.engine import Outcome
from tickscope.engine.limits import DEFAULT_MAX_TICKS, MAX_ACTIONS, MAX_TICKS

FORMAT = "tickscope-recording"
VERSION = 2
MAX_BYTES = 1_000_000_000

ActionName = Literal["NIL", "UP", "LEFT", "DOWN", "RIGHT", "USE"]
Count = Annotated[int, Field(ge=0, lt=2**53)]
Seat = Annotated[int, Field(ge=0, le=1)]
Name = Annotated[str, Field(max_length=1000)]


class _Part(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")


class RecordingHeader(_Part):
    format: Literal["tickscope-recording"]
    version: int


class StoredText(_Part):
    name: Name
    text: str


class StoredValue(_Part):
    action: ActionName
    value: float | None = None
    visits: int | None = None
    marked: bool = False
    note: str = ""


class StoredDecision(_Part):
    action: ActionName | None = None
    counts: list[tuple[str, Count]]
    calls: Count
    milliseconds: Annotated[float, Field(allow_inf_nan=False)]
    overran: bool = False
    gave_up: bool = False
    pause: str | None = None
    output: str = ""
    reason: str = ""
    overruled: bool = False
    values: list[StoredValue] = []
    value_name: Name = "value"
    visits_name: Name = "visits"
    numbers: dict[str, float] = {}


class StoredController(_Part):
    agent: Name
    title: Name
    parameters: dict[str, bool | int | float | str]
    budget: Name
    source_hash: Name
    since: Annotated[int, Field(ge=0, le=MAX_ACTIONS)]
    preparation: StoredDecision | None = None
    seat: Seat = 0


class StoredMove(_Part):
    action: ActionName
    gave_up: bool = False
    player: Count | None = None
    decision: StoredDecision | None = None


class StoredTick(StoredMove):
    """Player 0's move."""

    second: StoredMove | None = None  # Player 1's.


class StoredSeat(_Part):
    """At the end of a branch."""

    player: Count | None = None
    outcome: Outcome | None
    score: int


class StoredForfeit(_Part):
    seat: Seat = 0
    kind: Literal["crashed", "hung", "disqualified"]
    reason: str


class StoredBranch(_Part):
    parent: Count | None = None
    fork: Count = 0
    player: Count | None = None
    moves: Annotated[list[StoredTick], Field(max_length=MAX_ACTIONS)]
    outcome: Outcome | None
    score: int
    second: StoredSeat | None = None  # `player`, `outcome` and `score` for player 1.
    forfeits: list[StoredForfeit] = []  # After its last move.


class StoredBookmark(_Part):
    branch: Count
    tick: Count
    note: str


class StoredAgentVersion(_Part):
    source_hash: Name
    corrections: dict[str, str] = {}


class StoredReview(_Part):
    branch: Count
    ticks: Count  # How many of the branch's moves it has judged.
    agents: dict[str, StoredAgentVersion] = {}
    is_from_file: bool = False
    seat: Seat = 0
    review: dict[str, Any]  # arena/review/models.py has its form.


class StoredRecording(RecordingHeader):
    game: StoredText
    level: StoredText
    seed: Annotated[int, Field(ge=-(2**63), lt=2**64)]
    # Version 1 was always played to the default, whatever the game's Timeout.
    max_ticks: Annotated[int, Field(ge=1, le=MAX_TICKS)] = DEFAULT_MAX_TICKS
    players: list[StoredController]
    branches: Annotated[list[StoredBranch], Field(min_length=1, max_length=200)]
    branch: Count
    seat: Seat = 0
    bookmarks: list[StoredBookmark] = []
    reviews: list[StoredReview] = []
