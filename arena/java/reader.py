"""A Java agent's objects as `Ref`s. java/tickscope/ObjectReader.java sends them in batches."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tickscope.arena.java.messages import decoder
from tickscope.arena.probing.values import MAX_ITEMS, Kind, Ref, SeenState, Value
from tickscope.engine import Action, Outcome, SimulationContext, State
from tickscope.engine.core import java_bridge

_FIRST_ITEMS = 32  # Of a collection whose size is asked for, since they are often wanted next.
_OUTCOMES = (None, Outcome.WIN, Outcome.LOSS)


class Shape(NamedTuple):
    """What the objects of a class have in common."""

    name: str
    kind: Kind
    is_users: bool
    field_names: list[str]


class Contents(NamedTuple):
    id: int
    fields: list[Value]
    size: int
    items: list[Any]  # The first of them. A map has keys and values by turns, a state its figures.


class Objects:
    """Those of one moment."""

    def __init__(self, reader: Any, context: SimulationContext, root_tick: int) -> None:
        self.reader = reader
        self.context = context
        self.root_tick = root_tick
        self._shapes: dict[int, Shape] = {}
        self._refs: dict[int, JavaRef] = {}
        self.decode = decoder(self._ref)

    def fetch(self, wanted: "JavaRef", max_items: int) -> Contents:
        for row in filter(None, self.decode(self.reader.contents(wanted.id, max_items))):
            # Of an object that was met at an earlier moment, and not yet at this one, there is no Ref.
            if ref := self._refs.get(row[0]):
                ref.contents = Contents(*row)
        assert wanted.contents
        return wanted.contents

    def _ref(self, number: int, shape: int) -> "JavaRef":
        ref = self._refs.get(number)
        if ref is None:
            if shape not in self._shapes:
                self._shapes[shape] = Shape(*decoder()(self.reader.shape(shape)))
            ref = self._refs[number] = JavaRef(number, self._shapes[shape], self)
        return ref


class JavaRef(Ref):
    def __init__(self, number: int, shape: Shape, objects: Objects) -> None:
        self.id = number
        self.type_name, self.kind, self.is_users, self._field_names = shape
        self.contents: Contents | None = None
        self._objects = objects
        self._fields: dict[str, Value] | None = None

    def __repr__(self) -> str:
        return f"<{self.type_name} {self.id}>"

    @property
    def size(self) -> int:
        return self._read().size

    @property
    def fields(self) -> Mapping[str, Value]:
        if self._fields is None:
            values = self._read().fields if self._field_names else ()
            self._fields = dict(zip(self._field_names, values, strict=True))
        return self._fields

    def items(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        if self.kind == "map":
            return self._stored(limit, 2)[1::2]
        return self._stored(limit, 1) if self.kind in ("sequence", "set") else ()

    def keys(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        return self._stored(limit, 2)[::2] if self.kind == "map" else ()

    @property
    def state(self) -> SeenState | None:
        if self.kind != "state" or not self._read().items:
            return None
        tick, score, outcome, column, row, is_of_this_decision, step = self._read().items
        has_step = is_of_this_decision and step >= 0
        trail = self._objects.context.trail(step) if has_step else []
        is_traced = is_of_this_decision and len(trail) == tick - self._objects.root_tick
        path = tuple(Action(action) for action, _, _ in trail) if is_traced else None
        cell = (column, row)
        return SeenState(tick, score, _OUTCOMES[outcome], cell, path, step if has_step else None)

    def held_state(self) -> State | None:
        if self.state is None:
            return None
        self._objects.reader.load(self.id)
        return java_bridge.working_state()

    def _read(self) -> Contents:
        return self.contents or self._objects.fetch(self, _FIRST_ITEMS)

    def _stored(self, limit: int, width: int) -> list[Value]:
        contents = self.contents
        if contents is None or len(contents.items) < width * min(limit, contents.size):
            contents = self._objects.fetch(self, min(limit, MAX_ITEMS))
        return contents.items[: width * limit]
