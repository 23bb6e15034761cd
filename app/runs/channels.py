"""Links for watching. Each names a channel: one tab of a browser, whichever run it shows."""

from collections.abc import Callable
from contextlib import suppress

from tickscope.app.storage.database import StorageError
from tickscope.app.storage.kept_runs import KeptRuns


class Channels:
    def __init__(self, kept: KeptRuns) -> None:
        self.listeners: set[Callable[[], None]] = set()
        self._kept = kept
        self._live: dict[str, str] = {}  # The runs' ids, for tabs that are connected.

    def run_on(self, channel: str) -> str | None:
        return self._live.get(channel) or self._kept.on_channel(channel)

    def show(self, channel: str, run_id: str) -> None:
        self._live[channel] = run_id
        with suppress(StorageError):  # The run's own save says so.
            self._kept.put_on_channel(channel, run_id)
        for listener in self.listeners:
            listener()

    def disconnect(self, channel: str) -> None:
        self._live.pop(channel, None)
