"""The parent's end of a worker: start it, ask it, and kill it when it hangs or eats memory."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import ClassVar

import psutil

from tickscope.agents import Agent, Limit
from tickscope.arena.failures import ArenaFailure, Failure, death_of_process
from tickscope.arena.file_uses import FileUse
from tickscope.arena.workers.guard import kill_with_descendants
from tickscope.arena.workers.jobs import (
    Decide,
    Describe,
    FindRescue,
    Inspect,
    Job,
    PlayGame,
    Ready,
    WhereAreYou,
    agent_file,
    ends_process,
)

_POLL_SECONDS = 0.05
_SECONDS_A_UNIT = {"ms": 2e-3, "calls": 4e-5, "iterations": 1e-3}  # Far more than any should take.
_IMPORT_PATIENCE = 3  # Times the usual: an agent's file may import something large.
_EXIT_SECONDS = 2
_MAX_PROCESSES = 4  # Two controllers side by side, a second opinion, and the built-in agents.

# Sets of strings iterate in the same order in every worker, so that runs repeat.
REPEATABLE_ENVIRONMENT = {"PYTHONHASHSEED": "0"}


@dataclass(frozen=True)
class WorkerLimits:
    patience: float = 10  # Seconds beyond what the budget explains.
    memory: int = 2 * 2**30  # Bytes.


class Worker:
    """Does jobs in processes that it starts when they are needed, and again after they have died.

    Built-in agents share one. A user's agent gets one for each of its games, or in the debugger for
    each controller, so that no module, variable or setting of a process is ever common to two.
    """

    file_listeners: ClassVar[list[Callable[[Path, FileUse], None]]] = []
    """They hear from every worker of each file that an agent uses, with the agent's own file."""

    def __init__(self, limits: WorkerLimits | None = None) -> None:
        self._limits = limits or WorkerLimits()
        self._processes: dict[Hashable, _Process] = {}  # The most recently used comes last.
        self._turn = threading.Lock()
        self._choosing = threading.Lock()  # So that stop() misses no process.
        self.stops = 0
        self.file_uses: list[FileUse] = []  # Those of the latest job's process.

    def ask(self, job: Job) -> object:
        """Wait for the answer, which is a Failure if the agent or the process failed."""
        with self._turn:
            with self._choosing:
                process = self._process_for(job)
            self.file_uses = process.file_uses
            seconds = self._seconds_for(job, is_new=not process.is_ready)
            process.send(job)
            journal = job.journal if isinstance(job, PlayGame) else None
            answer = self._await_answer(process, seconds, journal)
            if ends_process(job):
                process.await_exit()
            return answer

    def stop(self) -> None:
        """May be called from any thread. A question under way gets a Failure."""
        with self._choosing:
            self.stops += 1
            processes, self._processes = self._processes, {}
        for process in processes.values():
            process.kill()

    def _process_for(self, job: Job) -> "_Process":
        file = agent_file(job)
        controller = job.question.controller_id if isinstance(job, Decide | Inspect) else None
        key = (file, controller) if file else None
        process = self._processes.pop(key, None)
        if process and process.popen.poll() is not None:
            process.kill()
            process = None
        for oldest in list(self._processes)[: 1 - _MAX_PROCESSES]:
            self._processes.pop(oldest).kill()
        process = self._processes[key] = process or _Process(file)
        return process

    def _seconds_for(self, job: Job, *, is_new: bool) -> float:
        patience = self._limits.patience
        if isinstance(job, Describe | FindRescue):
            return patience * _IMPORT_PATIENCE + (60 if isinstance(job, FindRescue) else 0)
        if isinstance(job, PlayGame):  # For any one tick.
            budget, may_prepare = job.budget or Limit.parse(Agent.default_budget), True
        else:
            budget = job.question.budget
            # Any job may have to start with the preparation, but only a new worker usually does.
            may_prepare = is_new or job.question.preparing or isinstance(job, Inspect)
        largest = budget.for_preparation() if may_prepare else budget.for_first_move()
        return patience + max(budget.amount, largest.amount) * _SECONDS_A_UNIT[budget.unit]

    def _await_answer(self, process: "_Process", seconds: float, journal: Path | None) -> object:
        watch = _Watch(process.popen.pid, seconds, self._limits.memory)
        while True:
            with suppress(Empty):
                answer = process.answers.get(timeout=_POLL_SECONDS)
                return (
                    process.blamed(death_of_process(process.kill())) if answer is _DIED else answer
                )
            if journal:
                written = journal.stat().st_size  # Nothing, until the agent is imported.
                watch.note_progress(written, seconds if written else seconds * _IMPORT_PATIENCE)
            if complaint := watch.complaint():
                return process.blamed(
                    replace(process.last_words(), message=complaint, stopped=True)
                )


_DIED = object()


class _Process:
    def __init__(self, agent_file: Path | None) -> None:
        self._agent_file = agent_file
        self.is_ready = False
        self.file_uses: list[FileUse] = []
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "tickscope.arena.workers", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | REPEATABLE_ENVIRONMENT,
        )
        self.answers: SimpleQueue[object] = SimpleQueue()
        self._reader = threading.Thread(target=self._read_answers, daemon=True)
        self._reader.start()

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

    def blamed(self, failure: Failure) -> Failure:
        """As it is if an agent may have caused it, and otherwise as ours."""
        if self.is_ready:
            return failure
        message = f"A worker process could not start. {failure.message}"
        return ArenaFailure(message, exit_status=failure.exit_status)

    def await_exit(self) -> None:
        """Leave it a moment to close the agent's files."""
        self._reader.join(_EXIT_SECONDS)
        self.kill()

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
                self._take(pickle.load(self.popen.stdout))
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(1)  # For its own exit status.
        self.answers.put(_DIED)

    def _take(self, message: object) -> None:
        if isinstance(message, Ready):
            self.is_ready = True
        elif isinstance(message, FileUse) and self._agent_file:
            self.file_uses.append(message)
            for listener in Worker.file_listeners:
                listener(self._agent_file, message)
        else:
            self.answers.put(message)


class _Watch:
    """Time spent waiting for a core does not count, so that a busy machine does not look like a hang."""

    def __init__(self, pid: int, seconds: float, memory: int) -> None:
        self._pid = pid
        self._seconds = seconds
        self._memory = memory
        self._spent = 0.0
        self._last: tuple[float, float] | None = None  # Wall time and processor time.
        self._progress = 0

    def note_progress(self, progress: int, seconds: float) -> None:
        """The time allowed starts anew whenever this number changes."""
        self._seconds = seconds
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
