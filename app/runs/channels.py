"""Links for watching. Each names a channel: one tab of a browser, whichever run it shows."""

from collections.abc import Callable
from contextlib import suppress

from tickscope.app.protocol.lesson_place import LessonPlace
from tickscope.app.storage.database import StorageError
from tickscope.app.storage.kept_runs import KeptRuns

_PLACES_KEPT = 50  # Of tabs that have gone, and may be reloading.


class Channels:
    def __init__(self, kept: KeptRuns) -> None:
        self.listeners: set[Callable[[], None]] = set()
        # Where each tab has said that it is in a lesson. None if it has said that it is in none.
        self.places: dict[str, LessonPlace | None] = {}
        self._kept = kept
        self._live: dict[str, str] = {}  # The runs' ids, for tabs that are connected.

    def run_on(self, channel: str) -> str | None:
        return self._live.get(channel) or self._kept.on_channel(channel)

    def show(self, channel: str, run_id: str) -> None:
        self._live[channel] = run_id
        with suppress(StorageError):  # The run's own save says so.
            self._kept.put_on_channel(channel, run_id)
        self._notify()

    def teach(self, channel: str, place: LessonPlace | None) -> None:
        self.places.pop(channel, None)  # The latest comes last.
        self.places[channel] = place
        self._notify()

    def disconnect(self, channel: str) -> None:
        self._live.pop(channel, None)
        gone = [each for each in self.places if each not in self._live]
        for each in gone[:-_PLACES_KEPT]:
            del self.places[each]

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()
