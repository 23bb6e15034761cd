"""Asking a Java agent for one decision: its constructor is the preparation, and `act` a move."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import jpype

from tickscope.agents import Limit
from tickscope.agents.budget import OVERRUN, Counts
from tickscope.agents.views import Picture, View
from tickscope.arena.driver import CLOCK_PREFIX, Decision, DecisionInput, Driver
from tickscope.arena.failures import AgentError, Failure
from tickscope.arena.java.compiler import Build
from tickscope.arena.java.explanation import views_in
from tickscope.arena.java.failures import java_failures
from tickscope.arena.java.jvm import runtime, start_jvm
from tickscope.arena.java.probe import JavaProbe
from tickscope.arena.probing.probe import Attention, Probe, Stops
from tickscope.arena.seeds import stream_seed
from tickscope.engine import Action, Outcome, State
from tickscope.engine.core import java_bridge
from tickscope.engine.core.state import tables_of
from tickscope.engine.language.description import SpriteType

# The competition's, which a budget of calls stands for.
_CONSTRUCTOR_MILLISECONDS = 1000
_ACT_MILLISECONDS = 40
_RESULT_MILLISECONDS = 100
_RESULT_CALLS = 5000

MAX_OBJECTS = 250_000
"""In a checkpoint. Past that, replaying the game is usually the quicker way back."""
_MAX_OBJECTS_WHILE_PLAYING = (
    20_000  # An agent that holds more is only painted for the tick in view.
)
_NOT_EXPLAINED = (
    "explain() is not called, as what it changes could not be undone: the agent holds more than "
    f"{MAX_OBJECTS:,} objects, a thread, or a file that it is reading."
)


class JavaAgent:
    """The Python side of one java/tickscope/Controller.java."""

    rng = None  # Its randomness is on the Java side.

    def __init__(self, build: Build) -> None:
        self.build = build
        self.controller: Any = None  # Made with the first state, which tells it the level.
        self.is_inspected = False
        self.is_traced = False  # Whether its classes get a probe's hooks. It counts when they load.
        self.is_deciding = False
        self.has_finished = False  # Its game is over, so nothing need be undone.
        self._latest_probe: Probe | None = None

    @contextmanager
    def deciding(self, probe: Probe | None) -> Iterator[None]:
        if isinstance(self._latest_probe, JavaProbe):
            self._latest_probe.release()
        self._latest_probe, self.is_deciding = probe, True
        try:
            with probe.watching() if probe else nullcontext():
                yield
        finally:
            self.is_deciding = False

    def explain(self) -> Iterator[View]:
        """In the middle of a decision its methods would draw on that decision's chance and time."""
        if self.is_deciding:
            return
        if self.controller.explains():
            yield from views_in(self._explanation())
        yield Picture("draw()", self._paint)

    def _explanation(self) -> bytes:
        with java_failures(self.build.source_files):
            if self.has_finished:
                return bytes(self.controller.explain(None))
            now = runtime.Checkpoint.of(self.controller, MAX_OBJECTS)
            if now is None:
                raise AgentError(Failure(_NOT_EXPLAINED))
            return bytes(self.controller.explain(now))

    def _paint(self) -> bytes | None:
        """Only if all that `draw` changes can be undone, since looking must change no move."""
        most = MAX_OBJECTS if self.is_inspected else _MAX_OBJECTS_WHILE_PLAYING
        with java_failures(self.build.source_files):
            now = runtime.Checkpoint.of(self.controller, most) if self.controller.draws() else None
            png = None if now is None else self.controller.paint(now)
        return None if png is None else bytes(png)


class JavaDriver(Driver):
    agent: JavaAgent
    _measures_heap = False
    _heap: Any = None  # Made just before the agent is.

    def measure_memory(self) -> None:
        self._measures_heap = True

    def peak_memory(self) -> int:
        return int(self._heap.peakBytes())

    def new_probe(self, attention: Attention, stops: Stops | None = None) -> Probe:
        self.agent.is_traced = True
        files = self.agent.build.source_files
        return JavaProbe(lambda: self.agent.controller, files, self.context, attention, stops)

    def recall(self, state_at: Callable[[int], State], tick: int) -> None:
        """An agent is told all the events of the game, even from before it was swapped in."""
        seen = self._controller(state_at(0)).ticksSeen() if tick > 1 else 0
        for earlier in range(seen + 1, tick):
            self._show(state_at(earlier))

    def finish(self, state: State) -> bool:
        """Call `result`. The game is over, so an exception is printed and changes nothing."""
        seed = stream_seed(self.seed, "result")
        self.context.begin(seed)
        has_given_up = state.gave_up and state.outcome is Outcome.LOSS
        clock = runtime.VirtualClock(_RESULT_MILLISECONDS, _RESULT_CALLS, False)
        controller = self._show(state.for_agent(self.context))
        self.agent.has_finished = True
        try:
            with java_failures(self.agent.build.source_files):
                controller.result(_signed(seed), clock, _RESULT_MILLISECONDS, has_given_up)
        except AgentError as error:
            print(error.failure.text, file=sys.stderr)
        return True

    def _ask(self, given: DecisionInput) -> Decision:
        limit, agent = given.limit, self.agent
        milliseconds = _milliseconds_of(limit, preparing=given.preparing)
        controller = self._show(given.state)
        if limit.unit == "ms":
            clock = runtime.MeasuredClock(milliseconds, _answers_in(given.counts))
        else:
            clock = runtime.VirtualClock(milliseconds, limit.amount, limit.unit == "iterations")
        call = controller.construct if given.preparing else controller.act
        agent.is_inspected = given.watcher is not None
        with self._metered(), agent.deciding(given.probe), java_failures(agent.build.source_files):
            number = call(_signed(given.seed), clock, milliseconds)

        gave_up, reason = number == runtime.Referee.ESCAPE, _reason_for_nil(number)
        action = Action.NIL if gave_up or reason or given.preparing else Action(number)
        took = float(runtime.Stopwatch.milliseconds())
        return Decision(
            action=None if given.preparing else action,
            counts=_counts_of(clock.answers()) if limit.unit == "ms" else (),
            calls=self.context.calls,
            milliseconds=took,
            overran=(took if limit.unit == "ms" else int(clock.used())) > OVERRUN * limit.amount,
            gave_up=gave_up,
            reason=reason,
        )

    @contextmanager
    def _metered(self) -> Iterator[None]:
        if not self._measures_heap:
            yield
            return
        if self._heap is None:
            self._heap = runtime.HeapMeter()
        self._heap.beginDecision()
        yield
        self._heap.endDecision()

    def _show(self, state: State) -> Any:
        """Put a state of the real game in the engine, and return the controller that is to take it."""
        controller = self._controller(state)
        java_bridge.begin(state)
        if state.tick > controller.ticksSeen():
            controller.seeTick()
        return controller

    def _controller(self, state: State) -> Any:
        if self.agent.controller is None:
            start_jvm()
            build = self.agent.build
            with java_failures(build.source_files):
                self.agent.controller = runtime.Controller(
                    _class_path(build),
                    str(build.class_path[0]),
                    build.class_name,
                    _level_of(state),
                    _signed(stream_seed(self.seed)),
                    self.agent.is_traced and not runtime.has_debugger,
                )
        return self.agent.controller


def _reason_for_nil(number: int | None) -> str:
    if number == runtime.Referee.NOT_ASKED:
        return "since a dead avatar's agent is not asked"
    return "since act returned null" if number == runtime.Referee.NULL else ""


def _class_path(build: Build) -> list[str]:
    ours, theirs = [runtime.classes], build.class_path
    paths = [*theirs, *ours] if build.has_own_gvgai else [*ours, *theirs]
    return [str(path) for path in paths]


def _level_of(state: State) -> Any:
    java_bridge.begin(state)
    tables = tables_of(state)
    types = tables.type_parameters
    updated = [itype for itype, each in enumerate(types) if each["order"] >= 0]
    actions = [each["actions"][: each["action_count"]] for each in types]
    return runtime.Level(
        state.width,
        state.height,
        state.block_size,
        state.max_ticks,
        state.players,
        state.seat,
        sorted(updated, key=lambda itype: -types[itype]["order"]),
        list(tables.description.resources),
        jpype.JInt[:, :](actions),
        jpype.JInt[:, :](list(map(_with_nil, actions, tables.description.types))),
        [bool(each["hidden_from"] >> state.seat & 1) for each in types],
        [bool(each["fixed"]) for each in types],
    )


def _with_nil(actions: Sequence[int], sprite_type: SpriteType) -> list[int]:
    if sprite_type.class_name == "ShootOnlyAvatar":  # Here GVGAI keeps ShootAvatar's order.
        actions = [Action.USE, Action.LEFT, Action.RIGHT, Action.DOWN, Action.UP]
    return [*actions, Action.NIL]


def _milliseconds_of(limit: Limit, *, preparing: bool) -> int:
    if limit.unit == "ms":
        return limit.amount
    return _CONSTRUCTOR_MILLISECONDS if preparing else _ACT_MILLISECONDS


def _counts_of(answers: Any) -> Counts:
    numbered = enumerate(map(int, answers))
    return tuple(
        (f"{CLOCK_PREFIX}{millisecond}", count) for millisecond, count in numbered if count
    )


def _answers_in(counts: Counts) -> list[int]:
    by_name = dict(counts)
    numbers = (name.removeprefix(CLOCK_PREFIX) for name in by_name)
    last = max(
        (int(number) for number in numbers if re.fullmatch(r"[0-9]{1,6}", number)), default=-1
    )
    return [by_name.get(f"{CLOCK_PREFIX}{millisecond}", 0) for millisecond in range(last + 1)]


def _signed(seed: int) -> int:
    """A Java long."""
    return seed - 2**63
