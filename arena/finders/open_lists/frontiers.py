"""The collections that might be an open list, by the way in which the agent's code goes through them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, permutations
from typing import Literal

from tickscope.arena.finders.found import Clues, Waited
from tickscope.arena.finders.grids.columns import Record, Row, identity, rows_of
from tickscope.arena.finders.walking import Reached, look_up
from tickscope.arena.probing.probe import Reading, Site, StackFrame, Takes
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

VARIABLE_KEY = "open_list.variable"
_MAX_TAKES = 8
_MAX_FRAMES = 4
_MAX_LISTS = 5  # Of one frame.
_MAX_SCOPE = 80
_MAX_BUCKETS = 200


@dataclass
class Frontier:
    name: str
    style: Literal["taken", "levels", "recursion"]
    waiting: list[Row]  # As they are stored. Of a recursion, the outermost call first.
    frame: StackFrame | None
    taken: Sequence[Value] = ()  # Only the first few, unless there are `count` of them.
    count: int | None = None
    site: Site | None = None
    end: str | None = None  # As in `Takes`.
    has_grown: bool | None = None  # Since its first take.
    collection: Ref | None = None
    scope: Mapping[str, Value] = field(default_factory=dict)  # What its code can name.
    first_size: int | None = None
    sizes: Sequence[Value] = ()  # As in `Takes`.


def taken_from(clues: Clues) -> Iterator[Frontier]:
    recursive = {site.function for site in clues.reading.sites if site.kind == "recursion"}
    seen = set()
    plausible = (takes for takes in clues.reading.takes if _might_hold_nodes(takes))
    for takes in islice(plausible, _MAX_TAKES):
        is_backtracking = takes.end == "last" and takes.site.function in recursive
        if clues.has_other_search and _may_traverse_a_tree(takes):
            continue
        if takes.collection.id not in seen and not is_backtracking:
            seen.add(takes.collection.id)
            frontier = _frontier_of(takes, clues)
            if not _is_a_bucket(takes.collection, frontier.scope):
                yield frontier


def waiting_at(site: Site | None, reading: Reading) -> Waited:
    collections = [takes.collection for takes in reading.takes if takes.site == site]
    return {each.id: [row.value for row in rows_of(each)] for each in collections}


def _might_hold_nodes(takes: Takes) -> bool:
    collection = takes.collection
    read = collection.keys if collection.kind == "map" else collection.items
    some = [*takes.taken[:1], *read(1)]
    return bool(some) and not isinstance(some[0], Action | bool | None)


def _is_a_bucket(collection: Ref, scope: Mapping[str, Value]) -> bool:
    """One of several lists, as for each f, would pass for the whole open list."""
    for value in scope.values():
        if isinstance(value, Ref) and value.size > 1 and value.type_name != "tuple":
            first = value.items(1)[0]
            is_alike = isinstance(first, Ref) and first.type_name == collection.type_name
            if is_alike and identity(collection) in map(identity, value.items(_MAX_BUCKETS)):
                return True
    return False


def _may_traverse_a_tree(takes: Takes) -> bool:
    """As a stack does, or a list whose entries hold collections of their own kind."""
    node = next(iter(takes.taken[:1] or takes.collection.items(1)), None)
    if takes.end == "last" or not isinstance(node, Ref):
        return takes.end == "last"
    parts = (part for part in node.fields.values() if isinstance(part, Ref))
    items = (item for part in parts for item in part.items(len(Action)))
    return any(isinstance(item, Ref) and item.type_name == node.type_name for item in items)


def _frontier_of(takes: Takes, clues: Clues) -> Frontier:
    collection, has_grown = takes.collection, None
    if takes.first_size is not None:
        has_grown = collection.size + (takes.count or max(1, len(takes.taken))) > takes.first_size
        has_grown = has_grown or (False if takes.count is not None else None)
    reached = _reached(collection, clues)
    return Frontier(
        _name(reached, takes),
        "taken",
        rows_of(collection),
        takes.frame,
        takes.taken,
        takes.count,
        takes.site,
        takes.end,
        has_grown,
        collection,
        scope_of(takes.frame, reached, clues),
        takes.first_size,
        takes.sizes,
    )


def _reached(collection: Ref, clues: Clues) -> Reached | None:
    return next((each for each in clues.reached if each.ref.id == collection.id), None)


def _name(reached: Reached | None, takes: Takes) -> str:
    """As the searching call knows it, since that is the same at every step."""
    is_field = takes.variable.startswith(("self.", "this.")) or not (
        takes.frame and takes.variable.partition(".")[0] in takes.frame.variables
    )
    if reached and is_field and reached.frame is None:
        return reached.name
    return f"{takes.variable} in {takes.site.function}()"


def not_yet_taken_from(clues: Clues) -> Iterator[Frontier]:
    """Before the first take, only the name that was found at the decision's end tells of it."""
    reached = look_up(clues.reading, clues.given.get(VARIABLE_KEY, ""))
    if clues.action is None and reached and reached.ref.size:
        frame = reached.frame or next(iter(clues.reading.frames), None)
        if any(steps for _, steps in loops_in(frame, clues)[:1]) or reached.ref.size > 1:
            return
        scope = scope_of(frame, reached, clues)
        rows = rows_of(reached.ref)
        yield Frontier(reached.name, "taken", rows, frame, (), 0, None, "first", True, None, scope)


def recursions(clues: Clues) -> Iterator[Frontier]:
    for site, count in clues.reading.sites.items():
        frames = [each for each in clues.reading.frames if _is_in(site, each)]
        if site.kind == "recursion" and frames:
            running = [each for each in reversed(frames) if not each.has_returned]
            scope = scope_of(frames[0], None, clues)
            rows = [
                Row(Record(_arguments(each) | _items_at(depth, len(running), scope)))
                for depth, each in enumerate(running)
            ]
            last = [] if running else [Record(_arguments(frames[0]))]
            name = f"the calls of {site.function}()"
            yield Frontier(
                name, "recursion", rows, frames[0], last, count.steps, site, "last", scope=scope
            )


def _items_at(depth: int, calls: int, scope: Mapping[str, Value]) -> dict[str, Value]:
    """A list with one item for each running call may be the path that they share."""
    return {
        f"{name}[depth]": value.items(calls)[depth]
        for name, value in scope.items()
        if isinstance(value, Ref) and _is_list_of_nodes(value) and value.size == calls
        if isinstance(value.items(1)[0], Ref)
    }


def _is_in(site: Site, frame: StackFrame) -> bool:
    return (site.function, site.file) == (frame.function, frame.file)


def _arguments(frame: StackFrame) -> dict[str, Value]:
    """A recursion may go from node to node by a method, so `self` comes last but is kept."""
    return dict(sorted(frame.variables.items(), key=lambda each: each[0] in ("self", "this")))


def loops_in(frame: StackFrame | None, clues: Clues) -> list[tuple[Site, int]]:
    """With their steps, the outermost first."""
    sites = sorted(clues.reading.sites.items(), key=lambda each: each[0].line)
    return [
        (site, count.steps)
        for site, count in sites
        if site.kind == "loop" and frame and _is_in(site, frame)
    ]


def levels(clues: Clues) -> Iterator[Frontier]:
    """Nothing is taken from these: a loop goes through one list, and fills the next."""
    for frame in clues.reading.frames[:_MAX_FRAMES]:
        if not loops_in(frame, clues):
            continue
        scope = scope_of(frame, None, clues)
        lists = [
            (name, value)
            for name, value in frame.variables.items()
            if _is_list_of_nodes(value) and isinstance(value, Ref)
        ]
        for (first, level), (second, following) in permutations(lists[:_MAX_LISTS], 2):
            if level.id != following.id and level.size:
                name = f"{first}, then {second} in {frame.function}()"
                for start in _places_in(level, following, frame, scope, clues):
                    rows = rows_of(level)[start:] + rows_of(following)
                    yield Frontier(name, "levels", rows, frame, end="first", scope=scope)


def _is_list_of_nodes(value: Value) -> bool:
    if not (isinstance(value, Ref) and value.kind == "sequence"):
        return False
    is_record = value.type_name == "tuple" or bool(value.fields)
    return not is_record and not any(isinstance(item, Action | bool) for item in value.items(1))


def _places_in(
    level: Ref, following: Ref, frame: StackFrame, scope: Mapping[str, Value], clues: Clues
) -> list[int]:
    """How far a loop may have got in one level: by its variable, or by the counts of steps and cells."""
    held = set(map(identity, frame.variables.values()))
    places = [index + 1 for index, item in enumerate(level.items()) if identity(item) in held]
    for value in scope.values():
        if isinstance(value, Ref) and value.kind in ("set", "map"):
            earlier = value.size - level.size - following.size
            is_over = frame.has_returned
            places += [steps + is_over - earlier for _, steps in loops_in(frame, clues)]
    return [place for place in dict.fromkeys(places) if 0 <= place <= level.size]


def _possible_callers(frame: StackFrame | None, clues: Clues) -> Iterator[StackFrame]:
    """A call that returned before the search did is a helper, whose variables it never saw."""
    for each in clues.reading.frames:
        is_own = frame is not None and (each.function, each.file) == (frame.function, frame.file)
        if each.has_returned and (is_own or not (frame and frame.has_returned)):
            return
        if not is_own:
            yield each


def scope_of(frame: StackFrame | None, reached: Reached | None, clues: Clues) -> dict[str, Value]:
    """The searching call's variables, and the fields of the objects that it works for."""
    scope = dict(frame.variables) if frame else {}
    own = "this" if "this" in scope else "self"
    owners = [scope.pop(own, None), reached.holder.ref if reached and reached.holder else None]
    fields = [each.fields for each in (*owners, clues.reading.agent) if isinstance(each, Ref)]
    for name, value in fields[0].items():
        scope[f"{own}.{name}" if name in scope else name] = value
    outer = [each.variables for each in _possible_callers(frame, clues)][:_MAX_FRAMES]
    for variables in (*fields[1:], clues.reading.statics, *outer):
        for name, value in variables.items():
            if len(scope) < _MAX_SCOPE and name not in ("self", "this"):
                scope.setdefault(name, value)
    return scope
