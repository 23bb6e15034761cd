"""The ways in which agents store a tree, each read as the same branches."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from tickscope.arena.finders.accessors import (
    ITSELF,
    Accessor,
    accessors_of,
    is_number,
    parts_of,
)
from tickscope.arena.finders.action_codes import as_action
from tickscope.arena.probing.values import Ref, Value

_MAX_CHILDREN = 16
_SAMPLE_TOP = 43  # Two full levels, with six actions.
_SAMPLE_DEEP = 16
_MAX_PATHS = 30_000
_COLLECTIONS = ("sequence", "set", "map")


@dataclass(slots=True, eq=False)
class Branch:
    """A node, with the way to it from its parent."""

    parent: "Branch | None"
    key: Value  # Its index or its key among its parent's children.
    item: Value  # What is stored there: the node, or an edge that leads to it.
    node: Value
    path: tuple[Value, ...] = ()  # In a table, its key.
    children: "list[Branch] | None" = None  # Once they have been read.


@dataclass(frozen=True)
class Reader:
    """One way to a figure of any branch."""

    read: Callable[[Branch], Value]
    slots: Accessor | None = None  # If it is in a collection of the parent's, beside the children.


class Shape(ABC):
    @property
    @abstractmethod
    def name(self) -> str:
        """Where the children are, as the agent's code has it."""

    @abstractmethod
    def _read_children(self, branch: Branch) -> list[Branch]: ...

    @abstractmethod
    def readers(self, sample: Sequence[Branch]) -> dict[str, Reader]: ...

    def children(self, branch: Branch) -> list[Branch]:
        if branch.children is None:
            branch.children = self._read_children(branch)
        return branch.children

    def sample(self, root: Branch) -> list[Branch]:
        """The top of a tree and one way down to a leaf, parents first, and siblings all or none."""
        sample, waiting = [root], deque([root])
        while waiting and len(sample) < _SAMPLE_TOP:
            children = self.children(waiting.popleft())
            sample += children
            waiting += children
        limit, choices = len(sample) + _SAMPLE_DEEP, list(waiting)[:_MAX_CHILDREN]
        while choices and len(sample) < limit:
            choices = next(filter(None, map(self.children, choices)), [])
            sample += choices
        return sample


@dataclass(frozen=True)
class Linked(Shape):
    """Nodes that hold their children, edges to them, or their indexes in one list of all nodes."""

    holder: Accessor
    edge: Accessor = ITSELF
    pool: Sequence[Value] | None = field(default=None, compare=False)
    slots: Accessor | None = None  # Visits on the parent, which may count a child not yet made.

    @property
    def name(self) -> str:
        return self.holder.name

    def with_slots(self, slots: Accessor) -> "Linked":
        return replace(self, slots=slots)

    def _read_children(self, branch: Branch) -> list[Branch]:
        children = self.branches_in(self.holder(branch.node), branch)
        if self.slots:
            made = {child.key for child in children}
            children += [
                Branch(branch, key, None, None)
                for key, figures in entries_of(self.slots(branch.node))
                if key not in made and figures
            ]
        return children

    def branches_in(self, collection: Value, parent: Branch) -> list[Branch]:
        entries = entries_of(collection)
        if self.pool is not None:
            size = len(self.pool)
            entries = [
                (key, self.pool[at]) for key, at in entries if type(at) is int and 0 < at < size
            ]
        return [
            Branch(parent, key, item, self.edge(item))
            for key, item in entries
            if isinstance(item, Ref)
        ]

    def parent_of(self, node: Ref) -> Ref | None:
        """By any link to a node of its own kind, even one that no longer has it as a child."""
        for _, step, value in parts_of(node):
            if not isinstance(value, Ref) or value.id == node.id or (step,) == self.holder.steps:
                continue
            if _is_like(value, node, self.holder):
                return value
        return None

    def readers(self, sample: Sequence[Branch]) -> dict[str, Reader]:
        few = [*sample[:3], *sample[-2:]]
        ways = self._ways([branch.node for branch in few])
        on_parent = _readers_on_parent(ways, sample)
        slots = {reader.slots.steps for reader in on_parent.values() if reader.slots}
        ways = [way for way in ways if not self._is_in_slots(way, slots, sample[0])]
        if self.edge is ITSELF:
            readers = {way.name: _of_node(way) for way in ways}
        else:
            readers = {
                way.name: _of_item(way)
                for way in accessors_of(branch.item for branch in few if branch.parent)
                if way.steps[:1] != self.edge.steps
            }
            readers |= {_joined(self.edge.name, way.name): _of_node(way) for way in ways}
        return readers | on_parent

    def _is_in_slots(
        self, way: Accessor, slots: Collection[tuple[str | int, ...]], root: Branch
    ) -> bool:
        """`visits[0]` is no figure of a node, if `visits` has a slot for each of several children."""
        return way.steps[:-1] in slots and len(root.children or ()) > 2

    def _ways(self, nodes: Sequence[Value]) -> list[Accessor]:
        """Not those into its children or its parent."""
        links = {self.holder.steps[0]} | {
            step
            for node in nodes
            if isinstance(node, Ref)
            for _, step, value in parts_of(node)
            if isinstance(value, Ref) and _is_like(value, node, self.holder)
        }
        return [way for way in accessors_of(nodes) if way.steps[0] not in links]


class PathTables(Shape):
    """Maps whose keys are paths of actions, such as `visits[path]` and `total[path]`."""

    def __init__(self, tables: Mapping[str, Ref]) -> None:
        self._tables = {name: _by_path(table) for name, table in tables.items()}
        self._next: dict[tuple[Value, ...], list[Value]] = {}
        self._records = next(
            (table for table in self._tables.values() if _holds_records(table)), {}
        )
        for path in max(self._tables.values(), key=len):
            if path:
                self._next.setdefault(path[:-1], []).append(path[-1])

    @property
    def name(self) -> str:
        return "keys that are one action longer"

    @property
    def is_tree(self) -> bool:
        """Whether the start of each path is a path too, as it is not in a cache of whole plans."""
        orphans = sum(
            bool(path) and path[-1] not in self._next.get(path[:-1], ()) for path in self._next
        )
        return () in self._next and orphans <= len(self._next) / 10

    def root(self) -> Branch:
        return Branch(None, None, None, self._records.get(()))

    def _read_children(self, branch: Branch) -> list[Branch]:
        paths = [(*branch.path, key) for key in self._next.get(branch.path, ())]
        return [Branch(branch, path[-1], None, self._records.get(path), path) for path in paths]

    def readers(self, sample: Sequence[Branch]) -> dict[str, Reader]:
        readers = {}
        for name, table in self._tables.items():
            for way in [ITSELF, *accessors_of(table.get(branch.path) for branch in sample[:3])]:
                label = _joined(f"{name}[path]", way.name if way.steps else "")
                readers[label] = _of_table(table, way)
        ways = accessors_of(branch.node for branch in sample[:3])
        return readers | _readers_on_parent(ways, sample)


def linked_shape(node: Ref) -> Linked | None:
    """If it has children."""
    for name, step, collection in parts_of(node):
        if not isinstance(collection, Ref) or collection.kind not in _COLLECTIONS:
            continue
        items = [item for _, item in entries_of(collection) if isinstance(item, Ref)]
        if not items or items[0].kind in ("state", "other"):
            continue
        holder = ITSELF.then(name, step)
        if _is_like(items[0], node, holder):
            return Linked(holder)
        for item in items:
            for edge_name, edge_step, end in parts_of(item):
                if isinstance(end, Ref) and end.id != node.id and _is_like(end, node, holder):
                    return Linked(holder, ITSELF.then(edge_name, edge_step))
    return None


def pooled_shape(pool: Ref) -> Linked | None:
    """If it is a list of nodes, the first of which has the indexes of the next few."""
    first = pool.items(1)[0] if pool.kind == "sequence" and pool.size > 1 else None
    if not isinstance(first, Ref) or first.kind not in ("object", "map"):
        return None
    for name, step, collection in parts_of(first):
        indexes = [at for _, at in entries_of(collection) if type(at) is int and at > 0]
        if 1 in indexes and len(set(indexes)) == len(indexes) and max(indexes) < pool.size:
            return Linked(ITSELF.then(name, step), pool=pool.items())
    return None


def is_keyed_by_path(table: Ref) -> bool:
    if table.kind != "map" or not 0 < table.size <= _MAX_PATHS:
        return False
    paths = [_path_in(key) for key in table.keys(6)]
    return None not in paths and any(paths)


def entries_of(collection: Value) -> list[tuple[Value, Value]]:
    """The keys or indexes of a collection that is small enough to be of children, with its items."""
    if not isinstance(collection, Ref) or not 0 < collection.size <= _MAX_CHILDREN:
        return []
    if collection.kind == "map":
        return list(zip(collection.keys(), collection.items(), strict=False))
    return list(enumerate(collection.items()))


def _is_like(other: Ref, node: Ref, holder: Accessor) -> bool:
    """Whether it is a node too. A root may be of a class of its own."""
    if other.kind != node.kind:
        return False
    step = holder.steps[0]
    if isinstance(step, int):
        children = holder(other)
        return (
            other.size == node.size and isinstance(children, Ref) and children.kind in _COLLECTIONS
        )
    return step in other.fields or (other.kind == "map" and step in other.keys(2 * _MAX_CHILDREN))


def _of_node(way: Accessor) -> Reader:
    return Reader(lambda branch: way(branch.node))


def _of_item(way: Accessor) -> Reader:
    return Reader(lambda branch: way(branch.item) if branch.parent else None)


def _of_table(table: Mapping[tuple[Value, ...], Value], way: Accessor) -> Reader:
    return Reader(lambda branch: way(table.get(branch.path)))


def _of_slot(slots: Accessor, way: Accessor) -> Reader:
    @cache
    def slots_of(parent: Branch) -> dict[Value, Value]:
        return dict(entries_of(slots(parent.node)))

    def read(branch: Branch) -> Value:
        return way(slots_of(branch.parent).get(branch.key)) if branch.parent else None

    return Reader(read, slots)


def _readers_on_parent(ways: Sequence[Accessor], sample: Sequence[Branch]) -> dict[str, Reader]:
    """Of collections that have a slot for each child, such as `visits[child]`."""
    readers = {}
    for slots, items in _slots_among(ways, sample[0]):
        for way in [ITSELF, *accessors_of(items[:2], depth=1)]:
            name = _joined(f"{slots.name}[child]", way.name if way.steps else "")
            readers[name] = _of_slot(slots, way)
    return readers


def _slots_among(ways: Sequence[Accessor], root: Branch) -> Iterator[tuple[Accessor, list[Value]]]:
    keys = [child.key for child in root.children or ()]
    for way in ways:
        slots = dict(entries_of(way(root.node)))
        if slots and all(key in slots for key in keys):
            yield way, [slots[key] for key in keys]


def _joined(first: str, second: str) -> str:
    return f"{first}.{second}" if second[:1] not in ("", "[") else first + second


def _by_path(table: Ref) -> dict[tuple[Value, ...], Value]:
    paths = map(_path_in, table.keys())
    return {
        path: item for path, item in zip(paths, table.items(), strict=False) if path is not None
    }


def _holds_records(table: Mapping[tuple[Value, ...], Value]) -> bool:
    return isinstance(next(iter(table.values()), None), Ref)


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
