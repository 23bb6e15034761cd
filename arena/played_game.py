"""The recording of a game that agents have played, with what only its referee knows."""

from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

from tickscope.arena.evidence.plain import encodable
from tickscope.arena.failures import Failure
from tickscope.arena.game_loop import Turn
from tickscope.arena.history import Bookmark
from tickscope.arena.host import GameEvent
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.moves import Controller, Forfeit, ForfeitKind, JointMove, Move
from tickscope.arena.recording import Recording
from tickscope.arena.workers.instance_host import InstanceCopy
from tickscope.engine import State


@dataclass
class Conduct:
    """Of one seat's agent."""

    late: int = 0  # Moves, counting the one that disqualified.
    disqualification: str = ""  # The reason.
    failure: Failure | None = None  # If it has forfeited by crashing or hanging.
    measures: Measures | None = None  # If they were asked for.
    waiting: deque[Move] = field(default_factory=deque, repr=False)  # For the other seat's moves.

    @property
    def has_forfeited(self) -> bool:
        return bool(self.disqualification or self.failure)


class PlayedGame(Recording):
    """A forfeit may have ended it. `late`, `disqualification` and `measures` are the current seat's."""

    def __getstate__(self) -> dict[str, object]:
        """Without the copies of the agents, which are of use only in this process."""
        return super().__getstate__() | {"instances": {}}

    @cached_property
    def instances(self) -> dict[int, InstanceCopy]:
        """By seat, the agents that were given as objects or classes."""
        return {}

    @cached_property
    def conduct(self) -> list[Conduct]:
        """By seat."""
        return [Conduct() for _ in self.seats]

    @property
    def late(self) -> int:
        return self.conduct[self.seat].late

    @property
    def disqualification(self) -> str:
        return self.conduct[self.seat].disqualification

    @property
    def measures(self) -> Measures | None:
        return self.conduct[self.seat].measures

    def last_state(self) -> State:
        state = super().last_state()
        if forfeiting := [seat for seat in self.seats if self.conduct[seat].has_forfeited]:
            state.forfeit(forfeiting)
        return state

    def add(self, event: GameEvent, seat: int = 0) -> None:
        """Each seat's events come in their order. One seat's may all come before the other's."""
        if isinstance(event, Controller):
            self.branch.controllers[seat] = event
        elif isinstance(event, Measures):
            self.conduct[seat].measures = event
        elif isinstance(event, Turn):
            self._add_turn(event, seat)

    def add_failure(self, failure: Failure, seat: int) -> None:
        """After all the turns."""
        self.conduct[seat].failure = failure
        self.note_loss("hung" if failure.stopped else "crashed", failure.message, seat)

    def _add_turn(self, turn: Turn, seat: int) -> None:
        controller, conduct = self.branch.controllers[seat], self.conduct[seat]
        assert controller is not None
        conduct.late += turn.verdict.late
        if turn.decision.action is None:
            controller.preparation = turn.decision
        if move := turn.move(controller):
            conduct.waiting.append(move)
        if all(each.waiting for each in self.conduct):
            self.branch.moves.append(JointMove(*(each.waiting.popleft() for each in self.conduct)))
        if reason := turn.verdict.disqualification:
            conduct.disqualification = reason
            self.note_loss("disqualified", reason, seat)

    def note_loss(self, kind: ForfeitKind, reason: str, seat: int = 0) -> None:
        """A forfeit, with a bookmark, which stays if the game is played on."""
        whose = f" for player {seat}" if self.game.players > 1 else ""
        forfeit = self.note_forfeit(kind, reason, seat)
        note = f"Counted as a loss{whose} ({kind}). {forfeit.reason}"
        self.bookmarks.append(Bookmark(self.branch, forfeit.tick, note))

    def note_forfeit(self, kind: ForfeitKind, reason: str, seat: int = 0) -> Forfeit:
        controller = self.branch.controllers[seat]
        assert controller is not None
        tick = self.ticks + len(self.conduct[seat].waiting)
        self.branch.forfeits.append(Forfeit(controller, tick, kind, encodable(reason)))
        return self.branch.forfeits[-1]
