"""A tree read as branches, however it is stored, and the ways to store one as linked nodes."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from tickscope.arena.finders.accessors import (
    ITSELF,
    Accessor,
    accessors_of,
    parts_of,
)
from tickscope.arena.probing.values import Ref, Value

MAX_CHILDREN = 16
_SAMPLE_TOP = 43  # Two full levels, with six actions.
_SAMPLE_DEEP = 16
_THEN = ", then "
_COLLECTIONS = ("sequence", "set", "map")


@dataclass(slots=True, eq=False)
class Branch:
    """A node, with the way to it from its parent."""

    parent: "Branch | None"
    key: Value  # Its index or its key among its parent's children.
    item: Value  # What is stored there: the node, or an edge that leads to it.
    node: Value
    at: Hashable = None  # In tables, its key.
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
        limit, choices = len(sample) + _SAMPLE_DEEP, list(waiting)[:MAX_CHILDREN]
        while choices and len(sample) < limit:
            choices = next(filter(None, map(self.children, choices)), [])
            sample += choices
        return sample


@dataclass(frozen=True)
class Linked(Shape):
    """Nodes that hold their children, or edges to them."""

    holder: Accessor
    edge: Accessor = ITSELF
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
        return [
            Branch(parent, key, item, self.edge(item))
            for key, item in entries_of(collection)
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
        on_parent = readers_on_parent(ways, sample)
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
            readers |= {joined(self.edge.name, way.name): _of_node(way) for way in ways}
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


@dataclass(frozen=True)
class Siblings(Linked):
    """Nodes that hold their first child, and their next sibling."""

    sibling: str = ""
    parent: str | None = None

    @property
    def name(self) -> str:
        return f"{self.holder.name}{_THEN}{self.sibling}"

    def _read_children(self, branch: Branch) -> list[Branch]:
        children: list[Branch] = []
        child = self.holder(branch.node)
        while isinstance(child, Ref) and len(children) < MAX_CHILDREN:
            children.append(Branch(branch, len(children), child, child))
            child = child.fields.get(self.sibling)
        return children

    def parent_of(self, node: Ref) -> Ref | None:
        return _links_of(node).get(self.parent or "")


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


def sibling_shape(node: Ref) -> Siblings | None:
    """If it has two children or more."""
    links = _links_of(node)
    for first, child in links.items():
        onward = _links_of(child)
        parent = next((name for name in onward if onward[name].id == node.id), None)
        for sibling in (name for name in onward if name not in (first, parent)):
            # Only a link to the parent, or a root's lack of siblings, tells the two links apart.
            back = _links_of(onward[sibling]).get(parent or "")
            if back.id == node.id if back else sibling not in links:
                shape = Siblings(ITSELF.then(first, first), sibling=sibling, parent=parent)
                below = shape.sample(Branch(None, None, None, node))
                if len({each.node.id for each in below if isinstance(each.node, Ref)}) == len(
                    below
                ):
                    return shape
    return None


def shape_named(name: str, node: Ref) -> Linked | None:
    """For a root that has too few children yet to show it."""
    first, _, sibling = name.partition(_THEN)
    for way in accessors_of([node], depth=1):
        if way.name == first:
            return Siblings(way, sibling=sibling) if sibling else Linked(way)
    return None


def _links_of(node: Ref) -> dict[str, Ref]:
    return {
        name: value
        for name, value in node.fields.items()
        if isinstance(value, Ref) and value.type_name == node.type_name
    }


def entries_of(collection: Value) -> list[tuple[Value, Value]]:
    """The keys or indexes of a collection that is small enough to be of children, with its items."""
    if not isinstance(collection, Ref) or not 0 < collection.size <= MAX_CHILDREN:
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
    return step in other.fields or (other.kind == "map" and step in other.keys(2 * MAX_CHILDREN))


def _of_node(way: Accessor) -> Reader:
    return Reader(lambda branch: way(branch.node))


def _of_item(way: Accessor) -> Reader:
    return Reader(lambda branch: way(branch.item) if branch.parent else None)


def _of_slot(slots: Accessor, way: Accessor) -> Reader:
    @cache
    def slots_of(parent: Branch) -> dict[Value, Value]:
        return dict(entries_of(slots(parent.node)))

    def read(branch: Branch) -> Value:
        return way(slots_of(branch.parent).get(branch.key)) if branch.parent else None

    return Reader(read, slots)


def readers_on_parent(ways: Sequence[Accessor], sample: Sequence[Branch]) -> dict[str, Reader]:
    """Of collections that have a slot for each child, such as `visits[child]`."""
    readers = {}
    for slots, items in _slots_among(ways, sample[0]):
        for way in [ITSELF, *accessors_of(items[:2], depth=1)]:
            name = joined(f"{slots.name}[child]", way.name if way.steps else "")
            readers[name] = _of_slot(slots, way)
    return readers


def _slots_among(ways: Sequence[Accessor], root: Branch) -> Iterator[tuple[Accessor, list[Value]]]:
    keys = [child.key for child in root.children or ()]
    for way in ways:
        slots = dict(entries_of(way(root.node)))
        if slots and all(key in slots for key in keys):
            yield way, [slots[key] for key in keys]


def joined(first: str, second: str) -> str:
    return f"{first}.{second}" if second[:1] not in ("", "[") else first + second
