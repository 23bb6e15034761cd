"""Trees whose nodes are keys of maps or indexes of lists, such as `visits[node]` and `total[node]`."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tickscope.arena.finders.accessors import ITSELF, Accessor, accessors_of, is_number
from tickscope.arena.finders.action_codes import as_action
from tickscope.arena.finders.trees.shapes import (
    MAX_CHILDREN,
    Branch,
    Reader,
    Shape,
    entries_of,
    joined,
    linked_shape,
    readers_on_parent,
)
from tickscope.arena.finders.walking import Reached
from tickscope.arena.probing.values import Ref, Value

BY_PATH = "keys that are one action longer"
_MAX_NODES = 30_000
_MAX_TABLES = 12

Table = Mapping[Hashable, Value]
Links = dict[Hashable, list[tuple[Value, Hashable]]]
"""By a node's key: for each child, its slot among the children and its own key."""


@dataclass(frozen=True)
class Tables(Shape):
    link_name: str
    tables: Mapping[str, Table]  # By names such as `visits[node]`.
    links: Links
    top: Hashable

    @property
    def name(self) -> str:
        return self.link_name

    def root(self) -> Branch:
        return self._branch(None, None, self.top)

    def _branch(self, parent: Branch | None, slot: Value, at: Hashable) -> Branch:
        values = (table.get(at) for table in self.tables.values())
        record = next((each for each in values if isinstance(each, Ref)), None)
        return Branch(parent, slot, None, record, at)

    def _read_children(self, branch: Branch) -> list[Branch]:
        return [self._branch(branch, slot, at) for slot, at in self.links.get(branch.at, ())]

    def readers(self, sample: Sequence[Branch]) -> dict[str, Reader]:
        readers = {}
        for name, table in self.tables.items():
            for way in [ITSELF, *accessors_of(table.get(branch.at) for branch in sample[:3])]:
                label = joined(name, way.name if way.steps else "")
                if not label.startswith((f"{self.name}[", f"{self.name}.")) and label != self.name:
                    readers[label] = _of_table(table, way)
        ways = accessors_of(branch.node for branch in sample[:3])
        return readers | readers_on_parent(ways, sample)


def _of_table(table: Table, way: Accessor) -> Reader:
    return Reader(lambda branch: way(table.get(branch.at)))


def is_keyed_by_path(table: Ref) -> bool:
    if table.kind != "map" or not 0 < table.size <= _MAX_NODES:
        return False
    paths = [_path_in(key) for key in table.keys(6)]
    return None not in paths and any(paths)


def path_tables(maps: Sequence[Reached]) -> Tables | None:
    """If the start of each path is a path too, as it is not in a cache of whole plans."""
    by_path = {f"{each.path}[path]": _by_path(each.ref) for each in maps}
    paths = max(by_path.values(), key=len)
    links: Links = {}
    for path in filter(None, paths):
        links.setdefault(path[:-1], []).append((path[-1], path))
    orphans = sum(bool(path) and path not in paths for path in links)
    if (links and () not in links) or orphans > len(links) / 10:
        return None
    tables: dict[str, Table] = {name: dict(each.items()) for name, each in by_path.items()}
    return Tables(BY_PATH, tables, links, ())


def linked_tables(holder: Reached, reached: Sequence[Reached], expected: str) -> Iterator[Tables]:
    """If the holder has each node's children, or its parent. Its first entry is then near the root.

    The `expected` link is taken even if there are no children yet.
    """
    ref, entry = holder.ref, f"{holder.path}[node]"
    if ref.kind not in ("sequence", "map") or not ref.size or _is_row(holder):
        return
    start = _table(ref, MAX_CHILDREN + 1)
    first = next(iter(start.values()))
    if isinstance(first, Ref) and linked_shape(first):
        return
    ways = {joined(entry, way.name): way for way in accessors_of([first], depth=1)}
    ways = {entry: ITSELF} | ways
    for name, way in ({expected: ways[expected]} if expected in ways else ways).items():
        read_links = _to_children if _to_children(start, way)[1] else _to_parents
        top, links = read_links(start, way)
        if len(links.get(top, ())) < 2 and name != expected:
            continue
        others = list(islice(_beside(holder, reached), _MAX_TABLES))
        if len(others) < 2 and not way.steps:
            continue
        tables = {f"{each.path}[node]": _table(each.ref) for each in (holder, *others)}
        if ref.kind == "sequence":
            _drop_unused(list(tables.values()))
        top, links = read_links(tables[entry], way)
        if _is_tree(links, top):
            yield Tables(name, tables | _keys_among([holder, *others]), links, top)


def _keys_among(tables: Sequence[Reached]) -> dict[str, dict[Hashable, Value]]:
    """A key may itself be an object, which knows its action."""
    keys = (key for each in tables if each.ref.kind == "map" for key in each.ref.keys(_MAX_NODES))
    objects = {_key(key): key for key in keys if isinstance(key, Ref)}
    return {"node": dict(objects)} if objects else {}


def _to_children(table: Table, way: Accessor) -> tuple[Hashable, Links]:
    """An index that is not above 0 marks a gap."""
    top = next(iter(table))
    links: Links = {}
    for at, value in table.items():
        entries = [(slot, _key(child)) for slot, child in entries_of(way(value))]
        children = [
            (slot, child)
            for slot, child in entries
            if type(child) is type(top) and not (isinstance(child, int) and child <= 0)
        ]
        if children:
            links[at] = children
        if not links or (top == 0 and all(child != 1 for _, child in links[top])):
            return top, {}
    return top, links


def _to_parents(table: Table, way: Accessor) -> tuple[Hashable, Links]:
    """A parent is its key, or its record."""
    keys = {
        _key(each): at
        for at, each in table.items()
        if way.steps and isinstance(each, Ref) and each.kind == "object"
    }
    top = next(iter(table))
    links: Links = {}
    for at, value in table.items():
        parent = _key(way(value))
        parent = keys.get(parent, parent)
        if type(parent) is type(at) and parent not in (at, -1):
            siblings = links.setdefault(parent, [])
            siblings.append((len(siblings), at))
            if at == top and top != 0:
                top = parent  # A map of parents need not have the root.
        elif at != top and not links:
            break
    return top, links


def _is_tree(links: Links, top: Hashable) -> bool:
    children = [child for each in links.values() for _, child in each]
    is_narrow = all(len(each) <= MAX_CHILDREN for each in links.values())
    return is_narrow and len({top, *children}) == len(children) + 1


def _is_row(each: Reached) -> bool:
    return each.path.endswith("]") and not each.path.endswith('"]')


def _beside(holder: Reached, reached: Sequence[Reached]) -> Iterator[Reached]:
    """Lists of the same length, or maps with the same kind of key."""
    own = holder.ref
    for each in reached:
        ref = each.ref
        if ref.kind != own.kind or ref.id == own.id or not ref.size or _is_row(each):
            continue
        if ref.size == own.size if ref.kind == "sequence" else _has_like_keys(ref, own):
            yield each


def _has_like_keys(first: Ref, second: Ref) -> bool:
    return type(_key(first.keys(1)[0])) is type(_key(second.keys(1)[0]))


def _drop_unused(tables: Sequence[dict[Hashable, Value]]) -> None:
    """Arrays that were made for many nodes end in a run of equal rows."""

    def row(index: int) -> list[Hashable]:
        return [_key(table.get(index)) for table in tables]

    size = end = len(tables[0])
    blank = row(size - 1)
    while end > 1 and row(end - 1) == blank:
        end -= 1
    for index in range(end, size) if size - end > 1 else ():
        del tables[0][index]


def _table(collection: Ref, limit: int = _MAX_NODES) -> dict[Hashable, Value]:
    keys = map(_key, collection.keys(limit)) if collection.kind == "map" else range(limit)
    return dict(zip(keys, collection.items(limit), strict=False))


def _key(value: Value, depth: int = 3) -> Hashable:
    """A sequence is known by its items, and any other object by its identity."""
    if not isinstance(value, Ref):
        return value
    if value.kind == "sequence" and depth:
        return tuple(_key(item, depth - 1) for item in value.items(100))
    return frozenset([value.id])


def _by_path(table: Ref) -> dict[tuple[Value, ...], Value]:
    paths = map(_path_in, table.keys())
    return {
        path: item for path, item in zip(paths, table.items(), strict=False) if path is not None
    }


def _path_in(key: Value) -> tuple[Value, ...] | None:
    """A key may be a sequence, a path and an action, or text such as `UP,LEFT` or `031`."""
    if isinstance(key, str):
        return _path_in_text(key)
    if not isinstance(key, Ref) or key.kind != "sequence":
        return None
    steps = tuple(key.items())
    if len(steps) == 2 and isinstance(steps[0], Ref):
        start = _path_in(steps[0])
        steps = (None,) if start is None else (*start, steps[1])
    last = steps[-1] if steps else 0
    return steps if is_number(last) or as_action(last) is not None else None


def _path_in_text(text: str) -> tuple[Value, ...] | None:
    words = "".join(each if each.isalnum() or each == "_" else " " for each in text).split()
    if all(word.isdecimal() for word in words):
        return tuple(map(int, "".join(words)))
    actions = tuple(map(as_action, words))
    return None if None in actions else actions
