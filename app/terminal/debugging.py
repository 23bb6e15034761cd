"""One recorded decision in the terminal: its figures, or the decision itself under pdb."""

import inspect
import json
import pdb
import sys
from bdb import BdbQuit
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from tickscope.agents import Budget
from tickscope.agents.budget import Counts
from tickscope.agents.presets import PRESETS
from tickscope.app.terminal.printing import agent_at_work
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import first_action_values, values_json
from tickscope.arena.failures import Failure, failure_of
from tickscope.arena.history import Controller
from tickscope.arena.loading import AgentInfo, load_preset
from tickscope.arena.recording import Recording
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.jobs import Describe, Question
from tickscope.arena.workers.time_machine import TimeMachine
from tickscope.arena.workers.worker import Worker
from tickscope.engine import InputError


def notes_on_agents(recording: Recording, specs: list[AgentSpec]) -> Iterator[str]:
    notes, given = [], _describe(specs)
    for controller in recording.controllers:
        info = _find_agent(controller, given)
        if info is None:
            notes.append(
                f"The agent {controller.agent} is missing, so the game is replayed from its actions."
            )
        elif _has_changed(controller, info):
            notes.append(
                f"The agent {controller.agent} has changed since. The game is replayed from its actions."
            )
    yield from dict.fromkeys(notes)


def print_decision(recording: Recording, tick: int, *, as_json: bool) -> None:
    if not 0 <= tick < recording.ticks:
        raise InputError(
            f"The recording has actions at ticks 0 to {recording.ticks - 1}, not at {tick}."
        )
    move = recording.branch.moves[tick]
    reason, values = (move.decision.reason, move.decision.values) if move.decision else ("", [])
    if as_json:
        figures = [entry | {"action": entry["action"].name} for entry in values_json(values)]
        print(
            json.dumps(
                {"tick": tick, "action": move.action.name, "reason": reason, "values": figures}
            )
        )
        return
    print(f"Tick {tick}: plays {move.action.name}" + (f", {reason}" if reason else ""))
    for each in values:
        visits, value = (
            ("" if each.visits is None else each.visits),
            ("" if each.value is None else f"{each.value:.6g}"),
        )
        print(
            f"  {each.action.name:<6}{visits:>8}{value:>14}  {'✕ ' * each.marked}{each.note}".rstrip()
        )


def debug_decision(
    recording: Recording, tick: int, iteration: int | None, specs: list[AgentSpec]
) -> None:
    """A run that was saved after its agent failed can be debugged at its last tick, which has no decision."""
    branch = recording.branch
    last = recording.ticks - (recording.outcome is not None)
    if not 0 <= tick <= last:
        raise InputError(f"The recording has decisions at ticks 0 to {last}, not at {tick}.")
    controller = branch.controller_at(tick)
    if controller is None or (controller.preparation is None and tick != controller.since):
        raise InputError(f"No agent had been prepared at tick {tick} of this recording.")
    info = _find_agent(controller, _describe(specs))
    if info is None:
        file = controller.agent.partition(":")[0]
        raise InputError(f"A recording never runs code by itself. Add: --agent {file}")
    if _has_changed(controller, info):
        print(f"{controller.agent} has changed since, and may decide differently.", file=sys.stderr)
    recorded = branch.moves[tick].decision if tick < recording.ticks else None
    if recorded and iteration and iteration > recorded.iterations:
        raise InputError(
            f"That decision has {recorded.iterations:,} iterations, not {iteration:,}."
        )

    preparing = controller.preparation is None  # It failed before its first move.
    question = Question.of(recording, branch, tick, controller, info.spec, preparing=preparing)
    machine = TimeMachine()
    with agent_at_work(), _post_mortem():
        while not isinstance(driver := machine.driver_for(question, will_return=False), Driver):
            print(f"Catching up: {driver.done} of {driver.total} decisions", end="\r")
        if preparing:
            driver.decide(recording.state_at(tick), controller.budget, preparing=True)
    is_edited = info.spec.file is not None and _has_changed(controller, info)
    counts = recorded.counts if recorded and not is_edited else ()
    if decision := _decide_under_pdb(driver, recording, tick, controller, counts, iteration):
        assert decision.action is not None
        differs = (
            recorded and recorded.action is not None and recorded.action is not decision.action
        )
        was = f" The recording has {recorded.action}." if recorded and differs else ""
        print(f"Tick {tick}: it plays {decision.action.name}.{was}")


def _decide_under_pdb(
    driver: Driver,
    recording: Recording,
    tick: int,
    controller: Controller,
    counts: Counts,
    iteration: int | None,
) -> Decision | None:
    debugger = pdb.Pdb(skip=[Budget.__module__, __name__])
    if iteration is None:
        act = driver.agent.act
        driver.agent.act = lambda state, budget: _call_under(debugger, act, state, budget)
    with suppress(BdbQuit), _post_mortem():
        decision = driver.decide(
            recording.state_at(tick),
            controller.budget,
            counts=counts,
            watcher=_Tripwire(debugger, iteration) if iteration else None,
        )
        if tick == recording.ticks:
            first_action_values(driver)  # It may be its explain() that failed.
        return decision
    return None


@contextmanager
def _post_mortem() -> Iterator[None]:
    """An agent's exception opens pdb where it was raised, and then ends the command."""
    try:
        yield
    except BdbQuit:
        raise
    except Exception as error:
        failure = failure_of(error)
        print(failure.traceback or failure.message, file=sys.stderr)
        pdb.post_mortem(error.__traceback__)
        sys.exit(1)
    finally:
        sys.settrace(None)


def _call_under(debugger: pdb.Pdb, act: object, *arguments: object) -> object:
    assert callable(act)
    returned = debugger.runcall(act, *arguments)
    if debugger.quitting and returned is None:
        raise BdbQuit
    return returned


class _Tripwire:
    """Stops in the agent's own code, on the line after the budget has allowed an iteration."""

    def __init__(self, debugger: pdb.Pdb, iteration: int) -> None:
        self._debugger = debugger
        self._to_go = iteration

    def asked(self, share: str, answer: bool) -> None:
        self._to_go -= answer
        if answer and self._to_go == 0:
            self._debugger.set_trace(_asker(inspect.currentframe()))

    def marked(self, phase: str) -> None:
        pass


def _asker(frame: FrameType | None) -> FrameType | None:
    while frame and frame.f_globals["__name__"] in (__name__, Budget.__module__):
        frame = frame.f_back
    return frame


def _describe(specs: list[AgentSpec]) -> list[AgentInfo]:
    """In workers, so that this process imports only the agent that is debugged."""
    given = []
    for spec in specs:
        answer = Worker().ask(Describe(spec)) if spec.file else []
        if isinstance(answer, Failure):
            sys.exit(answer.traceback.rstrip() or answer.message)
        assert isinstance(answer, list)
        given += answer
    return given


def _has_changed(controller: Controller, info: AgentInfo) -> bool:
    """The debugger adds a suffix to the hash when a data file is edited while it runs."""
    return controller.source_hash.partition("+")[0] != info.source_hash


def _find_agent(controller: Controller, given: list[AgentInfo]) -> AgentInfo | None:
    if controller.agent in PRESETS:
        return load_preset(controller.agent).info
    file = controller.agent.partition(":")[0]
    same_id = [info for info in given if info.id == controller.agent]
    same_class = [info for info in given if info.title == controller.title]  # In a renamed file.
    same_file = [info for info in given if info.id.partition(":")[0] == file]
    renamed_class = same_file if len(same_file) == 1 else []
    return next(iter(same_id + same_class + renamed_class), None)
