"""What has been done in a run. All of it is saved."""

import secrets
from dataclasses import dataclass, field

from tickscope.app.protocol.commands import Breakpoint
from tickscope.arena.driver import Decision
from tickscope.arena.history import Branch
from tickscope.arena.moves import Controller, JointMove
from tickscope.arena.recording import Recording


def new_run_id() -> str:
    """Whoever has it may copy the run, unless that is private."""
    return secrets.token_urlsafe(12)


@dataclass(frozen=True)
class BreakHit:
    """A tick at which a breakpoint stopped the run."""

    tick: int
    arrived_by: JointMove
    reason: str

    def is_on(self, branch: Branch) -> bool:
        return self.tick <= len(branch.moves) and branch.moves[self.tick - 1] is self.arrived_by


@dataclass(frozen=True)
class Superseded:
    """What an agent had decided before its file was edited."""

    tick: int
    decision: Decision


@dataclass
class RunDocument:
    recording: Recording
    game_id: str | None = None  # If its game came from the library.
    level_number: int | None = None
    remarks: list[str] = field(default_factory=list)  # On the file or the row that it came from.
    id: str = field(default_factory=new_run_id)
    breaks: list[Breakpoint] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)  # The names of variables that are charted.
    break_hits: dict[JointMove, BreakHit] = field(default_factory=dict)  # By `arrived_by`.
    superseded: dict[Controller, Superseded] = field(default_factory=dict)  # By the new version.
    is_private: bool = False  # It came from a marking, so no guest may watch, copy or download it.

    @property
    def has_users_work(self) -> bool:
        """Whether it holds a branch, a note, a swap or a forced move, which no set-up would repeat."""
        recording = self.recording
        if len(recording.branches) > 1 or recording.bookmarks:
            return True
        return not recording.branch.is_one_agents_play
