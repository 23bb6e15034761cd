"""What a page may send on the socket."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tickscope.app.protocol.lesson_place import LessonPlace
from tickscope.arena.seeds import MAX_SEED
from tickscope.engine import Action
from tickscope.engine.limits import MAX_ACTIONS

MAX_MESSAGE_BYTES = 4_000_000
PERSON = "person"  # In place of an agent, in a game for two.

Name = Annotated[str, Meta(max_length=500)]
Index = Annotated[int, Meta(ge=0, le=10**9)]
Path = Annotated[tuple[Action, ...], Meta(max_length=MAX_ACTIONS)]


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """Data from the page, which is checked as it is read."""


class CommandBase(Input, frozen=True, tag_field="type"):
    pass


class AgentChoice(Input, frozen=True):
    agent: Name
    parameters: Annotated[dict[Name, bool | int | float | Name], Meta(max_length=100)] = {}
    budget: Name | None = None  # None for the agent's own.


class InlineGame(Input, frozen=True):
    """A game that is given whole, as the editor and the lessons do."""

    name: Annotated[str, Meta(max_length=100)]
    rules: str
    level: str


@dataclass(frozen=True, slots=True)  # Without slots, msgspec leaves out fields that were not sent.
class Breakpoint:
    kind: Literal[
        "death",
        "score",
        "defeat_mark",
        "overruled",
        "collision",
        "cell",
        "overrun",
        "disagreement",
        "variable",
    ]
    types: tuple[Name, Name] | None = None
    cell: tuple[int, int] | None = None
    variable: Name | None = None  # Such as `self.count` or `len(self.open)`.
    test: Literal["changes", ">", ">=", "<", "<=", "==", "!="] | None = None
    number: float | None = None  # What the variable is compared with.
    seat: Index = 0  # Whose avatar, score or agent it is about.


# Getting a run


class Open(CommandBase, frozen=True, tag="open"):
    game: Name | InlineGame | None = None  # None for the one that a new page starts with.
    level: Index | None = None  # None for its first.
    seed: Annotated[int, Meta(ge=-MAX_SEED, le=MAX_SEED)] = 1
    controller: AgentChoice | None = None  # For `seat`.
    tick: Index = 0
    keeps_breaks: bool = False  # Whether it takes over the breakpoints of the run in view.
    keeps_max_ticks: bool = False  # Whether the game's own limit holds, and not the server's.
    seat: Index = 0  # The one in view. A game for one player has no use for it, nor for `others`.
    others: Annotated[list[AgentChoice | None], Meta(max_length=8)] = []  # The rest, in seat order.


class OpenResult(CommandBase, frozen=True, tag="open_result"):
    experiment: Name
    row: Index


class Attach(CommandBase, frozen=True, tag="attach"):
    """Find a run again. Anyone but its owner gets a copy."""

    run: Name
    branch: Index | None = None
    tick: Index | None = None  # None for wherever it stands.
    step: Index | None = None  # Inside that tick's decision.
    seat: Index | None = None


class Watch(CommandBase, frozen=True, tag="watch"):
    """Follow another page from run to run."""

    channel: Name


class Teach(CommandBase, frozen=True, tag="teach"):
    """Tell this page's watchers where it is in a lesson, or with None that it is in none."""

    place: LessonPlace | None


# Open to watchers too


class Seen(CommandBase, frozen=True, tag="seen"):
    """The page has drawn a frame, and is ready for the next."""


class AskForPreview(CommandBase, frozen=True, tag="preview"):
    """Ask for the boards that some actions lead to, from the tick in view."""

    actions: Path
    advisers: bool = (
        False  # In the adviser's simulations, and not in those of the agent that plays.
    )


# Open to whoever steers, and no change to the run


class Browse(CommandBase, frozen=True, tag="browse"):
    """Keep this page told of the agent's variables, with these opened or closed. None ends that."""

    opened: Annotated[dict[str, bool], Meta(max_length=2000)] | None


# Open to whoever steers, and done beside the run


class StartReview(CommandBase, frozen=True, tag="review"):
    """Review the moves of the branch in view."""


class CancelReview(CommandBase, frozen=True, tag="cancel_review"):
    pass


# Moving about


class Play(CommandBase, frozen=True, tag="play"):
    hurry: bool = False  # At full speed, until it next stops.


class Pause(CommandBase, frozen=True, tag="pause"):
    pass


class SetSpeed(CommandBase, frozen=True, tag="speed"):
    ticks_a_second: Annotated[float, Meta(ge=0.1, le=1000)] | None  # None for as fast as it goes.


class StepTicks(CommandBase, frozen=True, tag="step"):
    by: Annotated[int, Meta(ge=-100, le=100)] = 1


class Seek(CommandBase, frozen=True, tag="seek"):
    tick: Index
    branch: Index | None = None
    preparing: bool = False


class Restart(CommandBase, frozen=True, tag="restart"):
    pass


class GoInside(CommandBase, frozen=True, tag="inside"):
    """Look at a moment inside the decision in view, or with no `step` at the whole of it."""

    step: Index | None = None
    phase: Index | None = None


class Unfold(CommandBase, frozen=True, tag="unfold"):
    path: Path


class ViewSeat(CommandBase, frozen=True, tag="seat"):
    """See the run from this seat. Commands that name none are for the one in view."""

    seat: Index


# Changing the future


class Swap(CommandBase, frozen=True, tag="swap"):
    controller: AgentChoice
    seat: Index | None = None


class Force(CommandBase, frozen=True, tag="force"):
    """Play these actions from the tick in view, whatever the agent says. Other seats decide as usual."""

    actions: Annotated[Path, Meta(min_length=1)]
    seat: Index | None = None


class Press(CommandBase, frozen=True, tag="press"):
    """The next move of the person who plays against an agent."""

    action: Action


class Retry(CommandBase, frozen=True, tag="retry"):
    pass


class Renew(CommandBase, frozen=True, tag="renew"):
    """Decide the tick in view with its agent's code as it is now."""


class Cancel(CommandBase, frozen=True, tag="cancel"):
    pass


# Asking questions


class SetBreaks(CommandBase, frozen=True, tag="breaks"):
    conditions: Annotated[list[Breakpoint], Meta(max_length=20)]


class SetPins(CommandBase, frozen=True, tag="pins"):
    """Chart these numbers among the agent's variables, over the ticks."""

    names: Annotated[list[Name], Meta(max_length=100)]


class Consult(CommandBase, frozen=True, tag="consult"):
    """Have a second agent give its opinion on each tick in view. None sends it away."""

    controller: AgentChoice | None


class Compare(CommandBase, frozen=True, tag="compare"):
    """Show a second board: another branch, or a new one on which another agent plays from here."""

    rival: AgentChoice | Index | None


class Inquire(CommandBase, frozen=True, tag="inquire"):
    into: Literal["luck", "rescue"] | None


class Correct(CommandBase, frozen=True, tag="correct"):
    """Say which field has a role in the search of the agent in view. None takes that back."""

    role: Name
    choice: Name | None


class SetBookmark(CommandBase, frozen=True, tag="bookmark"):
    note: Annotated[str, Meta(max_length=500)] | None  # None removes it.


Moving = Play | Pause | SetSpeed | StepTicks | Seek | Restart | GoInside | Unfold | ViewSeat
Changing = Swap | Force | Press | Retry | Renew | Cancel
Asking = SetBreaks | SetPins | Consult | Compare | Inquire | Correct | SetBookmark
Steering = Moving | Changing | Asking
"""What only a run's owner may send. `CommandHandler` has a method for each, named after its tag."""

InRun = AskForPreview | Browse | StartReview | CancelReview | Steering
Command = Open | OpenResult | Attach | Watch | Teach | Seen | InRun
