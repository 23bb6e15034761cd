"""Asking a run's worker from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tickscope.app.runs.run import Run
from tickscope.arena.workers.jobs import CatchingUp, Job
from tickscope.arena.workers.worker import Worker, WorkerLimits

_GRACE_SECONDS = (
    0.5  # A job that is no longer wanted is cheaper to finish than a new worker, if short.
)


class WorkerClient:
    def __init__(self, run: Run, limits: WorkerLimits) -> None:
        self.worker = Worker(limits)
        self._run = run
        self._thread = ThreadPoolExecutor(1)
        self._resets = 0

    async def ask(self, job: Job, is_wanted: Callable[[], bool]) -> object | None:
        """The answer; or None if it is no longer wanted, or if the agent is still catching up."""
        run, resets = self._run, self._resets
        pending = asyncio.get_running_loop().run_in_executor(self._thread, self.worker.ask, job)
        while not (await asyncio.wait([pending], timeout=_GRACE_SECONDS))[0]:
            if run.runtime.held or not is_wanted() or resets != self._resets:
                self.reset()

        answer = pending.result()
        progress = answer if isinstance(answer, CatchingUp) else None
        if progress or run.runtime.progress:
            run.runtime.progress = progress
            run.changed()
        return answer if progress is None and resets == self._resets and is_wanted() else None

    def reset(self) -> None:
        """End the worker. The next question starts another, which loads the agents' code afresh."""
        self._resets += 1
        self.worker.stop()

    def close(self) -> None:
        self.reset()
        self._thread.submit(self.worker.stop)  # In case a question was just starting one.
        self._thread.shutdown(wait=False)
