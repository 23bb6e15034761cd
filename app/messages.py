"""What a page may send on the socket. static/types.js has the same, and what comes back."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from tickscope.arena.seeds import MAX_SEED
from tickscope.engine import Action

MAX_MESSAGE_BYTES = 4_000_000

Name = Annotated[str, Field(max_length=500)]
Tick = Annotated[int, Field(ge=0, le=2001)]
Index = Annotated[int, Field(ge=0, le=10**9)]
Path = Annotated[tuple[Action, ...], Field(max_length=500)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class AgentChoice(Message):
    agent: Name
    parameters: Annotated[dict[Name, bool | int | float | Name], Field(max_length=100)] = {}
    budget: Name | None = None  # None for the agent's own.


class Draft(Message):
    """A game that is given whole, as the editor and the lessons do."""

    name: Annotated[str, Field(max_length=100)]
    rules: str
    level: str


# Getting a run


class Open(Message):
    type: Literal["open"]
    game: Name | Draft
    level: Index | None = None  # None for its first.
    seed: Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)] = 1
    controller: AgentChoice | None = None
    tick: Tick = 0


class OpenResult(Message):
    type: Literal["open_result"]
    experiment: Name
    row: Index


class Attach(Message):
    """Find a run again. Its owner steers it, and goes to the given place; anyone else watches."""

    type: Literal["attach"]
    run: Name
    branch: Index | None = None
    tick: Tick | None = None  # None for wherever it stands.


class Watch(Message):
    """Follow another page from run to run."""

    type: Literal["watch"]
    channel: Name


# Open to watchers too


class Seen(Message):
    """The page has drawn a frame, and is ready for the next."""

    type: Literal["seen"]


class Preview(Message):
    """Ask for the board that some actions lead to, from the tick in view."""

    type: Literal["preview"]
    actions: Path


# Moving about


class Play(Message):
    type: Literal["play"]
    hurry: bool = False  # At full speed, until it next stops.


class Pause(Message):
    type: Literal["pause"]


class SetSpeed(Message):
    type: Literal["speed"]
    ticks_a_second: Annotated[float, Field(ge=0.1, le=1000)] | None  # None for as fast as it goes.


class Step(Message):
    type: Literal["step"]
    by: Annotated[int, Field(ge=-100, le=100)] = 1


class Seek(Message):
    type: Literal["seek"]
    tick: Tick
    branch: Index | None = None
    preparing: bool = False


class Restart(Message):
    type: Literal["restart"]


class GoInside(Message):
    """Look at a moment inside the decision in view, or with no `step` at the whole of it."""

    type: Literal["inside"]
    step: Index | None = None
    phase: Index | None = None


class Unfold(Message):
    type: Literal["unfold"]
    path: Path


# Changing the future


class Swap(Message):
    type: Literal["swap"]
    controller: AgentChoice


class Force(Message):
    """Play these actions from the tick in view, whatever the agent says."""

    type: Literal["force"]
    actions: Annotated[Path, Field(min_length=1)]


class Retry(Message):
    type: Literal["retry"]


class Renew(Message):
    """Decide the tick in view with its agent's code as it is now."""

    type: Literal["renew"]


class Cancel(Message):
    type: Literal["cancel"]


# Asking questions


class Condition(Message):
    kind: Literal[
        "death", "score", "mark", "overruled", "collision", "cell", "overrun", "disagreement"
    ]
    types: tuple[Name, Name] | None = None
    cell: tuple[int, int] | None = None


class SetBreaks(Message):
    type: Literal["breaks"]
    conditions: Annotated[list[Condition], Field(max_length=20)]


class Consult(Message):
    """Have a second agent give its opinion on each tick in view. None sends it away."""

    type: Literal["consult"]
    controller: AgentChoice | None


class Compare(Message):
    """Show a second board: another branch, or a new one on which another agent plays from here."""

    type: Literal["compare"]
    rival: AgentChoice | Index | None


class Inquire(Message):
    type: Literal["inquire"]
    into: Literal["luck", "rescue"] | None


class SetBookmark(Message):
    type: Literal["bookmark"]
    note: Annotated[str, Field(max_length=500)] | None  # None removes it.


Steering = (
    Play
    | Pause
    | SetSpeed
    | Step
    | Seek
    | Restart
    | GoInside
    | Unfold
    | Swap
    | Force
    | Retry
    | Renew
    | Cancel
    | SetBreaks
    | Consult
    | Compare
    | Inquire
    | SetBookmark
)
Command = Open | OpenResult | Attach | Watch | Seen | Preview | Steering

COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
