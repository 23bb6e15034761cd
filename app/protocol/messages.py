"""What the server sends on the socket."""

from typing import Literal

from tickscope.app.protocol.commands import Breakpoint
from tickscope.app.protocol.game import Arrival, Board, Pictures, Scene
from tickscope.app.protocol.lesson_place import LessonPlace
from tickscope.arena.evidence.models import Cell, Evidence, Expectation, Figure, Model, ShownValue
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.rescue import Rescue
from tickscope.arena.review.models import Review
from tickscope.arena.variables.listing import VariableRow
from tickscope.engine import Action, Diagnostic, Outcome


class MessageBase(Model, tag_field="type"):
    pass


class Refusal(MessageBase, tag="refusal"):
    message: str
    diagnostics: list[Diagnostic] = []


class WatchedLesson(MessageBase, tag="lesson"):
    """Where the watched page is in a lesson. It comes before the frames of that place."""

    place: LessonPlace | None


class Gone(MessageBase, tag="gone"):
    """The server does not have the run that was asked for."""


class ShownFuture(Model):
    route: list[Cell]
    board: Board


class Preview(MessageBase, tag="preview"):
    tick: int
    actions: list[Action]
    futures: list[ShownFuture]
    simulated: int  # How often the agent did. If never, the futures are fresh samples.
    lost: int  # Of those simulations.
    random: bool  # Whether other luck was seen to lead elsewhere.


class ShownHeldState(Model):
    board: Board
    path: list[Action]  # From the tick in view, if it is known to have come from there.
    is_sample: bool  # Otherwise it is the very state that the agent held.


class Variables(MessageBase, tag="variables"):
    """For the one page that has asked. Without rows, `remark` says why."""

    decision: int | None
    moment: Moment | None
    rows: list[VariableRow]
    states: dict[str, ShownHeldState]  # By the row's name.
    since: Literal["", "step", "tick", "preparation"]  # What the changes are counted from.
    remark: str


class ShownRun(MessageBase, tag="run"):
    """It comes before a run's frames."""

    id: str
    game: str | None  # Its id in the library.
    level: int | None
    levels: list[int]
    scene: Scene
    images: Pictures
    channel: str = ""
    can_steer: bool = False
    offline: bool = False


# The agents on offer


class ShownParameter(Model):
    name: str
    kind: str
    default: bool | int | float | str
    low: Figure
    high: Figure
    choices: list[str]
    about: str


class ShownAgent(Model):
    id: str
    title: str
    group: str
    summary: str
    budget: str
    parameters: list[ShownParameter]
    pseudocode: dict[str, str]


class LoadProblem(Model):
    message: str
    traceback: str


class AgentList(MessageBase, tag="agents"):
    agents: list[ShownAgent]
    problems: list[LoadProblem]


# A frame


class ShownController(Model):
    agent: str
    title: str
    label: str
    parameters: dict[str, bool | int | float | str]
    budget: str


class ShownDecision(Model):
    id: int
    action: Action | None
    gave_up: bool
    reason: str
    values: list[ShownValue]
    value_name: str
    visits_name: str
    iterations: int
    calls: int
    milliseconds: float
    overran: bool
    output: str


class ShownSeat(Model):
    """What is shown of every seat at a tick, whichever is in view."""

    controller: ShownController | None
    action: Action | None
    gave_up: bool
    plan: list[Cell]
    expected: Expectation | None


class ShownTick(Model):
    """The state before the action of a tick, with the decision that the seat in view made on it."""

    tick: int
    board: Board
    arrival: Arrival
    controller: ShownController | None
    action: Action | None
    gave_up: bool  # In place of that action, which is then NIL.
    decision: ShownDecision | None
    evidence: Evidence | None
    seats: list[ShownSeat]


class ShownRival(ShownTick):
    branch: int
    parting: int | None  # The first tick at which it plays another action.


class ShownAdviser(Model):
    controller: ShownController
    decision: ShownDecision | None
    evidence: Evidence | None
    problem: str


class ShownBranch(Model):
    parent: int | None
    fork: int
    title: str
    forced: Action | None
    forced_seat: int
    ticks: int
    outcome: Outcome | None
    gave_up: bool
    score: int
    outcomes: list[Outcome | None]  # By seat, like the next.
    scores: list[int]


class ShownBookmark(Model):
    tick: int
    note: str
    branch: int
    here: bool  # The branch in view leads to it too.


class ShownBreakHit(Model):
    tick: int
    reason: str


class ShownFailure(Model):
    message: str
    traceback: str
    output: str
    tick: int
    title: str
    is_rivals: bool
    seat: int


class ShownInquiry(Model):
    kind: Literal["luck", "rescue"]
    is_open: bool
    problem: str
    chosen: list[Action | None]  # None is giving up.
    rescue: Rescue | None


class ShownReview(Model):
    content: Review | None  # None if it is the one that the page has.
    branch: int  # The one that has its moves. That in view, if it can be.
    shared_ticks: int  # How many of the moves in view are those that it judged.
    outdated: list[str]  # A sentence for each way in which the run has changed since.
    is_under_way: bool
    place_in_queue: int  # From 1, while it waits for other reviews.
    is_from_file: bool


class TimelineEntry(Model):
    action: Action
    score: int
    cell: Cell  # The avatar's, before the action.
    value: Figure = None
    controller: str = ""  # The title of one that takes over here.
    forced: bool = False
    death: bool = False
    overran: bool = False
    marked: bool = False
    numbers: dict[str, Figure] = {}
    pinned: dict[str, Figure] = {}  # Those that have been read so far.
    output: str = ""
    preparation_output: str = ""  # Of a controller that takes over here.


class TimelineUpdate(Model):
    kept: int  # How many of the entries sent so far still hold.
    entries: list[TimelineEntry]


class Frame(ShownTick, tag_field="type", tag="frame"):
    """All that the page shows of a run just now."""

    clock: int  # The tick in view. Beside a longer rival it runs on past `tick`.
    preparing: bool
    has_preparation: bool
    preparation_output: str  # Of a controller that takes over here, even if it simulated nothing.
    branch: int
    branches: list[ShownBranch]
    first_controllers: list[ShownController | None]
    person: int | None  # The seat whose next move the keys give.
    withheld: list[int]  # The types that are not shown, since a person plays and may not see them.
    lags: bool  # Until the person has moved, the decision and `seats` are those of the tick before.
    bookmarks: list[ShownBookmark]
    breaks: list[Breakpoint]
    break_hits: list[ShownBreakHit]
    stopped_by: str

    playing: bool
    speed: float | None
    target_tick: int | None  # It is being played towards at full speed.
    thinking: bool
    is_cancelled: bool  # The user has stopped the agent from deciding.
    catching_up: tuple[int, int] | None  # Earlier decisions made again, and how many there are.
    failure: ShownFailure | None
    remarks: list[str]
    save_failure: str
    over_quota: str

    superseded: ShownDecision | None  # What the agent decided here before its file was edited.
    rival: ShownRival | None
    adviser: ShownAdviser | None
    inquiry: ShownInquiry | None

    moment: Moment | None  # The one that the evidence shows, which may lag behind the wanted one.
    wanted_moment: Moment | None
    has_full_evidence: bool  # The decision has been made again, to show more than its summary.
    detail_remark: str  # Why it could not be.
    is_outdated: bool  # The reason is that the agent's code has changed.

    whole: Evidence | None = None  # Inside a decision, for a page that lacks that of all of it.
    timeline: TimelineUpdate | None = None
    rival_timeline: TimelineUpdate | None = None
    review: ShownReview | None = None
    kept_steps: int = 0  # How many of the decision's steps an exported page holds.
    pins: list[str] = []
    no_numbers: list[str] = []  # Breakpoints' variables that this decision lacks.
    has_variables: bool = False  # Whether the run's owner may read those of the agent in view.
    commands_handled: int = 0  # On this socket, apart from `seen`, `preview` and `browse`.


Message = Frame | ShownRun | AgentList | Preview | Variables | Refusal | Gone | WatchedLesson
