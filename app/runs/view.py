"""Where in a run the user is, and what is shown beside it. It is saved, but changes no game."""

from dataclasses import dataclass, field, replace
from typing import Literal

from tickscope.arena.driver import serial_numbers
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.history import Branch
from tickscope.arena.moves import Controller, JointMove
from tickscope.arena.rescue import Rescue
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
        return cls.after(branch.moves[: controller.since], controller, len(branch.controllers))

    @classmethod
    def after(cls, moves: list[JointMove], controller: Controller, players: int) -> "Adviser":
        seated = [controller if seat == controller.seat else None for seat in range(players)]
        return cls(controller, Branch(moves, seated))

    def afresh(self, branch: Branch, tick: int, seat: int) -> "Adviser":
        """The same agent, with no memory."""
        number = next(serial_numbers)
        controller = replace(self.controller, since=tick, seat=seat, preparation=None, id=number)
        return self.joining(branch, controller)


@dataclass
class Inquiry:
    """A question about one tick, and what is known of its answer so far."""

    kind: Literal["luck", "rescue"]
    branch: Branch
    tick: int
    seat: int
    is_open: bool = True
    problem: str = ""
    chosen: list[Action | None] = field(default_factory=list)  # On each luck. None is giving up.
    rescue: Rescue | None = None


@dataclass
class RunView:
    cursor: Cursor = field(default_factory=Cursor)
    speed: float | None = NORMAL_SPEED
    stopped_by: str = ""
    rival: Branch | None = None
    adviser: Adviser | None = None
    inquiry: Inquiry | None = None
