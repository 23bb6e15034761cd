"""What a worker can be asked. Each job is complete in itself, so that any new worker can do it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tickscope.agents import Limit
from tickscope.agents.budget import Counts
from tickscope.agents.parameters import Value
from tickscope.arena.driver import Decision
from tickscope.arena.evidence.summary import FULL, Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.history import Branch, Controller
from tickscope.arena.lateness import LatenessRules
from tickscope.arena.recording import Recording
from tickscope.arena.specs import AgentSpec
from tickscope.engine import Action, Source


@dataclass(frozen=True)
class Position:
    rules: Source
    level: Source
    seed: int
    actions: bytes

    @classmethod
    def of(cls, recording: Recording, branch: Branch, tick: int) -> "Position":
        actions = bytes(move.action for move in branch.moves[:tick])
        return cls(recording.game.source, recording.level, recording.seed, actions)


class Past(NamedTuple):
    """A decision that the agent has behind it."""

    id: int
    tick: int
    counts: Counts


@dataclass(frozen=True)
class Question:
    """Which agent is to decide where, and what it has been through."""

    position: Position
    controller_id: int
    spec: AgentSpec
    parameters: dict[str, Value]
    budget: Limit
    history: list[Past]  # Its preparation comes first. Empty if that is the question.

    @classmethod
    def of(
        cls,
        recording: Recording,
        branch: Branch,
        tick: int,
        controller: Controller,
        spec: AgentSpec,
        *,
        preparing: bool,
    ) -> "Question":
        history = []
        if not preparing:
            assert controller.preparation is not None
            history.append(
                Past(controller.preparation.id, controller.since, controller.preparation.counts)
            )
            for earlier, move in enumerate(
                branch.moves[controller.since : tick], start=controller.since
            ):
                if move.decision:
                    # Edited code gets its own budget, unless a clock would make that unrepeatable.
                    is_binding = move.controller is controller or controller.budget.unit == "ms"
                    counts = move.decision.counts if is_binding else ()
                    history.append(Past(move.decision.id, earlier, counts))
        position = Position.of(recording, branch, tick)
        return cls(
            position, controller.id, spec, dict(controller.parameters), controller.budget, history
        )

    @property
    def preparing(self) -> bool:
        return not self.history


@dataclass(frozen=True)
class Decide:
    """Make a new decision. Answered with the Decision, whose id is `decision_id`."""

    question: Question
    decision_id: int
    luck: int = 0  # Other than 0: only ask what it would play with other random numbers.


@dataclass(frozen=True)
class Inspect:
    """Make a recorded decision again, and show all of it or one moment. Answered with an Inspection."""

    question: Question
    recorded: Decision
    moment: Moment | None = None
    focus: Sequence[Action] = ()
    depth: Depth = FULL


@dataclass(frozen=True)
class Describe:
    """Answered with the AgentInfo of each agent in the spec's file."""

    spec: AgentSpec


@dataclass(frozen=True)
class FindRescue:
    """Answered with a Rescue. The position is the end of a lost game."""

    position: Position


@dataclass(frozen=True)
class PlayGame:
    """Play from a game's start to its end, noting each turn in a journal. Answered with GameOver."""

    position: Position
    spec: AgentSpec
    budget: Limit | None  # None for the agent's own.
    rules: LatenessRules
    journal: Path
    explain: bool = False
    source_hash: str | None = None  # If the agent must be this version.
    working_folder: Path | None = None


Job = Decide | Inspect | Describe | FindRescue | PlayGame


def agent_file(job: Job) -> Path | None:
    """The file of the user's agent that a job runs, if any."""
    if isinstance(job, FindRescue):
        return None
    return job.spec.file if isinstance(job, Describe | PlayGame) else job.question.spec.file


def ends_process(job: Job) -> bool:
    """What a user's agent leaves in a process must reach no other game."""
    return isinstance(job, Describe | PlayGame) and agent_file(job) is not None


@dataclass(frozen=True)
class Ready:
    """A worker's first message. If it dies before that, no agent is to blame."""


@dataclass(frozen=True)
class Inspection:
    evidence: bytes
    repeated: bool  # Whether the agent decided as recorded. A moment cannot tell, and says True.
    decision: Decision | None = None  # As made again, if it was made whole.


@dataclass(frozen=True)
class CatchingUp:
    """The answer while the agent is still being taken through its history. Ask again to go on."""

    done: int
    total: int


@dataclass(frozen=True)
class WhereAreYou:
    """Sent to a worker that is about to be killed. Answered with a Failure that has its stack."""
