"""A game whose loop runs here, while each player's agent is kept by a host of its own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from tickscope.arena.failures import AgentError, Failure
from tickscope.arena.file_uses import FileUse
from tickscope.arena.game_loop import Turn, play_turns
from tickscope.arena.host import AgentHost, GameEvent, GameRequest, renumber
from tickscope.arena.workers.worker import Worker
from tickscope.engine import State


class HostedSeat:
    """Asks a host for each turn, which it hands to the loop. `on_event` hears of all else."""

    def __init__(self, host: AgentHost, on_event: Callable[[GameEvent], None]) -> None:
        self.failure: Failure | None = None
        self._host = host
        self._on_event = on_event
        self._has_finished = False

    def begin(self, take_seat: Callable[[], list[GameEvent]]) -> None:
        """`take_seat` calls the host's method of that name."""
        self._ask(take_seat)

    def take_turn(self, state: State, *, preparing: bool) -> Turn | None:
        return self._ask(partial(self._host.take_turn, state, preparing=preparing))

    def finish(self, state: State) -> None:
        """The game is over, so a failure no longer counts."""
        if not (self.failure or self._has_finished):
            self._has_finished = True
            with suppress(AgentError):
                self._hear(self._host.finish_game(state))

    def leave(self, end: State) -> None:
        self.finish(end)  # One that is disqualified is measured too.
        with suppress(AgentError):
            self._hear(self._host.leave_seat())

    def _ask(self, call: Callable[[], list[GameEvent]]) -> Turn | None:
        if self.failure is None:
            try:
                return self._hear(call())
            except AgentError as error:
                self.failure = error.failure
        return None

    def _hear(self, events: list[GameEvent]) -> Turn | None:
        turn = None
        for event in events:
            renumber(event)
            if isinstance(event, Turn):
                turn = event
            else:
                self._on_event(event)
        return turn


@dataclass
class SeatReport:
    events: list[GameEvent] = field(default_factory=list)
    failure: Failure | None = None  # The seat has then forfeited.
    file_uses: list[FileUse] = field(default_factory=list)

    def note_file_use(self, _agent_file: object, use: FileUse) -> None:
        self.file_uses.append(use)


def play_match(requests: Sequence[GameRequest], workers: Sequence[Worker]) -> list[SeatReport]:
    """A request and a worker for each seat, in order. Raises ArenaError if the game itself fails."""
    reports = [SeatReport() for _ in requests]
    seats = [
        HostedSeat(worker, report.events.append)
        for worker, report in zip(workers, reports, strict=True)
    ]
    state = requests[0].start.first_state()
    try:
        for number, request in enumerate(requests):
            seated = replace(request, start=replace(request.start, seat=number))
            on_file_use = reports[number].note_file_use
            seats[number].begin(partial(workers[number].take_seat, seated, on_file_use))
        for number, turn in play_turns(seats, state):
            reports[number].events.append(turn)
    except BaseException:
        for worker in workers:
            worker.stop()
        raise
    for number, seat in enumerate(seats):
        seat.leave(state.for_seat(number))
        reports[number].failure = seat.failure
    return reports
