"""The messages between a `Worker` and its process, apart from the answers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

from tickscope.arena.host import AgentHost


@dataclass(frozen=True)
class Job:
    call: Callable[[AgentHost], object]
    agent_file: Path | None = None  # If it runs a user's agent.
    controller_id: int | None = None  # If it is about one decision, or one seat of a match.
    journal: Path | None = None  # If it is a whole game.
    working_folder: Path | None = None
    is_last: bool = False  # Of a seat's jobs.

    @property
    def process_key(self) -> Hashable:
        """Jobs with the same key are done in the same process."""
        return (self.agent_file, self.controller_id) if self.agent_file else None

    @property
    def ends_process(self) -> bool:
        """What a user's agent leaves in a process must reach no other game."""
        return self.agent_file is not None and (self.controller_id is None or self.is_last)


class Ready:
    """A process's first message. If it dies before that, no agent is to blame."""


class StackRequest:
    """Sent to a process that is about to be killed. It answers with a Failure that has its stack."""
