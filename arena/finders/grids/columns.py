"""The items of a collection, read as the rows of a table."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tickscope.arena.finders.accessors import ITSELF, Accessor, is_number, part_of, parts_of
from tickscope.arena.probing.values import MAX_ITEMS, Ref, SeenState, Value
from tickscope.engine import Action

LAST = -1
MAP_VALUE = Accessor("its value", ("(value)",))
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_MAX_DEPTH = 4
_MAX_COLUMNS = 60
_MAX_FROZEN = 8


class Record(Ref):
    """Variables that belong together, as if they were one object's fields."""

    def __init__(self, fields: Mapping[str, Value]) -> None:
        self.id, self.type_name, self.kind, self.is_users = -id(self), "", "object", True
        self._fields = fields

    @property
    def fields(self) -> Mapping[str, Value]:
        return self._fields


class Row:
    """An item, which remembers the parts that have been read. A map's key has its value as a part."""

    __slots__ = ("_parts", "value")

    def __init__(self, value: Value, map_value: Value = None) -> None:
        self.value = value
        self._parts: dict[tuple[str | int, ...], Value] = {(): value, MAP_VALUE.steps: map_value}

    @classmethod
    def with_part(cls, way: Accessor, part: Value) -> "Row":
        """A row of which only this part is known."""
        row = cls(None if way.steps else part)
        row._parts[way.steps] = part
        return row

    def __getitem__(self, way: Accessor) -> Value:
        steps, parts = way.steps, self._parts
        return parts[steps] if steps in parts else self._part(steps)

    def _part(self, steps: tuple[str | int, ...]) -> Value:
        if steps not in self._parts:
            self._parts[steps] = _part_of(self._part(steps[:-1]), steps[-1])
        return self._parts[steps]


def _part_of(whole: Value, step: str | int) -> Value:
    if isinstance(whole, str) and isinstance(step, int):
        numbers = _NUMBER.findall(whole)
        return float(numbers[step]) if step < len(numbers) else None
    if not isinstance(whole, Ref):
        return None
    if step == LAST:
        return whole.items()[-1] if whole.kind == "sequence" and whole.size else None
    return part_of(whole, step)


@dataclass(frozen=True)
class Column:
    way: Accessor
    values: Sequence[Value]  # In the rows that have one.
    is_full: bool  # Whether nearly all of them have.
    is_list: bool  # Of any length, such as a path. A tuple of coordinates is none.

    @property
    def is_numeric(self) -> bool:
        return self.is_full and all(map(is_number, self.values))


def columns_of(rows: Sequence[Row]) -> list[Column]:
    """The rows themselves and their parts, the nearest first. A link to a parent is not followed."""
    columns: list[Column] = []
    ways: list[tuple[Accessor, frozenset[str]]] = [(ITSELF, frozenset()), (MAP_VALUE, frozenset())]
    for way, classes_above in ways:
        values = [value for row in rows if (value := row[way]) is not None]
        if not values or len(columns) >= _MAX_COLUMNS:
            continue
        is_full = len(values) >= max(1, 0.9 * len(rows) - (len(rows) > 2))
        column = Column(way, values, is_full, _are_lists(values))
        columns.append(column)
        first = values[0]
        own_class = first.type_name if isinstance(first, Ref) and first.kind == "object" else None
        # What all rows share, such as the agent or the problem, says nothing about any of them.
        is_shared = (
            own_class is not None and len(values) > 2 and len(set(map(identity, values))) == 1
        )
        if is_shared or way.name.endswith(".this"):
            continue
        if own_class not in classes_above and len(way.steps) < _MAX_DEPTH:
            above = classes_above if own_class is None else classes_above | {own_class}
            ways += [(way.then(name, step), above) for name, step in _steps_into(column)]
    return columns


def _steps_into(column: Column) -> Iterator[tuple[str, str | int]]:
    first = column.values[0]
    if column.is_list:
        yield "[-1]", LAST
    elif isinstance(first, str):
        for index in range(min(4, len(_NUMBER.findall(first)))):
            yield f"[number {index + 1}]", index
    elif isinstance(first, Ref):
        for name, step, _ in parts_of(first):
            yield name, step


def _are_lists(values: Sequence[Value]) -> bool:
    lists = [each for each in values if isinstance(each, Ref) and each.kind == "sequence"]
    if len(lists) < len(values) or lists[0].fields:
        return False
    sizes = {each.size for each in lists}
    if len(sizes) > 1 or max(sizes) <= 1 or max(sizes) > 12:
        return True
    items = lists[0].items()
    kinds = {item.type_name if isinstance(item, Ref) else None for item in items}
    is_uniform = len(kinds) == 1 and None not in kinds and lists[0].type_name != "tuple"
    return is_uniform or all(isinstance(item, Action) for item in items)


def state_of(value: Value) -> SeenState | None:
    return value.state if isinstance(value, Ref) and value.kind == "state" else None


def frozen(value: Value, depth: int = 2) -> Hashable:
    """Equal for values that a set would most likely take for the same: short tuples, and points."""
    if not isinstance(value, Ref):
        return value
    if depth and value.kind == "sequence" and value.size <= _MAX_FROZEN:
        return tuple(frozen(item, depth - 1) for item in value.items())
    parts = value.fields.values()
    if 0 < len(parts) <= 4 and all(isinstance(part, int | float | str) for part in parts):
        return value.type_name, *parts
    return Ref, value.id


def identity(value: Value) -> Hashable:
    return (Ref, value.id) if isinstance(value, Ref) else value


def rows_of(collection: Ref, limit: int = MAX_ITEMS) -> list[Row]:
    if collection.kind == "map":
        return list(map(Row, collection.keys(limit), collection.items(limit)))
    return list(map(Row, collection.items(limit)))
