"""The worker process. Jobs come in on standard input and answers leave on standard output, pickled."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import redirect_stderr, redirect_stdout
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from tickscope.arena.failures import Failure, failure_of, users_frames
from tickscope.arena.host import CatchUpProgress
from tickscope.arena.workers.file_audit import audit_files
from tickscope.arena.workers.guard import kill_with_descendants, start_guard
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.arena.workers.jobs import Job, Ready, StackRequest


class _StillCatchingUpError(Exception):
    """Ends a job early, with its progress for an answer. The parent sends it again to go on."""


class _Channel:
    def __init__(self) -> None:
        self._incoming: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._outgoing: BinaryIO = os.fdopen(os.dup(1), "wb")
        self._lock = threading.RLock()  # A finaliser of the agent's may use a file in mid-send.
        # Nothing that an agent reads or writes, even from C, can now get into the pipes.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive(self) -> Job | StackRequest:
        try:
            message: Job | StackRequest = pickle.load(self._incoming)
        except (EOFError, pickle.UnpicklingError):
            kill_with_descendants(os.getpid())  # The parent has gone.
            os._exit(0)
        return message

    def send(self, answer: object) -> None:
        with self._lock:
            self._outgoing.write(pickle.dumps(answer))
            self._outgoing.flush()


def _listen(channel: _Channel, jobs: SimpleQueue[Job], host: InProcessHost) -> NoReturn:
    while True:
        message = channel.receive()
        if isinstance(message, StackRequest):
            channel.send(host.in_context(Failure("", f"It was at:\n{_place_of_agent()}")))
        else:
            jobs.put(message)


def _place_of_agent() -> str:
    java = sys.modules.get("tickscope.arena.java.failures")  # Only if a Java agent has run.
    if java and (place := java.place_of_agent()):
        return str(place)
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return "".join(users_frames(traceback.extract_stack(frame)).format()[-20:])


def _end_job_early(progress: CatchUpProgress) -> None:
    raise _StillCatchingUpError(progress)


def _answer(job: Job, host: InProcessHost) -> object:
    host.begin_job()
    try:
        with redirect_stdout(host.output), redirect_stderr(host.output):
            return job.call(host)
    except _StillCatchingUpError as error:
        return error.args[0]
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        return host.in_context(failure_of(error))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this.
    start_guard(owner=int(sys.argv[1]))
    channel, host = _Channel(), InProcessHost(_end_job_early)
    sys.breakpointhook = host.on_breakpoint
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(channel, jobs, host), daemon=True).start()

    job = jobs.get()
    if job.working_folder:
        os.chdir(job.working_folder)
    if job.agent_file:
        audit_files(
            channel.send, job.agent_file, ignoring=[job.journal.parent] if job.journal else []
        )
    channel.send(Ready())
    channel.send(_answer(job, host))
    while not job.ends_process:
        job = jobs.get()
        channel.send(_answer(job, host))


if __name__ == "__main__":
    main()
