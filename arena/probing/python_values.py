"""A Python agent's data as `Value`s."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import islice
from queue import Queue
from random import Random
from types import FunctionType, GeneratorType, GetSetDescriptorType, ModuleType
from typing import Any

from tickscope.agents.budget import Budget
from tickscope.arena.probing.python_code import is_users_class, is_users_code
from tickscope.arena.probing.python_objects import (
    attribute_of,
    class_attribute,
    fields_of,
    is_a,
    keys_in_order,
    storage_of,
    values_in_order,
)
from tickscope.arena.probing.values import MAX_ITEMS, Kind, Ref, SeenState, Value
from tickscope.engine import Action, Event, SimulationContext, Sprite, State

_OPAQUE = (type, ModuleType, Random, Budget, SimulationContext)
_SCALARS: list[tuple[type, Callable[[Any], Value]]] = [
    (int, int.__index__),
    (float, float.__float__),
    (str, str.__str__),
]
_KINDS: dict[type, Kind] = {dict: "map", set: "set", frozenset: "set"}


def value_of(value: Any, context: SimulationContext, place: object = None) -> Value:
    """`place` identifies a value that is made anew each time that it is read, such as an array's row."""
    cls = type(value)
    if cls is int or cls is float or cls is str or cls is bool or cls is Action or value is None:
        return value  # type: ignore[no-any-return]
    if cls is tuple or cls is list:
        return _Collection(value, context, place)
    if cls is State:
        return _State(value, context, place)
    if issubclass(cls, Enum):
        return value_of(attribute_of(value, "_name_"), context)
    for base, as_base in _SCALARS:
        if issubclass(cls, base):
            return as_base(value)
    if storage_of(value):
        return _Collection(value, context, place)
    if cls is Sprite or cls is Event:
        return _Observation(value, context, place)
    if (numpy := sys.modules.get("numpy")) and issubclass(cls, (numpy.generic, numpy.ndarray)):
        return _numpy_value(numpy, value, context, place)
    return _Object(value, context, place)


def variables_of(variables: Mapping[str, Any], context: SimulationContext) -> dict[str, Value]:
    """Less those that the compiler has added, such as a comprehension's `.0`."""
    return {
        name: value_of(value, context)
        for name, value in variables.items()
        if type(name) is str and not name.startswith((".", "@", "__class__"))
    }


def collection_of(collection: object, context: SimulationContext, skipped: int = 0) -> Ref:
    """Without its first items, if the agent has walked past those."""
    ref = _Collection(collection, context, None)
    ref.skipped = skipped
    return ref


def object_of(value: object, context: SimulationContext) -> Ref:
    return _Object(value, context, None)


def _numpy_value(numpy: Any, value: Any, context: SimulationContext, place: object) -> Value:
    if is_a(value, numpy.longdouble):
        return float(value)  # Its `item` is itself.
    if is_a(value, numpy.generic):
        item = numpy.generic.item(value)
        return (
            value_of(item, context, place or id(value)) if type(item) is not type(value) else None
        )
    plain = numpy.ndarray.view(value, numpy.ndarray)
    if plain.ndim == 0:
        return value_of(plain[()], context, place or id(value))
    ref = _Array(value, context, place)
    ref.array = plain
    return ref


class _PythonRef(Ref):
    def __init__(self, value: Any, context: SimulationContext, place: object) -> None:
        self._value = value
        self._context = context
        self.id = id(value) if place is None else -1 - hash(place) % 2**52

    @property
    def type_name(self) -> str:  # type: ignore[override]
        return str(class_attribute(type(self._value), "__name__"))

    @property
    def is_users(self) -> bool:  # type: ignore[override]
        return is_users_class(type(self._value))

    def _first(self, values: Iterable[object], limit: int) -> list[Value]:
        return [value_of(each, self._context) for each in islice(values, limit)]


class _Object(_PythonRef):
    @property
    def kind(self) -> Kind:  # type: ignore[override]
        is_open = not is_a(self._value, _OPAQUE)
        return "object" if is_open and (self.fields or self.is_users) else "other"

    @cached_property
    def fields(self) -> Mapping[str, Value]:
        return variables_of(self._raw_fields(), self._context)

    def _raw_fields(self) -> Mapping[str, object]:
        value = self._value
        if is_a(value, _OPAQUE):
            return {}
        if type(value) is FunctionType:
            return _cells_of(value)
        if type(value) is GeneratorType:
            frame = value.gi_frame
            return frame.f_locals if frame and is_users_code(frame.f_code) else {}
        if type(value) is complex:
            return {"real": value.real, "imag": value.imag}
        return fields_of(value)


def _cells_of(function: FunctionType) -> dict[str, object]:
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It is empty.
            cells[name] = cell.cell_contents
    return cells


class _Collection(_PythonRef):
    skipped = 0
    _base: Any
    _storage: Any
    _items: Sequence[Value] = ()  # As many as have been read, as is the next.
    _keys: Sequence[Value] = ()

    def __init__(self, value: Any, context: SimulationContext, place: object) -> None:
        super().__init__(value, context, place)
        self._base, self._storage = storage_of(value) or (tuple, ())
        self.kind = _KINDS.get(self._base, "sequence")

    @property
    def size(self) -> int:
        try:
            return max(0, int(self._base.__len__(self._storage)) - self.skipped)
        except OverflowError:  # Of a range.
            return sys.maxsize

    @cached_property
    def fields(self) -> Mapping[str, Value]:
        value = self._value
        if type(value) is self._base or is_a(value, Queue):
            return {}
        fields = fields_of(value)
        names = attribute_of(value, "_fields")
        if self._base is tuple and type(names) is tuple:
            fields = dict(zip(names, tuple.__iter__(value), strict=False)) | fields
        return variables_of(fields, self._context)

    def items(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        if len(self._items) < min(limit, self.size):
            is_map = self._base is dict
            stored = (
                values_in_order(self._storage) if is_map else self._base.__iter__(self._storage)
            )
            self._items = self._first(islice(stored, self.skipped, None), limit)
        return self._items[:limit]

    def keys(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        if self._base is dict and len(self._keys) < min(limit, self.size):
            self._keys = self._first(keys_in_order(self._storage), limit)
        return self._keys[:limit]


class _Array(_PythonRef):
    """Of NumPy. One of several dimensions is a sequence of sequences."""

    kind = "sequence"
    array: Any

    @property
    def size(self) -> int:
        return len(self.array)

    def items(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        first = self.array[:limit]
        if first.ndim == 1 and first.dtype.kind in "biufO":
            return self._first(first.tolist(), limit)
        return [value_of(row, self._context, (self.id, index)) for index, row in enumerate(first)]


class _Observation(_PythonRef):
    """A sprite or an event. Their properties are the engine's own."""

    kind = "object"

    @cached_property
    def fields(self) -> Mapping[str, Value]:
        return {
            name: value_of(getattr(self._value, name), self._context, (self.id, name))
            for name, descriptor in vars(type(self._value)).items()
            if type(descriptor) is GetSetDescriptorType and not name.startswith("_")
        }


class _State(_PythonRef):
    kind = "state"

    @cached_property
    def state(self) -> SeenState:
        state: State = self._value
        avatar, block = state.avatar, state.block_size
        cell = (avatar.x / block, avatar.y / block)
        path, step = state._origin(self._context)
        return SeenState(state.tick, state.score, state.outcome, cell, path, step)

    def held_state(self) -> State:
        state: State = self._value
        return state.clone()
