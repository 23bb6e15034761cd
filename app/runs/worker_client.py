"""Calling a run's worker from the event loop, and giving up on calls that are no longer wanted."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.arena.host import CatchUpProgress
from tickscope.arena.workers.worker import AbandonedError, Worker, WorkerLimits

_GRACE_SECONDS = 0.5  # An unwanted call that is this short is cheaper to finish than a new process.

Answer = TypeVar("Answer")


class WorkerClient:
    def __init__(self, run: Run, roster: Roster, limits: WorkerLimits) -> None:
        self._worker = Worker(limits, self._on_progress, roster.note_file_use)
        self._run = run
        self._thread = ThreadPoolExecutor(1)
        self._resets = 0

    async def call(
        self, method: Callable[[Worker], Answer], is_wanted: Callable[[], bool]
    ) -> Answer:
        """Raises AgentError if the agent fails, and AbandonedError if the answer is of no more use."""
        self._loop, resets = asyncio.get_running_loop(), self._resets
        pending = self._loop.run_in_executor(self._thread, method, self._worker)
        try:
            while not (await asyncio.wait([pending], timeout=_GRACE_SECONDS))[0]:
                if self._run.runtime.is_cancelled or not is_wanted() or resets != self._resets:
                    self.reset()
        finally:
            pending.cancel()  # It has no effect unless this task is being cancelled.
        if not isinstance(pending.exception(), AbandonedError):
            self._show_progress(None, self._resets)
        if resets != self._resets or not is_wanted():
            raise AbandonedError
        return pending.result()

    def reset(self) -> None:
        """End the worker's processes. The next call starts another, which loads the code afresh."""
        self._resets += 1
        self._worker.stop()

    def close(self) -> None:
        self._resets += 1
        self._worker.close()
        self._thread.shutdown(wait=False)

    def _on_progress(self, progress: CatchUpProgress) -> None:
        """Called in the worker's thread. After a command, something else may be more urgent."""
        self._loop.call_soon_threadsafe(self._show_progress, progress, self._resets)
        if self._run.runtime.wake.is_set():
            raise AbandonedError

    def _show_progress(self, progress: CatchUpProgress | None, resets: int) -> None:
        if resets == self._resets and progress != self._run.runtime.progress:
            self._run.runtime.progress = progress
            self._run.changed()
