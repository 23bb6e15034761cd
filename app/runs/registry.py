"""All the server's runs. One that no page shows gives up its worker soon, and its history much later."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from tickscope.app.roster import Roster
from tickscope.app.runs.conductor import Conductor
from tickscope.app.runs.line import Line
from tickscope.app.runs.reloading import take_up_edits
from tickscope.app.runs.run import Run
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError


@dataclass(frozen=True)
class RunLimits:
    active: int = 40  # Runs that a page is steering, each with a worker.
    resting: int = 60  # Runs that are kept in case their page comes back.
    worker_seconds: float = 10  # How long a reload may take without costing the worker.
    history_seconds: float = 12 * 3600
    worker: WorkerLimits = field(default_factory=WorkerLimits)


@dataclass
class _Place:
    run: Run
    owners: int = 0
    taken_at: float = 0
    left_at: float = field(default_factory=monotonic)
    line: Line | None = None
    conducting: asyncio.Task[None] | None = None

    def rest(self) -> None:
        if self.line and self.conducting:
            self.conducting.cancel()
            self.line.close()
        self.line = self.conducting = None
        self.run.detail = self.run.whole = self.run.progress = None

    @property
    def worth(self) -> tuple[bool, float]:
        """A run that its address alone would bring back is the first to go."""
        recording = self.run.recording
        is_unique = (
            len(recording.branches) > 1 or bool(recording.bookmarks) or len(recording.players) > 1
        )
        return is_unique or any(move.forced for move in recording.branch.moves), self.left_at


class Registry:
    def __init__(self, limits: RunLimits | None = None) -> None:
        self.limits = limits or RunLimits()
        self._places: dict[str, _Place] = {}

    @property
    def runs(self) -> list[Run]:
        return [place.run for place in self._places.values()]

    def find(self, run_id: str) -> Run | None:
        return self._places[run_id].run if run_id in self._places else None

    def on_channel(self, channel: str) -> Run | None:
        """The run that the channel's page has steered last."""
        places = [place for place in self._places.values() if place.run.channel == channel]
        return max(places, key=lambda place: place.taken_at).run if places else None

    def add(self, run: Run) -> None:
        run.channel = run.id
        self._forget(lambda place: False, room=1)
        self._places[run.id] = _Place(run)

    def check_room(self, leaving: Run | None = None) -> None:
        """Raise if one more run would be too many, once a page has left the one that it steers."""
        active = sum(place.owners > (place.run is leaving) for place in self._places.values())
        if active >= self.limits.active:
            raise InputError(
                f"The server is full: it runs at most {self.limits.active} games at once. "
                "Try again when someone has closed theirs."
            )

    def take(self, run: Run, roster: Roster) -> None:
        """A page begins to steer a run."""
        place = self._places[run.id]
        place.owners += 1
        place.taken_at = monotonic()
        if place.line is None:
            self._free_a_worker()
            place.line = Line(run, self.limits.worker)
            place.conducting = asyncio.create_task(Conductor(run, roster, place.line).conduct())

    def release(self, run: Run, *, for_good: bool) -> None:
        place = self._places[run.id]
        place.owners -= 1
        if not place.owners:
            place.left_at = monotonic()
            run.stop()
            run.changed()
            if for_good:
                place.rest()

    def reload(self, roster: Roster, edited: set[str]) -> None:
        for place in self._places.values():
            run = place.run
            players = [*run.recording.players, *([run.adviser.player] if run.adviser else [])]
            if place.line and any(player.agent in edited for player in players):
                place.line.reset()
                try:
                    take_up_edits(run, roster, edited)
                except InputError as error:
                    run.remarks.append(str(error))
            elif place.line and edited:
                place.line.reset()  # It may have loaded the old code for an agent that has since left.
            run.wake.set()
            run.changed()

    async def tidy(self) -> None:
        try:
            while True:
                await asyncio.sleep(min(1, self.limits.worker_seconds))
                now = monotonic()
                for place in self._unowned():
                    if place.line and now - place.left_at > self.limits.worker_seconds:
                        place.rest()
                self._forget(
                    lambda place: monotonic() - place.left_at > self.limits.history_seconds
                )
        finally:
            for place in self._places.values():
                place.rest()

    def _unowned(self) -> list[_Place]:
        return [place for place in self._places.values() if not place.owners]

    def _free_a_worker(self) -> None:
        idle = [place for place in self._unowned() if place.line]
        if (
            idle
            and sum(place.line is not None for place in self._places.values()) >= self.limits.active
        ):
            min(idle, key=lambda place: place.left_at).rest()

    def _forget(self, is_stale: Callable[[_Place], bool], room: int = 0) -> None:
        unseen = [place for place in self._unowned() if not place.run.listeners]
        surplus = len(unseen) + room - self.limits.resting
        if surplus > 0:
            unseen.sort(key=lambda place: place.worth)
        for rank, place in enumerate(unseen):
            if rank < surplus or is_stale(place):
                place.rest()
                del self._places[place.run.id]
