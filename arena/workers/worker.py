"""An agent host that keeps agents in other processes, and kills any that hangs or eats memory."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from operator import methodcaller
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import cast

import psutil

from tickscope.agents import Agent, Limit
from tickscope.arena import host
from tickscope.arena.driver import Decision, serial_numbers
from tickscope.arena.evidence.inspection import Inspection
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import AgentError, ArenaFailure, Failure, death_of_process
from tickscope.arena.file_uses import FileUse
from tickscope.arena.rescue import Rescue
from tickscope.arena.review.examination import Examination
from tickscope.arena.review.judging.awareness import Foresight
from tickscope.arena.review.judging.judgement import Judgement
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.variables.listing import Listing, Opened
from tickscope.arena.workers.guard import kill_with_descendants
from tickscope.arena.workers.interpreter import start_python
from tickscope.arena.workers.jobs import Job, Ready, StackRequest
from tickscope.arena.workers.journal import append_to_journal, new_journal
from tickscope.engine import Action, State

_POLL_SECONDS = 0.05
_SECONDS_A_UNIT = {"ms": 2e-3, "calls": 4e-5, "iterations": 1e-3}  # Far more than any should take.
_JAVA_SLOWNESS = 15  # Under those that count work: a strong agent may think long about each call.
_IMPORT_PATIENCE = 3  # Times the usual: an agent's file may import something large.
_SEARCH_SECONDS = 60
_EXIT_SECONDS = 2
_MAX_PROCESSES = 6  # Two seats on two boards, a second opinion, and the built-in agents.

FileListener = Callable[[Path, FileUse], None]
"""Hears, in another thread, of each file that a user's agent uses, with the agent's own file."""


@dataclass(frozen=True)
class WorkerLimits:
    patience: float = 10  # Seconds beyond what the budget explains.
    memory: int = 2 * 2**30  # Bytes.


@dataclass(frozen=True)
class _Seated:
    """The agent that a worker keeps between the turns of a match."""

    job: Job  # The one that loaded it.
    process: "_Process"
    seconds: float  # For any one turn.


class AbandonedError(Exception):
    """A call was given up before it had its answer."""


class Worker(host.AgentHost):
    """Passes one call at a time to a host in another process, which it starts whenever there is none.

    Built-in agents share a process. A user's agent gets one for each of its games, or in the debugger
    for each controller, so that no module, variable or setting is ever common to two.
    """

    def __init__(
        self,
        limits: WorkerLimits | None = None,
        on_progress: host.ProgressListener = lambda progress: None,
        on_file_use: FileListener = lambda agent_file, use: None,
    ) -> None:
        self._limits = limits or WorkerLimits()
        self._on_progress = on_progress
        self._on_file_use = on_file_use
        self._processes: dict[Hashable, _Process] = {}  # The most recently used comes last.
        self._choosing = threading.Lock()  # So that stop() misses no process.
        self._is_closed = False
        self._seated: _Seated | None = None

    def load(self, spec: AgentSpec) -> list[AgentInfo]:
        job = Job(methodcaller("load", spec), spec.file)
        return cast(list[AgentInfo], self._call(job, self._limits.patience * _IMPORT_PATIENCE))

    def decide(self, request: host.DecisionRequest, luck: int = 0) -> Decision:
        job = Job(methodcaller("decide", request, luck), request.spec.file, request.controller_id)
        # Any call may have to start with the preparation, but only a new process usually does.
        process = self._processes.get(job.process_key)
        may_prepare = request.preparing or process is None or process.popen.poll() is not None
        return cast(
            Decision, self._call(job, self._seconds_for(request.spec, request.budget, may_prepare))
        )

    def tell_result(self, request: host.DecisionRequest) -> str:
        return cast(str, self._decide_again("tell_result", request))

    def inspect(
        self, request: host.DecisionRequest, recorded: Decision, depth: Depth, moment: Moment | None
    ) -> Inspection:
        return cast(Inspection, self._decide_again("inspect", request, recorded, depth, moment))

    def list_variables(
        self,
        request: host.DecisionRequest,
        recorded: Decision,
        moment: Moment | None,
        opened: Opened,
    ) -> Listing | None:
        answer = self._decide_again("list_variables", request, recorded, moment, opened)
        return cast(Listing | None, answer)

    def measure(self, request: host.DecisionRequest, recorded: Decision) -> Decision | None:
        return cast(Decision | None, self._decide_again("measure", request, recorded))

    def examine(self, request: host.DecisionRequest, recorded: Decision) -> Examination:
        return cast(Examination, self._decide_again("examine", request, recorded))

    def foresight(
        self, request: host.DecisionRequest, recorded: Decision, within: int | None
    ) -> dict[Action, Foresight] | None:
        answer = self._decide_again("foresight", request, recorded, within)
        return cast(dict[Action, Foresight] | None, answer)

    def judge(self, game: host.GameSoFar, work: float) -> Judgement:
        return cast(Judgement, self._search("judge", game, work))

    def play(
        self,
        request: host.GameRequest,
        on_event: Callable[[host.GameEvent], None],
        on_file_use: FileListener | None = None,
    ) -> None:
        """`on_file_use` hears of this game's files, in place of the worker's own listener."""
        seconds = self._seconds_a_turn(request)
        with new_journal(on_event) as journal:
            call = methodcaller("play", request, partial(append_to_journal, journal))
            job = Job(call, request.spec.file, None, journal, request.working_folder)
            self._call(job, seconds, on_file_use)

    def take_seat(
        self, request: host.GameRequest, on_file_use: FileListener | None = None
    ) -> list[host.GameEvent]:
        """`on_file_use` is as for `play`."""
        seconds = self._seconds_a_turn(request)
        call, number = methodcaller("take_seat", request), next(serial_numbers)
        job = Job(call, request.spec.file, number, working_folder=request.working_folder)
        with self._choosing:
            process = self._process_for(job, on_file_use or self._on_file_use)
        self._seated = _Seated(job, process, seconds)
        return self._call_seated(call, seconds * (_IMPORT_PATIENCE - 1))

    def take_turn(self, state: State, *, preparing: bool) -> list[host.GameEvent]:
        return self._call_seated(methodcaller("take_turn", state, preparing=preparing))

    def finish_game(self, state: State) -> list[host.GameEvent]:
        return self._call_seated(methodcaller("finish_game", state))

    def leave_seat(self) -> list[host.GameEvent]:
        if self._seated is None or self._seated.process.popen.poll() is not None:
            return []
        return self._call_seated(methodcaller("leave_seat"), _SEARCH_SECONDS, is_last=True)

    def _call_seated(
        self,
        call: Callable[[host.AgentHost], object],
        more_seconds: float = 0,
        is_last: bool = False,
    ) -> list[host.GameEvent]:
        """No new process could stand in for the agent's, so its death between turns is a failure."""
        seated = self._seated
        assert seated is not None
        job = replace(seated.job, call=call, is_last=is_last)
        answer = self._call_in(seated.process, job, seated.seconds + more_seconds)
        return cast(list[host.GameEvent], answer)

    def find_rescue(self, lost: host.GameSoFar) -> Rescue:
        """It needs no agent, but takes too long for the caller's own process."""
        return cast(Rescue, self._search("find_rescue", lost))

    def stop(self) -> None:
        """End the processes, from any thread. A call under way raises AbandonedError."""
        with self._choosing:
            processes, self._processes = self._processes, {}
        for process in processes.values():
            process.is_abandoned = True
            process.kill()

    def close(self) -> None:
        """Stop for good: any later call raises AbandonedError too."""
        self._is_closed = True
        self.stop()

    def _search(self, method: str, *arguments: object) -> object:
        seconds = self._limits.patience * _IMPORT_PATIENCE + _SEARCH_SECONDS
        return self._call(Job(methodcaller(method, *arguments)), seconds)

    def _decide_again(self, method: str, request: host.DecisionRequest, *more: object) -> object:
        job = Job(methodcaller(method, request, *more), request.spec.file, request.controller_id)
        return self._call(job, self._seconds_for(request.spec, request.budget))

    def _call(self, job: Job, seconds: float, on_file_use: FileListener | None = None) -> object:
        with self._choosing:
            process = self._process_for(job, on_file_use or self._on_file_use)
        return self._call_in(process, job, seconds)

    def _call_in(self, process: "_Process", job: Job, seconds: float) -> object:
        while isinstance(answer := self._exchange(process, job, seconds), host.CatchUpProgress):
            self._on_progress(answer)
        if job.ends_process:
            process.await_exit()
        if process.is_abandoned:
            raise AbandonedError
        if isinstance(answer, Failure):
            raise AgentError(answer)
        return answer

    def _process_for(self, job: Job, on_file_use: FileListener) -> "_Process":
        if self._is_closed:
            raise AbandonedError
        process = self._processes.pop(job.process_key, None)
        if process and process.popen.poll() is not None:
            process.kill()
            process = None
        for oldest in list(self._processes)[: 1 - _MAX_PROCESSES]:
            self._processes.pop(oldest).kill()
        process = self._processes[job.process_key] = process or _Process(
            job.agent_file, on_file_use
        )
        return process

    def _seconds_a_turn(self, request: host.GameRequest) -> float:
        return self._seconds_for(request.spec, request.budget or Limit.parse(Agent.default_budget))

    def _seconds_for(self, spec: AgentSpec, budget: Limit, may_prepare: bool = True) -> float:
        """For any one decision."""
        largest = budget.for_preparation() if may_prepare else budget.for_first_move()
        amount = max(budget.amount, largest.amount)
        if spec.is_java and budget.unit != "ms":
            amount *= _JAVA_SLOWNESS
        return self._limits.patience + amount * _SECONDS_A_UNIT[budget.unit]

    def _exchange(self, process: "_Process", job: Job, seconds: float) -> object:
        """Send a job and wait for its answer, which is a Failure if the process dies or is killed."""
        process.send(job)
        watchdog = _Watchdog(process.popen.pid, seconds, self._limits.memory)
        while True:
            with suppress(Empty):
                answer = process.answers.get(timeout=_POLL_SECONDS)
                return (
                    process.blame(death_of_process(process.kill())) if answer is _DIED else answer
                )
            if job.journal:
                written = job.journal.stat().st_size  # Nothing, until the agent is imported.
                watchdog.note_progress(written, seconds if written else seconds * _IMPORT_PATIENCE)
            if complaint := watchdog.complaint():
                return process.blame(
                    replace(process.stack_and_kill(), message=complaint, stopped=True)
                )


_DIED = object()


class _Process:
    def __init__(self, agent_file: Path | None, on_file_use: FileListener) -> None:
        self._agent_file = agent_file
        self._on_file_use = on_file_use
        self.is_ready = False
        self.is_abandoned = False
        self.popen = start_python(
            ["-m", "tickscope.arena.workers", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of the reach of Ctrl-C, which it cannot ignore until its imports are done.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Only on Windows.
        )
        self.answers: SimpleQueue[object] = SimpleQueue()
        self._reader = threading.Thread(target=self._read_answers, daemon=True)
        self._reader.start()

    def send(self, message: object) -> None:
        assert self.popen.stdin is not None
        with suppress(OSError, ValueError):  # If it has died, the reader says so.
            self.popen.stdin.write(pickle.dumps(message))
            self.popen.stdin.flush()

    def stack_and_kill(self) -> Failure:
        """Ask where the agent is, and then kill it."""
        self.send(StackRequest())
        try:
            answer = self.answers.get(timeout=0.3)
        except Empty:
            answer = None
        self.kill()
        return answer if isinstance(answer, Failure) else Failure("")

    def blame(self, failure: Failure) -> Failure:
        """A failure before the process was ready cannot be the agent's."""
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
            self._on_file_use(self._agent_file, message)
        else:
            self.answers.put(message)


class _Watchdog:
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
