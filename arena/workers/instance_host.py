"""Making the decisions of an agent again that a script or a notebook has made, in that process.

It has no file to be loaded from. So it is copied before it plays, with the variables that its code
names. While a copy decides, those variables have the copy's values, and afterwards the user's again.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from types import ModuleType

from tickscope.agents.parameters import Value
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.inspection import Inspection
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import AgentError, Failure, failure_of
from tickscope.arena.global_rngs import libraries_undisturbed
from tickscope.arena.host import DecisionRequest
from tickscope.arena.memory import Memory, MemoryKeeper
from tickscope.arena.probing.python_code import UsersCode, class_variables, is_users_module
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.workers.copying import FrozenCopy
from tickscope.arena.workers.in_process_host import InProcessHost

_MAX_BYTES = 250_000  # Every `play` makes a copy, which must not cost much beside a game.
_CLOCKS = frozenset(
    {"now", "time", "time_ns", "monotonic", "perf_counter", "perf_counter_ns", "process_time"}
)

_Values = tuple[dict[int, object], dict[int, object], list[dict[str, object]]]
"""Of the globals and the closures' cells, by their number, and of each class."""


class _Variables:
    """All that an agent's code can change outside the agent."""

    def __init__(self, code: UsersCode) -> None:
        self._globals = list(code.globals())
        self._cells = code.cells
        self._classes = code.classes

    def capture(self) -> _Values:
        """The values themselves, and not copies."""
        named = enumerate(self._globals)
        globals_ = {number: module[name] for number, (module, name) in named if name in module}
        cells = {}
        for number, cell in enumerate(self._cells):
            with suppress(ValueError):  # It is empty.
                cells[number] = cell.cell_contents
        return globals_, cells, [class_variables(cls) for cls in self._classes]

    def put_in_place(self, values: _Values) -> None:
        globals_, cells, classes = values
        for number, (module, name) in enumerate(self._globals):
            if number in globals_:
                module[name] = globals_[number]
            else:
                module.pop(name, None)
        for number, value in cells.items():
            self._cells[number].cell_contents = value
        for cls, wanted in zip(self._classes, classes, strict=True):
            for name in class_variables(cls).keys() - wanted.keys():
                delattr(cls, name)
            for name, value in wanted.items():
                setattr(cls, name, value)


class InstanceCopy(MemoryKeeper):
    """An agent as it was before its game."""

    def __init__(self, agent: object, info: AgentInfo) -> None:
        code = UsersCode(agent)
        self.info = info
        self.variables = _Variables(code)
        self._start = FrozenCopy.of((agent, self.variables.capture()), _users_modules(), _MAX_BYTES)
        if self._start and any(each is agent for each in self._start.kept):
            self._start = (
                None  # A library's variable has it, so the copy would be the agent itself.
            )
        self.will_repeat = self._start is not None and _CLOCKS.isdisjoint(code.names)

    def new_driver(self, spec: AgentSpec, parameters: dict[str, Value], seed: int) -> Driver:
        if self._start is None:
            raise AgentError(Failure("The agent could not be copied."))
        agent, values = self._start.thaw()
        self.variables.put_in_place(values)
        return Driver(agent, seed)

    def set_aside(self, driver: Driver) -> Memory:
        return _Live(self.variables, driver, self.variables.capture())

    def checkpoint(self, driver: Driver) -> Memory | None:
        copy = FrozenCopy.of((driver, self.variables.capture()), _users_modules())
        return _Frozen(self.variables, copy) if copy else None


class InstanceHost(InProcessHost):
    def __init__(self, copy: InstanceCopy) -> None:
        super().__init__(keeper=copy)
        self._variables = copy.variables

    def inspect(
        self, request: DecisionRequest, recorded: Decision, depth: Depth, moment: Moment | None
    ) -> Inspection:
        try:
            with self._unnoticed():
                return super().inspect(request, recorded, depth, moment)
        except Exception as error:
            raise AgentError(failure_of(error)) from None

    @contextmanager
    def _unnoticed(self) -> Iterator[None]:
        users, printed = self._variables.capture(), io.StringIO()
        try:
            with libraries_undisturbed(), redirect_stdout(printed), redirect_stderr(printed):
                yield
        finally:
            self._variables.put_in_place(users)


@dataclass(frozen=True)
class _Live:
    variables: _Variables
    driver: Driver
    values: _Values
    size = 0

    def resume(self) -> Driver:
        self.variables.put_in_place(self.values)
        return self.driver


@dataclass(frozen=True)
class _Frozen:
    variables: _Variables
    copy: FrozenCopy[tuple[Driver, _Values]]

    @property
    def size(self) -> int:
        return self.copy.size

    def resume(self) -> Driver:
        return _Live(self.variables, *self.copy.thaw()).resume()


def _users_modules() -> dict[str, ModuleType]:
    modules = list(sys.modules.items())
    return {
        name: each for name, each in modules if type(each) is ModuleType and is_users_module(each)
    }
