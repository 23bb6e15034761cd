"""Playing one game in a new process that shares this one's terminal.

It plays as an experiment's worker does, with a fixed hash seed and nothing imported before the
agent. Unlike a worker it has no limits, what the agent prints is shown, and `breakpoint()` works.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tickscope.arena.failures import AgentError, death_of_process, failure_of
from tickscope.arena.workers.guard import kill_with_descendants, start_guard
from tickscope.arena.workers.jobs import PlayGame
from tickscope.arena.workers.whole_game import play_whole_game
from tickscope.arena.workers.worker import REPEATABLE_ENVIRONMENT


def play_attached(job: PlayGame, module_folders: Sequence[str] = ()) -> None:
    """The turns are in the job's journal afterwards, even if this raises or is interrupted."""
    request, answer = job.journal.with_name("request"), job.journal.with_name("answer")
    request.write_bytes(pickle.dumps((job, list(module_folders), os.getpid())))
    sys.stdout.flush()
    command = [sys.executable, "-P", "-u", "-m", __name__, str(request), str(answer)]
    with subprocess.Popen(command, env=os.environ | REPEATABLE_ENVIRONMENT) as process:
        try:
            process.wait()
        finally:
            if process.poll() is None:
                kill_with_descendants(process.pid)
    if not answer.exists():
        raise AgentError(death_of_process(process.returncode))
    failure, raised = pickle.loads(answer.read_bytes())
    if failure:
        raise AgentError(failure, _unpickled(raised))


def _unpickled(raised: bytes) -> BaseException | None:
    with suppress(Exception):
        error: BaseException = pickle.loads(raised)
        return error
    return None


def _pickled(error: BaseException) -> bytes:
    """Nothing for a class of the agent's own, since unpickling that would import the agent."""
    package = type(error).__module__.partition(".")[0]
    if package in (*sys.stdlib_module_names, "tickscope"):
        with suppress(Exception):
            return pickle.dumps(error)
    return b""


def _main(request: Path, answer: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this.
    job, module_folders, owner = pickle.loads(request.read_bytes())
    start_guard(owner, reads_terminal=True)
    sys.path += [folder for folder in module_folders if folder not in sys.path]
    try:
        play_whole_game(job)
    except BaseException as error:
        answer.write_bytes(pickle.dumps((failure_of(error), _pickled(error))))
    else:
        answer.write_bytes(pickle.dumps((None, b"")))


if __name__ == "__main__":
    _main(*map(Path, sys.argv[1:]))
