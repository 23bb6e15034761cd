"""Where in a run the user is, and what is shown beside it. It is saved, but changes no game."""

from dataclasses import dataclass, field

from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.history import Branch, Controller
from tickscope.engine import Action

NORMAL_SPEED = 5.0  # Ticks a second.


@dataclass(frozen=True)
class Cursor:
    tick: int = 0  # Beside a longer rival, this may lie past the branch's end.
    preparing: bool = False  # On the preparation of the controller who joins at this tick.
    moment: Moment | None = None
    focus: tuple[Action, ...] = ()


@dataclass
class Adviser:
    """A second agent. It follows the run as if its own choices were all overruled."""

    controller: Controller
    shadow: Branch
    failure: Failure | None = None

    @classmethod
    def joining(cls, branch: Branch, controller: Controller) -> "Adviser":
        return cls(controller, Branch(branch.moves[: controller.since], controller))


@dataclass
class Inquiry:
    """A question about one tick, and what is known of its answer so far."""

    kind: str
    branch: Branch
    tick: int
    findings: Json = field(default_factory=dict)
    is_open: bool = True


@dataclass
class RunView:
    cursor: Cursor = field(default_factory=Cursor)
    speed: float | None = NORMAL_SPEED
    stopped_by: str = ""
    rival: Branch | None = None
    adviser: Adviser | None = None
    inquiry: Inquiry | None = None
