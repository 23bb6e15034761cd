"""One recorded decision in the terminal: its figures, or the decision itself under pdb."""

import inspect
import json
import pdb
import sys
from bdb import BdbQuit
from collections.abc import Iterator
from types import FrameType

from tickscope.agents import Budget
from tickscope.agents.presets import PRESETS
from tickscope.app.commands.running import agent_at_work
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import values_json
from tickscope.arena.failures import failure_of
from tickscope.arena.loading import Loaded, load, load_file, load_preset
from tickscope.arena.recording import Player, Recording
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.jobs import Question
from tickscope.arena.workers.time_machine import TimeMachine
from tickscope.engine import InputError


def notes_on_agents(recording: Recording, specs: list[AgentSpec]) -> Iterator[str]:
    notes = []
    for player in recording.players:
        loaded = _find_agent(player, specs)
        if loaded is None:
            notes.append(
                f"The agent {player.agent} is missing, so the game is replayed from its actions."
            )
        elif loaded.info.source_hash != player.source_hash:
            notes.append(
                f"The agent {player.agent} has changed since. The game is replayed from its actions."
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
    player = branch.player_at(tick)
    if player is None or player.preparation is None:
        raise InputError(f"No agent had been prepared at tick {tick} of this recording.")
    loaded = _find_agent(player, specs)
    if loaded is None:
        file = player.agent.partition(":")[0]
        raise InputError(f"A recording never runs code by itself. Add: --agent {file}")
    if loaded.info.source_hash != player.source_hash:
        print(f"{player.agent} has changed since, and may decide differently.", file=sys.stderr)
    recorded = branch.moves[tick].decision if tick < recording.ticks else None
    if recorded and iteration and iteration > recorded.iterations:
        raise InputError(
            f"That decision has {recorded.iterations:,} iterations, not {iteration:,}."
        )

    question = Question.of(recording, branch, tick, player, loaded.info.spec, preparing=False)
    machine = TimeMachine()
    with agent_at_work():
        while not isinstance(driver := machine.driver_for(question, will_return=False), Driver):
            print(f"Catching up: {driver.done} of {driver.total} decisions", end="\r")
    if decision := _decide_under_pdb(driver, recording, tick, player, recorded, iteration):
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
    player: Player,
    recorded: Decision | None,
    iteration: int | None,
) -> Decision | None:
    debugger = pdb.Pdb(skip=[Budget.__module__, __name__])
    if iteration is None:
        act = driver.agent.act
        driver.agent.act = lambda state, budget: _call_under(debugger, act, state, budget)
    try:
        return driver.decide(
            recording.state_at(tick),
            player.budget,
            counts=recorded.counts if recorded else (),
            watcher=_Tripwire(debugger, iteration) if iteration else None,
        )
    except BdbQuit:
        return None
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


def _find_agent(player: Player, specs: list[AgentSpec]) -> Loaded | None:
    if player.agent in PRESETS:
        return load_preset(player.agent)
    with agent_at_work():
        given = [
            each
            for spec in specs
            if spec.file
            for each in ([load(spec)] if spec.name else load_file(spec.file))
        ]
    same_id = (each for each in given if each.info.id == player.agent)
    same_class = (
        each for each in given if each.info.title == player.title
    )  # The file may have been renamed.
    same_file = [
        each for each in given if each.info.id.partition(":")[0] == player.agent.partition(":")[0]
    ]
    only = same_file[0] if len(same_file) == 1 else None  # Or the class may have been.
    return next(same_id, None) or next(same_class, None) or only
