"""Making a recorded decision again under pdb, or under a debugger of Java."""

import inspect
import os
import pdb
import signal
import subprocess
import sys
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from types import FrameType

from tickscope.agents import Budget, Limit
from tickscope.agents.budget import Counts
from tickscope.app.roster import Roster
from tickscope.app.terminal.absent_agents import how_to_add
from tickscope.app.terminal.printing import agent_at_work
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import first_action_values
from tickscope.arena.failures import failure_of
from tickscope.arena.host import CatchUpProgress, DecisionRequest
from tickscope.arena.java import jdwp
from tickscope.arena.past import PastDecisions
from tickscope.arena.recording import Recording
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.arena.workers.interpreter import REPEATABLE_ENVIRONMENT
from tickscope.engine import InputError, State


def restart_if_unrepeatable() -> None:
    """A user's agent may depend on the order of a set, which is settled when Python starts."""
    if not REPEATABLE_ENVIRONMENT.items() <= os.environ.items():
        command = [sys.executable, "-P", "-m", "tickscope", *sys.argv[1:]]
        environment = os.environ | REPEATABLE_ENVIRONMENT
        if sys.platform == "win32":  # It has no exec.
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for pdb, in the new process.
            sys.exit(subprocess.call(command, env=environment))
        os.execve(sys.executable, command, environment)


@dataclass(frozen=True)
class _Rerun:
    """A decision that is to be made again."""

    request: DecisionRequest
    preparation: Decision | None
    recorded: Decision | None
    is_binding: bool  # Whether the recorded counts hold, as they do unless the agent was edited.

    def counts_of(self, decision: Decision | None) -> Counts:
        return decision.counts if decision and self.is_binding else ()

    def print_outcome(self, tick: int, decision: Decision) -> None:
        assert decision.action is not None
        recorded = self.recorded.action if self.recorded else None
        was = "" if recorded in (None, decision.action) else f" The recording has {recorded}."
        played = "gives up" if decision.gave_up else f"plays {decision.action.name}"
        print(f"Tick {tick}: it {played}.{was}")


def _rerun_of(recording: Recording, tick: int, roster: Roster) -> _Rerun:
    """A run that was saved after its agent failed can be debugged at its last tick, which has no decision."""
    branch = recording.branch
    last = recording.ticks - (recording.outcome is not None)
    if not 0 <= tick <= last:
        raise InputError(f"The recording has decisions at ticks 0 to {last}, not at {tick}.")
    controller = branch.controller_at(tick, recording.seat)
    if controller is None or (controller.preparation is None and tick != controller.since):
        raise InputError(f"No agent had been prepared at tick {tick} of this recording.")
    # An edited copy of the agent, under another file name, may stand in for it.
    copies = (
        each for each in roster.agents.values() if each.spec.file and each.title == controller.title
    )
    info = roster.agent_of(controller) or next(copies, None)
    if info is None:
        raise InputError(how_to_add(controller))
    has_changed = roster.has_changed(replace(controller, agent=info.id))
    if has_changed:
        print(f"{controller.agent} has changed since, and may decide differently.", file=sys.stderr)
    recorded = branch.moves[tick][recording.seat].decision if tick < recording.ticks else None
    request = DecisionRequest.of(recording, branch, tick, controller, info.spec)
    return _Rerun(request, controller.preparation, recorded, not (info.spec.file and has_changed))


def debug_decision(recording: Recording, tick: int, iteration: int | None, roster: Roster) -> None:
    rerun = _rerun_of(recording, tick, roster)
    request, recorded = rerun.request, rerun.recorded
    if request.spec.is_java:
        raise InputError("pdb is for Python. For a Java agent, write --jdwp in place of --pdb.")
    if recorded and iteration and iteration > recorded.iterations:
        raise InputError(
            f"That decision has {recorded.iterations:,} iterations, not {iteration:,}."
        )
    with agent_at_work(), _post_mortem():
        driver, state = InProcessHost(_print_progress).restore(request, looking=False)
        if request.preparing:  # It failed before its first move.
            driver.decide(state, request.budget, preparing=True)
    with suppress(BdbQuit), _post_mortem():
        counts = rerun.counts_of(recorded)
        decision = _decide_under_pdb(driver, state, request.budget, counts, iteration)
        if tick == recording.ticks:
            first_action_values(driver)  # It may be its explain() that failed.
        sys.settrace(None)
        rerun.print_outcome(tick, decision)


def debug_java_decision(recording: Recording, tick: int, port: int, roster: Roster) -> None:
    """In the agent's first tick, its constructor runs under the debugger too."""
    from tickscope.arena.java.jvm import start_jvm

    rerun = _rerun_of(recording, tick, roster)
    request, budget = rerun.request, rerun.request.budget
    if not request.spec.is_java:
        raise InputError("--jdwp is for Java. For a Python agent, write --pdb in its place.")
    if len(request.past) == 1:
        request = replace(request, past=PastDecisions())
    jvm_port = jdwp.free_port()
    start_jvm([jdwp.jvm_option(jvm_port)])
    with agent_at_work():
        driver, state = InProcessHost(_print_progress).restore(request, looking=False)
        with jdwp.debugger_attached(jvm_port, port, partial(_print_how_to_attach, tick)):
            if request.preparing:
                counts = rerun.counts_of(rerun.preparation)
                driver.decide(state, budget, preparing=True, counts=counts)
            decision = driver.decide(state, budget, counts=rerun.counts_of(rerun.recorded))
    rerun.print_outcome(tick, decision)


def _print_how_to_attach(tick: int, port: int) -> None:
    print(
        f"Tick {tick} is waiting for a debugger at {jdwp.LOOPBACK}:{port}. "
        "Set your breakpoints, and attach to it as a remote JVM.",
        flush=True,
    )


def _print_progress(progress: CatchUpProgress) -> None:
    print(f"Catching up: {progress.done} of {progress.total} decisions", end="\r")


def _decide_under_pdb(
    driver: Driver, state: State, budget: Limit, counts: Counts, iteration: int | None
) -> Decision:
    debugger = pdb.Pdb(skip=[Budget.__module__, __name__])
    if iteration is None:
        driver.agent.act = partial(_call_under, debugger, driver.agent.act)
    watcher = _IterationBreakpoint(debugger, iteration) if iteration else None
    return driver.decide(state, budget, counts=counts, watcher=watcher)


@contextmanager
def _post_mortem() -> Iterator[None]:
    """An agent's exception opens pdb where it was raised, and then ends the command."""
    try:
        yield
    except BdbQuit:
        raise
    except Exception as error:
        print(failure_of(error).text, file=sys.stderr)
        pdb.post_mortem(error.__traceback__)
        sys.exit(1)
    finally:
        sys.settrace(None)


def _call_under(debugger: pdb.Pdb, act: Callable[..., object], *arguments: object) -> object:
    returned = debugger.runcall(act, *arguments)
    if debugger.quitting and returned is None:
        raise BdbQuit
    return returned


class _IterationBreakpoint:
    """Stops in the agent's own code, on the line after the budget has allowed an iteration."""

    def __init__(self, debugger: pdb.Pdb, iteration: int) -> None:
        self._debugger = debugger
        self._to_go = iteration

    def asked(self, share: str, answer: bool) -> None:
        self._to_go -= answer
        if answer and self._to_go == 0:
            self._debugger.set_trace(_agents_frame(inspect.currentframe()))

    def marked(self, phase: str) -> None:
        pass


def _agents_frame(frame: FrameType | None) -> FrameType | None:
    while frame and frame.f_globals["__name__"] in (__name__, Budget.__module__):
        frame = frame.f_back
    return frame
