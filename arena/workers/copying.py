"""A deep copy that can be thawed any number of times, closures and all.

It is a pickle that never leaves the process: those load several times faster than `deepcopy` copies.
"""

import io
import math
import pickle
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, Generic, TypeVar

from tickscope.engine import Event, Game, RolloutPolicy, SimulationContext, Sprite, State

_LOCKS = (type(threading.Lock()), type(threading.RLock()))
_CODE = (type, CodeType, ModuleType)
_SHARED = (*_CODE, *_LOCKS, SimulationContext, RolloutPolicy, Sprite, Event, Game)
_PLAIN = frozenset([type(None), bool, int, float, str, bytes, tuple])
_FUNCTION_PARTS = (
    "__defaults__",
    "__kwdefaults__",
    "__dict__",
    "__name__",
    "__qualname__",
    "__doc__",
)
_STATE_BYTES = 20_000  # A generous guess.

Value = TypeVar("Value")


@dataclass(frozen=True)
class FrozenCopy(Generic[Value]):
    pickled: bytes
    kept: list[object]  # What the pickle refers to by number.
    modules: dict[str, ModuleType]  # The user's. They must be in `sys.modules` to thaw it.

    @staticmethod
    def of(
        value: Value, modules: Mapping[str, ModuleType] = {}, max_bytes: float = math.inf
    ) -> "FrozenCopy[Value] | None":
        """None if it is too large, or holds something that cannot be copied, such as a generator."""
        buffer = _BoundedBuffer(max_bytes)
        pickler = _Pickler(buffer, modules)
        try:
            pickler.dump(value)
        except Exception:  # An agent's own __reduce__ may raise anything.
            return None
        return FrozenCopy(buffer.getvalue(), pickler.kept, dict(modules))

    def thaw(self) -> Value:
        kept = [each.clone() if isinstance(each, State) else each for each in self.kept]
        value: Value = _Unpickler(io.BytesIO(self.pickled), kept).load()
        return value

    @property
    def size(self) -> int:
        return len(self.pickled) + _STATE_BYTES * sum(isinstance(each, State) for each in self.kept)


class _BoundedBuffer(io.BytesIO):
    def __init__(self, max_bytes: float) -> None:
        self._max_bytes = max_bytes

    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > self._max_bytes:
            raise pickle.PicklingError("too large")
        return super().write(data)


class _Pickler(pickle.Pickler):
    def __init__(self, buffer: io.BytesIO, modules: Mapping[str, ModuleType]) -> None:
        super().__init__(buffer, pickle.HIGHEST_PROTOCOL)
        self.kept: list[object] = []
        self._numbers: dict[int, int] = {}
        self._originals: list[object] = []  # Held, so that no id is used twice.
        self._module_by_globals = {id(vars(module)): module for module in modules.values()}
        others = frozenset(sys.modules.keys() - modules.keys())
        self._libraries_own = _variables_in(others) if modules else {}

    def persistent_id(self, value: object) -> int | None:
        if type(value) in _PLAIN or not (isinstance(value, State) or self._is_shared(value)):
            return None
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self.kept)
            self._originals.append(value)
            self.kept.append(value.clone() if isinstance(value, State) else value)
        return self._numbers[id(value)]

    def reducer_override(self, value: Any) -> Any:
        """Pickle knows a function only by its name."""
        if isinstance(value, FunctionType):
            made_from = value.__code__, self._module_of(value), value.__closure__
            parts = {name: getattr(value, name) for name in _FUNCTION_PARTS}
            return _new_function, made_from, parts, None, None, _set_parts
        if isinstance(value, CellType):
            parts = {}
            with suppress(ValueError):  # It is empty.
                parts["cell_contents"] = value.cell_contents
            return CellType, (), parts, None, None, _set_parts
        if isinstance(value, staticmethod | classmethod):
            return type(value), (value.__func__,)
        return NotImplemented

    def _is_shared(self, value: object) -> bool:
        if isinstance(value, FunctionType):
            return not (self._module_of(value) and _has_variables(value))
        if isinstance(value, io.TextIOWrapper):  # A log is no memory.
            return value.closed or not value.readable()
        return isinstance(value, _SHARED) or id(value) in self._libraries_own

    def _module_of(self, function: FunctionType) -> ModuleType | None:
        """If it is one of the user's."""
        return self._module_by_globals.get(id(function.__globals__))


class _Unpickler(pickle.Unpickler):
    def __init__(self, buffer: io.BytesIO, kept: list[object]) -> None:
        super().__init__(buffer)
        self._kept = kept

    def persistent_load(self, number: int) -> object:
        return self._kept[number]


@lru_cache(maxsize=1)
def _variables_in(module_names: frozenset[str]) -> dict[int, object]:
    """By id. After `from random import choice`, a copy must still draw from the seeded generator."""
    namespaces = (getattr(sys.modules[name], "__dict__", {}) for name in module_names)
    return {id(value): value for namespace in namespaces for value in list(namespace.values())}


def _has_variables(function: FunctionType) -> bool:
    return any(
        (function.__closure__, function.__defaults__, function.__kwdefaults__, vars(function))
    )


def _new_function(
    code: CodeType, module: ModuleType, closure: tuple[CellType, ...] | None
) -> FunctionType:
    return FunctionType(code, vars(module), closure=closure)


def _set_parts(target: object, parts: dict[str, object]) -> None:
    for name, part in parts.items():
        setattr(target, name, part)
