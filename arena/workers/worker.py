"""The parent's end of a worker: start it, ask it, and kill it when it hangs or eats memory."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from tickscope.arena.failures import Failure
from tickscope.arena.workers.guard import kill_with_descendants
from tickscope.arena.workers.jobs import Decide, FindRescue, Inspect, Job, PlayGame, WhereAreYou

_POLL_SECONDS = 0.05
_SECONDS_A_UNIT = {"ms": 2e-3, "calls": 4e-5, "iterations": 1e-3}  # Far more than any should take.
_IMPORT_PATIENCE = 3  # Times the usual: an agent's file may import something large.

# Sets of strings iterate in the same order in every worker, so that runs repeat.
REPEATABLE_ENVIRONMENT = {"PYTHONHASHSEED": "0"}


@dataclass(frozen=True)
class WorkerLimits:
    patience: float = 10  # Seconds beyond what the budget explains.
    memory: int = 2 * 2**30  # Bytes.


class Worker:
    """A process that is started when first asked, and again after it has been stopped or has died."""

    def __init__(self, limits: WorkerLimits | None = None) -> None:
        self._limits = limits or WorkerLimits()
        self._process: _Process | None = None
        self._turn = threading.Lock()

    @property
    def pid(self) -> int | None:
        return self._process.popen.pid if self._process else None

    def ask(self, job: Job) -> object:
        """Wait for the answer, which is a Failure if the agent or the process failed."""
        with self._turn:
            process = self._process
            is_new = process is None or process.popen.poll() is not None
            if process is None or is_new:
                self.stop()
                process = self._process = _Process()
            process.send(job)
            seconds = self._seconds_for(job, is_new=is_new)
            journal = job.journal if isinstance(job, PlayGame) else None
            return self._await_answer(process, seconds, journal)

    def stop(self) -> None:
        """May be called from any thread. A question under way gets a Failure."""
        process, self._process = self._process, None
        if process:
            process.kill()

    def _seconds_for(self, job: Job, *, is_new: bool) -> float:
        patience = self._limits.patience
        if isinstance(job, PlayGame):  # For any one tick.
            return patience + job.budget.for_preparation().amount * _SECONDS_A_UNIT[job.budget.unit]
        if not isinstance(job, Decide | Inspect):
            return patience * _IMPORT_PATIENCE + (60 if isinstance(job, FindRescue) else 0)
        budget = job.question.budget
        # Any job may have to start with the preparation, but only a new worker usually does.
        limit = (
            budget.for_preparation()
            if is_new or job.question.preparing or isinstance(job, Inspect)
            else budget
        )
        return patience + limit.amount * _SECONDS_A_UNIT[limit.unit]

    def _await_answer(self, process: "_Process", seconds: float, journal: Path | None) -> object:
        watch = _Watch(process.popen.pid, seconds, self._limits.memory)
        while True:
            with suppress(Empty):
                answer = process.answers.get(timeout=_POLL_SECONDS)
                return _death(process.kill()) if answer is _DIED else answer
            if journal:
                watch.note_progress(journal.stat().st_size)
            if complaint := watch.complaint():
                return replace(process.last_words(), message=complaint, stopped=True)


_DIED = object()


class _Process:
    def __init__(self) -> None:
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "tickscope.arena.workers", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | REPEATABLE_ENVIRONMENT,
        )
        self.answers: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._read_answers, daemon=True).start()

    def send(self, message: object) -> None:
        assert self.popen.stdin is not None
        with suppress(OSError, ValueError):  # If it has died, the reader says so.
            self.popen.stdin.write(pickle.dumps(message))
            self.popen.stdin.flush()

    def last_words(self) -> Failure:
        """Ask where the agent is, and then kill it."""
        self.send(WhereAreYou())
        try:
            answer = self.answers.get(timeout=0.3)
        except Empty:
            answer = None
        self.kill()
        return answer if isinstance(answer, Failure) else Failure("")

    def kill(self) -> int:
        """End it with any processes that the agent has started, and return its exit status."""
        if self.popen.poll() is None:  # Otherwise its guard does this.
            kill_with_descendants(self.popen.pid)
        self.popen.kill()
        assert self.popen.stdin is not None
        with suppress(OSError):
            self.popen.stdin.close()
        return self.popen.wait()

    def _read_answers(self) -> None:
        assert self.popen.stdout is not None
        with self.popen.stdout, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.answers.put(pickle.load(self.popen.stdout))
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(1)  # For its own exit status.
        self.answers.put(_DIED)


class _Watch:
    """Time spent waiting for a core does not count, so that a busy machine does not look like a hang."""

    def __init__(self, pid: int, seconds: float, memory: int) -> None:
        self._pid = pid
        self._seconds = seconds
        self._memory = memory
        self._spent = 0.0
        self._last: tuple[float, float] | None = None  # Wall time and processor time.
        self._progress = 0

    def note_progress(self, progress: int) -> None:
        """The time allowed starts anew whenever this number changes."""
        if progress != self._progress:
            self._progress, self._spent = progress, 0.0

    def complaint(self) -> str | None:
        try:
            process = psutil.Process(self._pid)
            memory, times = process.memory_info().rss, process.cpu_times()
            is_sleeping = process.status() != psutil.STATUS_RUNNING
        except psutil.Error:
            return None
        now = (time.monotonic(), times.user + times.system)
        if self._last:
            wall, processor = now[0] - self._last[0], now[1] - self._last[1]
            wall = min(wall, 1)  # A longer gap means that we were suspended, as by Ctrl-Z.
            self._spent += wall if is_sleeping or sys.platform != "linux" else min(wall, processor)
        self._last = now
        if memory > self._memory:
            limit = f"the limit of {self._memory // 2**20:,} MB of memory"
            return f"The agent took more than {limit}, and was stopped."
        if self._spent > self._seconds:
            delay = f"did not answer within {self._seconds:.0f} s"
            return f"The agent {delay}, and was stopped. Is it in an endless loop?"
        return None


def _death(status: int) -> Failure:
    how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    return Failure(f"The agent's process died: it {how}.", exit_status=status)
