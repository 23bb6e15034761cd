"""The worker process. Jobs come in on standard input and answers leave on standard output, pickled."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from tickscope.arena.failures import Failure, users_frames
from tickscope.arena.workers.file_audit import audit_files
from tickscope.arena.workers.guard import kill_with_descendants, start_guard
from tickscope.arena.workers.handlers import Handler
from tickscope.arena.workers.jobs import Job, PlayGame, Ready, WhereAreYou, agent_file, ends_process


class _Channel:
    def __init__(self) -> None:
        self._incoming: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._outgoing: BinaryIO = os.fdopen(os.dup(1), "wb")
        self._lock = threading.RLock()  # A finaliser of the agent's may use a file in mid-send.
        # Nothing that an agent reads or writes, even from C, can now get into the pipes.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive(self) -> Job | WhereAreYou:
        try:
            message: Job | WhereAreYou = pickle.load(self._incoming)
        except (EOFError, pickle.UnpicklingError):
            kill_with_descendants(os.getpid())  # The parent has gone.
            os._exit(0)
        return message

    def send(self, answer: object) -> None:
        with self._lock:
            self._outgoing.write(pickle.dumps(answer))
            self._outgoing.flush()


def _listen(channel: _Channel, jobs: SimpleQueue[Job], handler: Handler) -> NoReturn:
    while True:
        message = channel.receive()
        if isinstance(message, WhereAreYou):
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            stack = users_frames(traceback.extract_stack(frame))
            channel.send(
                Failure("", "It was at:\n" + "".join(stack.format()[-20:]), handler.output.text)
            )
        else:
            jobs.put(message)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this.
    start_guard(owner=int(sys.argv[1]))
    channel, handler = _Channel(), Handler()
    sys.breakpointhook = handler.on_breakpoint
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(channel, jobs, handler), daemon=True).start()

    job = jobs.get()
    if isinstance(job, PlayGame) and job.working_folder:
        os.chdir(job.working_folder)
    if agent_file(job):
        audit_files(
            channel.send, ignoring=[job.journal.parent] if isinstance(job, PlayGame) else []
        )
    channel.send(Ready())
    channel.send(handler.answer(job))
    while not ends_process(job):
        job = jobs.get()
        channel.send(handler.answer(job))


if __name__ == "__main__":
    main()
