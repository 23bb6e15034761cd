"""Telling whether a value has changed, when each moment is read in another replay."""

from collections import deque
from collections.abc import Collection, Iterable

from tickscope.arena.probing.values import Ref, Value

MAX_OBJECTS = 60  # Within one value, the nearest first.
MAX_ITEMS = 2000  # Of each collection. Its size always counts.


class Digests:
    """Of one reading. They can be compared between processes with the same hash seed."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[int, list[Ref]]] = {}

    def of(self, values: Iterable[Value], holders: Collection[int] = ()) -> int:
        """It does not follow a link back to one of `holders`, or a node would change with its parent."""
        values = list(values)
        digests = [hash(tuple(map(_token, values)))]
        seen = set(holders)
        waiting = deque(value for value in values if isinstance(value, Ref))
        while waiting and len(digests) <= MAX_OBJECTS:
            ref = waiting.popleft()
            if ref.id in seen and not any(ref is value for value in values):
                continue
            seen.add(ref.id)
            digest, inner = self._shallow(ref)
            digests.append(digest)
            waiting += inner[:MAX_OBJECTS]
        return hash(tuple(digests))

    def _shallow(self, ref: Ref) -> tuple[int, list[Ref]]:
        if ref.id not in self._known:
            self._known[ref.id] = _read(ref)
        return self._known[ref.id]


def _read(ref: Ref) -> tuple[int, list[Ref]]:
    """A digest of its own scalars, and the objects that it holds."""
    if state := ref.state:  # Its path is from the decision's state, so that changes by itself.
        return hash((state.tick, state.score, state.cell, str(state.outcome))), []
    parts = list(ref.fields.values())
    if ref.kind == "map":
        parts += ref.keys(MAX_ITEMS)
    if ref.kind in ("sequence", "set", "map"):
        parts += ref.items(MAX_ITEMS)
    inner = [part for part in parts if isinstance(part, Ref)]
    if ref.kind == "set" and any(each.kind == "object" for each in inner[:1]):
        # Its order may go by addresses, which differ from replay to replay.
        items = inner if ref.size <= MAX_ITEMS else []
        fields = sorted(tuple(map(_token, item.fields.values())) for item in items)
        return hash((ref.size, *fields)), []
    return hash((ref.size, *map(_token, parts))), inner


def _token(value: Value) -> str:
    """Text, since -1 and -2 have one hash, and NaN has many."""
    if isinstance(value, Ref):
        return value.type_name
    return hex(value) if type(value) is int else repr(value)
