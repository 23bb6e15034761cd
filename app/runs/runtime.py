"""What a run has only while a server holds it. None of it is saved: it is asked for or made again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tickscope.app.protocol.messages import Variables
from tickscope.app.runs.view import Cursor
from tickscope.app.storage.corrections import KeptCorrections
from tickscope.arena.driver import Decision
from tickscope.arena.evidence.models import Evidence
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.history import Branch, KeptReview
from tickscope.arena.host import CatchUpProgress
from tickscope.arena.moves import Controller, JointMove, Move
from tickscope.arena.variables.listing import Listing, Opened
from tickscope.engine import Action
from tickscope.engine.catalogue import GameEntry


@dataclass(frozen=True)
class AgentFailure:
    """Why a branch cannot go on from its last tick."""

    cause: Failure
    controller: Controller
    tick: int

    @property
    def failed_at(self) -> int:
        return self.tick if self.cause.replayed_tick is None else self.cause.replayed_tick


@dataclass(frozen=True)
class Detail:
    """What came of deciding again. Without evidence, `remark` says why there is none."""

    decision: Decision
    cursor: Cursor
    evidence: Evidence | None = None
    remark: str = ""
    is_outdated: bool = False  # The agent's code has changed since it made the decision.


@dataclass(frozen=True)
class PendingMove:
    """One seat's move for the tick after a branch's last, which waits for the other seat's."""

    after: list[JointMove]  # That last tick, if the branch has one.
    move: Move
    later: tuple[Action, ...] = ()  # What the user has forced for the ticks that follow.


Place = tuple[Decision | None, Moment | None]


@dataclass(eq=False)
class Browser:
    """One page's Variables panel, while it is open."""

    opened: Opened
    tell: Callable[[Variables], None]
    told: tuple[Place, Opened] | None = None  # What it was last told of.
    listings: dict[Place, Listing] = field(default_factory=dict)  # The latest, to compare with.


@dataclass
class Reviewing:
    """A review that has been asked for, and is not finished."""

    so_far: KeptReview
    place: int = 0  # In the server's queue, from 1. It is 0 once the review has its turn.
    has_turn: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class RunRuntime:
    entry: GameEntry | None = None  # Its game, if the library has it.
    differs_from_files: bool = False  # The game or the level was edited while the run lay stored.
    corrections: KeptCorrections = field(default_factory=KeptCorrections)  # Its owner's.
    is_guests: bool = False

    playing: bool = False
    hurries: bool = False
    target_tick: int | None = None  # A tick to get to as fast as possible.
    pressed: Action = Action.NIL  # By the person, since the last tick that was played in real time.
    is_cancelled: bool = False  # The user has cancelled whatever the cursor calls for.

    remarks: list[str] = field(default_factory=list)  # On its game's files.
    agent_remarks: list[str] = field(default_factory=list)  # On agents that are missing or changed.
    passing_remarks: list[str] = field(default_factory=list)  # They last until the next command.
    save_failure: str = ""  # Why its latest changes are in memory alone.
    over_quota: str = ""  # Why it may not grow.
    failures: dict[Branch, AgentFailure] = field(default_factory=dict)
    pending: dict[tuple[Branch, int], PendingMove] = field(default_factory=dict)  # And by seat.
    # Those whose game for two has just ended, and who have yet to be told how.
    untold: list[tuple[Branch, Controller]] = field(default_factory=list)
    detail: Detail | None = None
    whole: Detail | None = None  # The latest detail of a whole decision.
    asked_for_plans: set[Move] = field(default_factory=set)  # Each is made again only once.
    progress: CatchUpProgress | None = None
    browsers: set[Browser] = field(default_factory=set)
    reviewing: Reviewing | None = None

    wake: asyncio.Event = field(default_factory=asyncio.Event)
    listeners: set[Callable[[], None]] = field(default_factory=set)

    def whole_of(self, decision: Decision | None) -> Detail | None:
        return self.whole if self.whole and self.whole.decision is decision else None

    def detail_of(self, decision: Decision | None) -> Detail | None:
        is_its = self.detail is not None and self.detail.decision is decision
        return self.detail if is_its else self.whole_of(decision)

    def forget_looks(self) -> None:
        """After a change to the agent, or to how it is read."""
        self.detail = self.whole = None
        self.asked_for_plans.clear()
        for browser in self.browsers:
            browser.told, browser.listings = None, {}

    async def is_woken_within(self, seconds: float) -> bool:
        """Wait that long, or until a command comes."""
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wake.wait(), seconds)
        return self.wake.is_set()
