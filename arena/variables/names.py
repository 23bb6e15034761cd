"""Every value has a name that holds from step to step and from tick to tick.

Such as `self.root.children[2].visits`, `search().best`, `self.seen[(3, 4)]` or `len(self.open)`. A name
is only ever looked up, and never evaluated.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tickscope.arena.evidence import plain
from tickscope.arena.probing.probe import Reading, StackFrame
from tickscope.arena.probing.values import MAX_ITEMS, Ref, Value
from tickscope.arena.variables.texts import CUT, Wording
from tickscope.engine import Action

MAX_NAME = 500

_MAX_KEY = 80
_SIZE = re.compile(r"len\((.+)\)|(.+)\.(?:size\(\)|length)")
_CALL = re.compile(r"(?:len\()?[^\[(]+\(\)(?:#\d+)?\.(?!$)")
_POSITION = re.compile(r"\[(#?)([0-9]{1,9})\]")
_AGENT = re.compile(r"^(?:self|this)\b")

Numbers = dict[str, float | None]
"""By name. None if the name is not that of a number just then."""


class Part(NamedTuple):
    suffix: str  # What it adds to its holder's name.
    label: str
    value: Value
    key: Value = None


@dataclass(frozen=True)
class Call:
    name: str
    frame: StackFrame


def calls_in(reading: Reading) -> list[Call]:
    """The running ones, innermost first, and then those that have returned, in a fixed order.

    Calls of one function are numbered from the outermost, so that a deeper one renames none.
    """
    running = [frame for frame in reading.frames if not frame.has_returned]
    returned = [frame for frame in reading.frames if frame.has_returned]
    returned.sort(key=lambda frame: (frame.function, frame.file))
    counts: Counter[str] = Counter()

    def named(frame: StackFrame) -> Call:
        counts[frame.function] += 1
        number = f"#{counts[frame.function]}" if counts[frame.function] > 1 else ""
        return Call(f"{plain.text(frame.function)}(){number}", frame)

    outermost_first = [named(frame) for frame in reversed(running)]
    return [*reversed(outermost_first), *map(named, returned)]


def is_local(name: str) -> bool:
    """Whether it begins in a call. Only a thorough probe is sure to see that."""
    return _CALL.match(name) is not None


def fields_of(fields: Mapping[str, Value], dot: str = ".") -> list[Part]:
    labelled = ((plain.text(name), value) for name, value in fields.items())
    return [Part(dot + label, label, value) for label, value in labelled]


def items_of(ref: Ref, wording: Wording, start: int, stop: int) -> Iterator[Part]:
    """An entry of a map or a set goes by its key, or by its position if the key is too long to write."""
    items = ref.items(stop)[start:]
    if ref.kind == "sequence":
        for index, item in enumerate(items, start):
            yield Part(f"[{index}]", f"[{index}]", item)
        return
    keys = ref.keys(stop)[start:] if ref.kind == "map" else items
    for index, (key, item) in enumerate(zip(keys, items, strict=False), start):
        text = wording.text(key)
        suffix = f"[#{index}]" if len(text) > _MAX_KEY or CUT in text else f"[{text}]"
        yield Part(suffix, plain.text(text, _MAX_KEY) if ref.kind == "map" else "item", item, key)


def as_number(value: Value) -> float | None:
    """A truth value counts as 0 or 1."""
    if isinstance(value, Action) or not isinstance(value, int | float):
        return None
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def has_size(value: Value) -> bool:
    return isinstance(value, Ref) and value.kind in ("sequence", "set", "map")


def read_numbers(reading: Reading, names: Iterable[str], wording: Wording) -> Numbers:
    roots = [Part(wording.agent, "", reading.agent), *fields_of(reading.statics, dot="")]
    for call in calls_in(reading):
        roots += fields_of(call.frame.variables, dot=f"{call.name}.")

    def value_of(name: str) -> Value:
        return _among(roots, _AGENT.sub(wording.agent, name), wording)

    def number_of(name: str) -> float | None:
        sized = _SIZE.fullmatch(name)
        collection = value_of(sized[1] or sized[2]) if sized else None
        if isinstance(collection, Ref) and has_size(collection):
            return float(collection.size)
        return as_number(value_of(name))

    return {name: number_of(name) for name in names}


def _among(parts: Iterable[Part], name: str, wording: Wording) -> Value:
    for part in parts:
        if name == part.suffix:
            return part.value
        if isinstance(part.value, Ref) and name.startswith((f"{part.suffix}.", f"{part.suffix}[")):
            found = _within(part.value, name.removeprefix(part.suffix), wording)
            if (
                found is not None
            ):  # Otherwise a static may have a longer name, such as `Node.count`.
                return found
    return None


def _within(ref: Ref, name: str, wording: Wording) -> Value:
    if name.startswith("."):
        return _among(fields_of(ref.fields), name, wording)
    if not has_size(ref):
        return None
    position = _POSITION.match(name)
    if position and (position[1] or ref.kind == "sequence"):
        index = int(position[2])
        found = ref.items(min(index + 1, MAX_ITEMS))[index:]
        return _among((Part(position[0], "", item) for item in found), name, wording)
    typed = re.sub(r"^\['([^']*)'\]", r'["\1"]', name)  # Python has either kind of quotes.
    return _among(items_of(ref, wording, 0, MAX_ITEMS), typed, wording)
