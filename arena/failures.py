"""Saying what went wrong in an agent, in terms of its author's code."""

import errno
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tickscope import agents, arena, engine
from tickscope.arena.driver import NoActionError
from tickscope.engine import InputError

_MAX_TRACEBACK = 20_000  # Characters.
_WINDOWS_CRASHES = 0xC0000000  # The first of the exit statuses that Windows gives for them.
_DISK_IS_FULL = (errno.ENOSPC, errno.EDQUOT)
_AGENTS = Path(agents.__file__).parent
_STANDARD_LIBRARY = Path(traceback.__file__).parent
_MACHINERY = (Path(arena.__file__).parent, _AGENTS.with_name("app"), Path(engine.__file__).parent)


@dataclass(frozen=True)
class Failure:
    message: str
    traceback: str = ""
    output: str = ""  # What the agent printed before it.
    stopped: bool = False  # By us, for hanging or for its memory.
    exit_status: int | None = None  # If its process died.
    replayed_tick: int | None = None  # If it was making an earlier decision again.

    @property
    def account(self) -> str:
        """For the page."""
        if self.replayed_tick is None:
            return self.message
        return (
            f"{self.message.removesuffix('.')}. "
            f"That was at tick {self.replayed_tick}, which it was replaying to rebuild its memory."
        )

    @property
    def text(self) -> str:
        """For a terminal."""
        return self.traceback.rstrip() or self.message


@dataclass(frozen=True)
class ArenaFailure(Failure):
    """One that is not the agent's, and must not count against it."""


@dataclass(frozen=True)
class SourceChanged(Failure):
    """The agent is not the version that was asked for, so nothing was played."""


class ArenaError(InputError):
    """tickscope, the machine or the game has failed, and not the agent."""


class AgentError(RuntimeError):
    """An agent has failed in another process, or cannot be run."""

    def __init__(self, failure: Failure, original: BaseException | None = None) -> None:
        super().__init__(failure.text)
        self.failure = failure
        self.original = original  # What it raised, if that can exist in this process.


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, AgentError):
        return error.failure
    if isinstance(error, ArenaError):
        return ArenaFailure(str(error))
    if isinstance(error, OSError) and error.errno in _DISK_IS_FULL:
        return ArenaFailure(f"The agent could not write a file: {error.strerror}.")
    if isinstance(error, InputError | NoActionError):
        return Failure(str(error))
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack = users_frames(link.stack)
        link = link.__cause__ or link.__context__
    headline = f"{type(error).__name__}: {error}".strip().removesuffix(":")
    return Failure(headline[:500], "".join(report.format())[-_MAX_TRACEBACK:])


def death_of_process(status: int) -> Failure:
    how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    if status >= _WINDOWS_CRASHES:
        how = f"crashed with Windows' code 0x{status:X}"
    return Failure(f"The agent's process died: it {how}.", exit_status=status)


def users_frames(stack: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    """Those from the agent's first frame on, without ours. A built-in agent counts as the user's."""
    frames = list(stack)
    ours = [index for index, frame in enumerate(frames) if _is_in(frame, *_MACHINERY)]
    frames = [frame for frame in frames[min(ours, default=0) :] if not _is_in(frame, *_MACHINERY)]
    frames = [frame for frame in frames if not frame.filename.endswith(".pyx")]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    # Called by us, and not by the agent.
    if all(_is_in(frame, _STANDARD_LIBRARY) for frame in frames):
        frames = []
    own = [frame for frame in frames if not _is_in(frame, _AGENTS)]
    return traceback.StackSummary.from_list(own or frames)


def _is_in(frame: traceback.FrameSummary, *folders: Path) -> bool:
    return any(Path(frame.filename).is_relative_to(folder) for folder in folders)
