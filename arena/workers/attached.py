"""Playing one game in a new process that shares this one's terminal.

It plays as an experiment's worker does, with a fixed hash seed and nothing imported before the
agent. Unlike a worker it has no limits, what the agent prints is shown, and `breakpoint()` works.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tickscope.arena.failures import AgentError, death_of_process, failure_of
from tickscope.arena.host import GameEvent, GameRequest
from tickscope.arena.streams import print_any_text
from tickscope.arena.waiting import wait_for_exit
from tickscope.arena.workers.guard import kill_with_descendants, start_guard
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.arena.workers.interpreter import start_python
from tickscope.arena.workers.journal import append_to_journal, new_journal


def play_attached(request: GameRequest, on_event: Callable[[GameEvent], None]) -> None:
    """As `AgentHost.play`."""
    with new_journal(on_event) as journal:
        journal.with_name("request").write_bytes(pickle.dumps((request, os.getpid())))
        sys.stdout.flush()
        with start_python(["-u", "-m", __name__, str(journal)]) as process:
            try:
                wait_for_exit(process)
            finally:
                if process.poll() is None:
                    kill_with_descendants(process.pid)
        if not journal.with_name("answer").exists():
            raise AgentError(death_of_process(process.returncode))
        failure, raised = pickle.loads(journal.with_name("answer").read_bytes())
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


def _main(journal: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this.
    print_any_text()
    request, owner = pickle.loads(journal.with_name("request").read_bytes())
    start_guard(owner, reads_terminal=True)
    failure, raised = None, b""
    try:
        InProcessHost().play(request, partial(append_to_journal, journal))
    except BaseException as error:
        failure, raised = failure_of(error), _pickled(error)
    journal.with_name("answer").write_bytes(pickle.dumps((failure, raised)))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
