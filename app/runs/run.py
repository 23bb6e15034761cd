"""A run in the debugger: its recording, and where in it the user is and wants to go."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tickscope.app.messages import Condition
from tickscope.arena.driver import Decision
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.recording import Branch, Move, Player, Recording
from tickscope.arena.workers.jobs import CatchingUp
from tickscope.engine import Action, State
from tickscope.engine.catalogue import Entry

NORMAL_SPEED = 5.0  # Ticks a second.


@dataclass(frozen=True)
class Cursor:
    tick: int = 0  # Beside a longer rival, this may lie past the branch's end.
    preparing: bool = False  # On the preparation of the player who joins at this tick.
    moment: Moment | None = None
    focus: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Trouble:
    """Why a branch cannot go on from its last tick."""

    failure: Failure
    player: Player | None
    tick: int


@dataclass(frozen=True)
class Detail:
    """What came of deciding again. Without evidence, `remark` says why there is none."""

    decision: Decision
    cursor: Cursor
    evidence: bytes = b""
    remark: str = ""
    is_outdated: bool = False  # The agent's code has changed since it made the decision.


@dataclass(frozen=True)
class Superseded:
    """What an agent had decided before its file was edited."""

    tick: int
    decision: Decision
    preparation: Decision | None


@dataclass
class Adviser:
    """A second agent. It follows the run as if its own choices were all overruled."""

    player: Player
    shadow: Branch
    failure: Failure | None = None


@dataclass
class Inquiry:
    """A question about one tick, and what is known of its answer so far."""

    kind: str
    branch: Branch
    tick: int
    findings: Json = field(default_factory=dict)
    is_open: bool = True


@dataclass(eq=False)
class Run:
    recording: Recording
    entry: Entry | None = None  # Its game in the library, if it is from there.
    level_number: int | None = None
    remarks: list[str] = field(default_factory=list)
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))  # Whoever has it may watch.
    key: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # Whoever has it may steer.

    cursor: Cursor = field(default_factory=Cursor)
    playing: bool = False
    hurries: bool = False
    speed: float | None = NORMAL_SPEED
    goal: int | None = None  # A tick to get to as fast as possible.
    held: bool = False  # The user has cancelled whatever the cursor calls for.
    breaks: list[Condition] = field(default_factory=list)
    stopped_by: str = ""

    rival: Branch | None = None
    adviser: Adviser | None = None
    inquiry: Inquiry | None = None
    troubles: dict[Branch, Trouble] = field(default_factory=dict)
    break_marks: dict[Move, str] = field(default_factory=dict)  # By the move that led to the break.
    superseded: dict[Player, Superseded] = field(
        default_factory=dict
    )  # By the version that took over.
    detail: Detail | None = None
    whole: Detail | None = None  # The latest detail of a whole decision.
    progress: CatchingUp | None = None

    wake: asyncio.Event = field(default_factory=asyncio.Event)
    channel: str = ""  # What a link for watching names. A page's next run takes it over.
    listeners: set[Callable[[], None]] = field(default_factory=set)

    @property
    def branch(self) -> Branch:
        return self.recording.branch

    @property
    def tick(self) -> int:
        return min(self.cursor.tick, len(self.branch.moves))

    @property
    def state(self) -> State:
        return self.recording.state_at(self.tick)

    @property
    def move(self) -> Move | None:
        return self.branch.moves[self.tick] if self.tick < len(self.branch.moves) else None

    @property
    def player(self) -> Player | None:
        return self.branch.player_at(self.tick)

    @property
    def decision(self) -> Decision | None:
        """The one in view."""
        if self.cursor.preparing and self.player:
            return self.player.preparation
        return self.move.decision if self.move else None

    @property
    def branches_in_view(self) -> list[Branch]:
        return [self.branch, self.rival] if self.rival else [self.branch]

    @property
    def is_moving(self) -> bool:
        return self.playing or self.goal is not None

    def trouble_on(self, branch: Branch) -> Trouble | None:
        trouble = self.troubles.get(branch)
        is_current = (
            trouble and trouble.player is branch.player and trouble.tick == len(branch.moves)
        )
        return trouble if is_current else None

    def awaits_decision(self, branch: Branch, tick: int) -> bool:
        """Whether a branch has yet to decide at `tick`, and can."""
        if tick < len(branch.moves) or branch.player is None or self.trouble_on(branch):
            return False
        return not self.recording.has_ended(branch)

    def advice_at(self, tick: int) -> Decision | None:
        adviser = self.adviser
        if adviser is None or not adviser.player.since <= tick < len(adviser.shadow.moves):
            return None
        pairs = zip(adviser.shadow.moves[:tick], self.branch.moves, strict=False)
        is_same_game = all(theirs.action is ours.action for theirs, ours in pairs)
        return adviser.shadow.moves[tick].decision if is_same_game else None

    def go_to(self, tick: int, *, preparing: bool = False) -> None:
        self.cursor = Cursor(tick, preparing)
        self.held = False
        self.stopped_by = ""

    def switch_to(self, branch: Branch) -> None:
        if branch is self.rival:
            self.rival = self.branch
        self.recording.branch = branch

    def stop(self) -> None:
        self.playing = False
        self.goal = None

    async def is_woken_within(self, seconds: float) -> bool:
        """Wait that long, or until a command comes."""
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wake.wait(), seconds)
        return self.wake.is_set()

    def changed(self) -> None:
        for listener in self.listeners:
            listener()
