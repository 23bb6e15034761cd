"""Following a Python agent line by line, with `sys.settrace`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NamedTuple

from tickscope.arena.probing.probe import Site, SiteCount, Stops
from tickscope.arena.probing.python_code import is_users_code
from tickscope.arena.probing.python_loops import Loop
from tickscope.arena.probing.python_outline import Outline, outline_of
from tickscope.arena.probing.python_removals import Name, Statement
from tickscope.arena.probing.python_takes import Attempt, TakeLog, Taker, holds
from tickscope.arena.probing.python_targets import Scope, Target, name_in_caller, targets_of
from tickscope.engine import SimulationContext

TraceFunction = Callable[[FrameType, str, Any], Any]

_TRIES = 3  # A line that has had no collection to take from so often is not looked at again.
_MAX_STEPS = 1_000_000  # Turns and calls: some seconds. A longer replay would pass for a hang.
_OWN_DEPTH = 1000  # Calls that may be made on top of the agent's deepest.


@dataclass
class _Count:
    site: Site
    steps: int = 0
    entries: int = 0
    calls: int = 0


class _LoopRun:
    turns = 0


class _Place(NamedTuple):
    """What happens when a line is begun at some offset."""

    loops: tuple[Loop, ...] | None  # None in a handler of exceptions, which leaves no loop.
    turning: Loop | None
    statement: Statement | None  # If it may take.
    line: int
    is_stop: bool


class _Function:
    """What one decision has shown of a function."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.outline = outline = outline_of(code)
        self.places: dict[int, _Place] = {}
        self.counts = {loop: _Count(outline.site("loop", loop.line)) for loop in outline.loops}
        self.recursion = _Count(outline.site("recursion", outline.line))
        self.depth = 0
        self.has_recursed = False
        self.tries = {each: _TRIES for each in outline.statements.values() if each.removals}
        self.take_sites = {line: outline.site("take", line) for line in outline.statements}
        self.pops_for_caller: dict[Name, None] = {}


class Tracer:
    def __init__(self, context: SimulationContext, stops: Stops | None) -> None:
        self.context = context
        self.stops = stops
        self.takes = TakeLog()
        self.returned: dict[Outline, FrameType] = {}  # The latest call of each, the latest last.
        self.has_seen_all = True
        self.steps_left = _MAX_STEPS
        self._earlier: Any = None  # The trace function of a debugger or of coverage.
        self._recursion_limit = 0
        self._stopped_at = -1
        self._was_interrupted = False
        self.running: dict[FrameType, _Call] = {}
        self._functions: dict[int, _Function | None] = {}  # By their code's identity.
        self._codes: list[CodeType] = []  # So that no other gets the identity of one.

    def start(self) -> None:
        """A debugger's or coverage's own tracing waits meanwhile."""
        self._earlier = sys.gettrace()
        self._recursion_limit = sys.getrecursionlimit() + _OWN_DEPTH
        sys.setrecursionlimit(self._recursion_limit)
        sys.settrace(self._on_call)

    def stop(self) -> None:
        present = sys.gettrace()
        is_ours = getattr(present, "__self__", None) is self
        self.has_seen_all = is_ours or self._was_interrupted
        self.running.clear()
        if sys.getrecursionlimit() == self._recursion_limit:
            sys.setrecursionlimit(self._recursion_limit - _OWN_DEPTH)
        if is_ours or present is None:  # Otherwise it is the agent's.
            sys.settrace(self._earlier)

    def release(self) -> None:
        self.takes, self.returned = TakeLog(), {}

    def counts(self) -> dict[Site, SiteCount]:
        for call in self.running.values():
            call.count_calls()
        found = {
            site: SiteCount(steps, most_waiting=self.takes.most_waiting[site])
            for site, steps in self.takes.steps.items()
        }
        for function in filter(None, self._functions.values()):
            recursions = [function.recursion] if function.has_recursed else []
            for count in (*function.counts.values(), *recursions):
                if count.entries:
                    found[count.site] = SiteCount(count.steps, count.entries, count.calls)
        return found

    def reach(self, site: Site, steps: int) -> None:
        stops = self.stops
        if stops and steps > self._stopped_at and steps in stops.steps and site == stops.site:
            self._stopped_at, self._was_interrupted = steps, True  # If it raises, tracing ends.
            stops.on_reach(steps)
            self._was_interrupted = False

    def give_up(self) -> None:
        self.has_seen_all = False
        sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> TraceFunction | None:
        try:
            function = self._functions[id(frame.f_code)]
        except KeyError:
            function = self._meet(frame.f_code)
        if function is None:
            return None
        resumed = getattr(frame.f_trace, "__self__", None)
        if isinstance(resumed, _Call) and resumed.tracer is self:
            return resumed.resume(frame)
        if function.tries or function.outline.is_held:
            return _Call(self, function).begin(frame)
        return None

    def _meet(self, code: CodeType) -> _Function | None:
        self._codes.append(code)
        is_watched = is_users_code(code) and code.co_name != "<module>"
        function = self._functions[id(code)] = _Function(code) if is_watched else None
        return function


@contextmanager
def untraced() -> Iterator[None]:
    """A look from inside the budget's question, and any `explain()` in it, is no part of the decision."""
    present = sys.gettrace()
    is_ours = isinstance(getattr(present, "__self__", None), Tracer)
    if is_ours:
        sys.settrace(None)
    try:
        yield
    finally:
        if is_ours:
            sys.settrace(present)


class _Call:
    """One call of a function. It does not hold its frame, which holds it."""

    def __init__(self, tracer: Tracer, function: _Function) -> None:
        self.tracer = tracer
        self.function = function
        self.loops: tuple[Loop, ...] = ()
        self.loop_runs: dict[Loop, _LoopRun] = {}
        self._calls = 0  # Of the forward model, when they were last counted.
        self._is_outermost = False
        self._offset = -1
        self._statement: Statement | None = None  # The one that `_attempts` are of.
        self._attempts: list[tuple[Attempt, Taker]] = []
        self._fronts: dict[int, list[Any]] = {}
        self._popped: list[Attempt] = []

    def begin(self, frame: FrameType) -> TraceFunction:
        function, recursion = self.function, self.function.recursion
        self.resume(frame)
        if function.pops_for_caller or not recursion.steps:
            self._note_fronts(frame)
        self._on_step(recursion)
        recursion.steps += 1
        recursion.entries += self._is_outermost
        function.has_recursed |= not self._is_outermost
        return self.on_event

    def resume(self, frame: FrameType) -> TraceFunction:
        self._is_outermost = not self.function.depth
        self.function.depth += 1
        self._calls = self.tracer.context.calls
        self.tracer.running[frame] = self
        return self.on_event

    def on_event(self, frame: FrameType, event: str, argument: object) -> None:
        if event != "line":
            if event == "return":
                self._on_return(frame, argument)
            return
        offset = frame.f_lasti
        place = self.function.places.get(offset) or self._learn_place(frame)
        loops, turning, statement, line, is_stop = place
        if (begun := self._statement) is not None:
            is_within = begun.line <= line <= begun.last_line != begun.line
            if is_within and offset > self._offset:  # A statement of several lines goes on.
                return
            self._settle(frame)
        has_turned = turning is not None and turning in self.loops
        if loops is not None and loops != self.loops:
            self._cross(loops, turning)
        if turning is not None and has_turned:
            count = self.function.counts[turning]
            count.steps += 1
            self.loop_runs[turning].turns += 1
            self._on_step(count)
        is_direct = statement is not None and self._attempt(frame, statement)
        if is_stop and not is_direct:  # It takes through a method, which may first move items.
            site = self.function.take_sites[line]
            if steps := self.tracer.takes.steps[site]:
                self.tracer.reach(site, steps)

    def count_calls(self) -> None:
        """Those of a loop inside a recursion are counted by the outermost call alone."""
        calls = self.tracer.context.calls
        if calls != self._calls and self._is_outermost:
            self.function.recursion.calls += calls - self._calls
            for loop in self.loops:
                self.function.counts[loop].calls += calls - self._calls
        self._calls = calls

    def _on_step(self, count: _Count) -> None:
        tracer = self.tracer
        tracer.steps_left -= 1
        if not tracer.steps_left:
            tracer.give_up()
        elif tracer.stops:
            tracer.reach(count.site, count.steps)

    def _learn_place(self, frame: FrameType) -> _Place:
        function, offset, line = self.function, frame.f_lasti, frame.f_lineno
        outline, stops = function.outline, self.tracer.stops
        statement = outline.statements.get(line)
        place = function.places[offset] = _Place(
            loops=outline.loops_at(offset) if offset < outline.handlers_start else None,
            turning=next((loop for loop in outline.loops if offset in loop.heads), None),
            statement=statement if statement in function.tries else None,
            line=line,
            is_stop=stops is not None and stops.site == function.take_sites.get(line),
        )
        return place

    def _cross(self, loops: tuple[Loop, ...], turning: Loop | None) -> None:
        self.count_calls()
        earlier, self.loops = self.loops, loops
        for loop in loops:
            if loop not in earlier:
                count = self.function.counts[loop]
                count.entries += 1
                self.loop_runs[loop] = _LoopRun()
                self._on_step(count)
                if loop is turning and loop.is_for:  # All on one line, so first seen as it turns.
                    count.steps += 1

    def _on_return(self, frame: FrameType, returned: object) -> None:
        if self._statement:
            self._settle(frame)
        for attempt in self._popped:
            _correct_for_heap(
                attempt, self._fronts.get(id(attempt.target.collection), []), returned
            )
        self._popped.clear()
        self.count_calls()
        tracer, function = self.tracer, self.function
        function.depth -= 1
        tracer.running.pop(frame, None)
        if function.outline.is_held or function.has_recursed:
            tracer.returned.pop(function.outline, None)
            tracer.returned[function.outline] = frame

    def _attempt(self, frame: FrameType, statement: Statement) -> bool:
        """Whether the line has a collection of its own to take from."""
        function, scope, tracer = self.function, Scope(frame), self.tracer
        targets = targets_of(statement, scope)
        if not targets:
            self._give_up_on(statement)
            return False
        function.tries[statement] = sys.maxsize
        for target in targets:
            taker = self._taker(frame, statement.line, target, scope)
            if attempt := tracer.takes.before(self._with_position(target, statement), taker):
                self._attempts.append((attempt, taker))
                is_take = target.way != "rebind" or target.position == 0
                site = (is_take and attempt.record.first_site) or taker.site
                if tracer.stops and tracer.stops.site == site:
                    tracer.takes.note_taker(attempt.record, taker)
                    tracer.reach(site, tracer.takes.steps[site])
        self._statement, self._offset = statement, frame.f_lasti
        return True

    def _with_position(self, target: Target, statement: Statement) -> Target:
        """That of `for x in queue` is the number of its turns."""
        if target.way != "walk" or target.position is not None:
            return target
        around = [loop for loop in self.loops if loop.line < statement.line]
        return target._replace(position=self.loop_runs[around[-1]].turns if around else -1)

    def _give_up_on(self, statement: Statement) -> None:
        tries = self.function.tries
        tries[statement] = tries.get(statement, 1) - 1
        if not tries[statement]:
            del tries[statement]
            self.function.places.clear()

    def _settle(self, frame: FrameType) -> None:
        attempts, self._attempts, self._statement = self._attempts, [], None
        for attempt, taker in attempts:
            has_taken = self.tracer.takes.after(attempt, taker, frame)
            if has_taken and attempt.target.way == "last" and taker.frame is not frame:
                self.function.pops_for_caller[attempt.target.name] = None
                self._popped.append(attempt)

    def _taker(self, frame: FrameType, line: int, target: Target, scope: Scope) -> Taker:
        """A take outside any loop is that of the nearest caller that is in one."""
        call, name = self, target.name
        owner = scope[name[:-1]] if name[1:] else None
        inner = frame
        while not (call.loops or call.function.has_recursed) and inner.f_back:
            outer = self.tracer.running.get(inner.f_back)
            if outer is None:
                break
            name = name_in_caller(name, inner, outer.function.outline)
            call, inner = outer, inner.f_back
        if call is self or not (call.loops or call.function.has_recursed):
            call, inner, name = self, frame, target.name
        else:
            line = inner.f_lineno
        around = [loop for loop in call.loops if not (loop.is_for and loop.line == line)]
        run = call.loop_runs[around[-1]] if around else object()
        return Taker(call.function.take_sites[line], inner, name, owner, run)

    def _note_fronts(self, frame: FrameType) -> None:
        """A hand-written heap may overwrite its top before it pops its last item."""
        function = self.function
        names = function.pops_for_caller if function.recursion.steps else _popped_names(function)
        for name in names:
            if type(collection := Scope(frame)[name]) is list:
                self._fronts[id(collection)] = collection[:2]


def _popped_names(function: _Function) -> list[Name]:
    removals = (each for statement in function.tries for each in statement.removals)
    return [each.name[:-1] for each in removals if each.name[-1] == "pop" and each.name[1:]]


def _correct_for_heap(attempt: Attempt, front: list[Any], returned: object) -> None:
    """A heap's top is at index 0 or 1. What it pops is that item only if it has swapped the two first."""
    collection, record, popped = attempt.target.collection, attempt.record, attempt.item
    was_at_front = any(popped is item for item in front)
    if returned is not popped and holds(collection, popped):
        gone = (item for item in front if not holds(collection, item))
        record.taken[attempt.count] = next(gone, popped)
        record.ends.add("anywhere")
    elif was_at_front and attempt.size > len(front):
        record.ends.add("anywhere")
