"""A bounded walk over all that can be read of an agent, and the names by which its code knows it."""

import heapq
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from tickscope.arena.probing.probe import Reading, StackFrame
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

MAX_REACHED = 400
MAX_DEPTH = 5
_LOCALS_HANDICAP = 2.5
_FIRST_ITEMS = 3  # The items of one collection are much alike.
_FIRST_ENTRIES = 12  # But a small map may stand for an object.


@dataclass(slots=True, eq=False)
class Reached:
    ref: Ref
    path: str  # From a field of the agent, a static or a local, such as `player.trees[0]`.
    depth: int = 0
    frame: StackFrame | None = None  # If the path begins with a local.
    holder: "Reached | None" = None

    @property
    def name(self) -> str:
        """The same at every tick and step, such as `player.root` or `root in search()`."""
        return f"{self.path} in {self.frame.function}()" if self.frame else self.path

    def parts(self) -> Iterator["Reached"]:
        """Its fields, and its first few items."""
        ref = self.ref
        named = [(f".{name}", value) for name, value in ref.fields.items()]
        if ref.kind == "map":
            first = _FIRST_ENTRIES if ref.size <= _FIRST_ENTRIES else _FIRST_ITEMS
            entries = zip(ref.keys(first), ref.items(first), strict=False)
            named += [(f"[{key_text(key)}]", value) for key, value in entries]
        elif ref.kind in ("sequence", "set"):
            named += [(f"[{index}]", item) for index, item in enumerate(ref.items(_FIRST_ITEMS))]
        for suffix, value in named:
            if is_readable(value):
                assert isinstance(value, Ref)
                yield Reached(value, self.path + suffix, self.depth + 1, self.frame, self)


def key_text(key: Value) -> str:
    if isinstance(key, Action):
        return key.name
    if isinstance(key, Ref):
        return "…"
    return f'"{key}"' if isinstance(key, str) else str(key)


def is_readable(value: object) -> bool:
    return isinstance(value, Ref) and value.kind not in ("state", "other")


def variables(reading: Reading) -> list[Reached]:
    """The agent's fields, the statics, and then the locals in the order of the frames."""
    scopes = [(None, reading.agent.fields), (None, reading.statics)]
    return [
        Reached(value, name, 0, frame)
        for frame, scope in [*scopes, *((frame, frame.variables) for frame in reading.frames)]
        for name, value in scope.items()
        if isinstance(value, Ref) and is_readable(value) and value.id != reading.agent.id
    ]


def walk(reading: Reading, limit: int = MAX_REACHED, depth: int = MAX_DEPTH) -> list[Reached]:
    """Each object and collection once, the nearest first.

    A short way from a field names it before a local does, since that name holds at every step.
    """
    order = count()
    waiting = [(_distance(each), next(order), each) for each in variables(reading)]
    heapq.heapify(waiting)
    seen = {reading.agent.id}
    reached: list[Reached] = []
    while waiting:
        _, _, each = heapq.heappop(waiting)
        is_variable = each.depth == 0  # The fields must not crowd out the locals.
        if each.ref.id in seen or len(reached) >= 2 * limit:
            continue
        seen.add(each.ref.id)
        reached.append(each)
        has_room = is_variable or len(reached) + len(waiting) < limit
        if each.depth < depth and has_room:
            for part in each.parts():
                heapq.heappush(waiting, (_distance(part), next(order), part))
    return reached


def _distance(each: Reached) -> float:
    return each.depth + (_LOCALS_HANDICAP if each.frame else 0)


def look_up(reading: Reading, name: str) -> Reached | None:
    """What has this name now, though it may have a shorter one too."""
    waiting = deque(variables(reading))
    while waiting:
        each = waiting.popleft()
        if each.name == name:
            return each
        if name.startswith((f"{each.path}.", f"{each.path}[")):
            waiting.extend(each.parts())
    return None
