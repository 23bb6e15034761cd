"""Noting the items that leave a Python agent's collections, by looking before and after a line."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import is_
from types import FrameType
from typing import Any

from tickscope.arena.probing.probe import MAX_SIZES, Site
from tickscope.arena.probing.python_objects import MISSING, is_a, storage_of
from tickscope.arena.probing.python_removals import Name
from tickscope.arena.probing.python_targets import End, Scope, Target

_MAX_COPIED = 10_000  # Items of a collection, to see which of them leaves.
_MAX_COLLECTIONS = 10_000
_ENDS: dict[str, End] = {"first": "first", "walk": "first", "last": "last", "heap": "heap"}


@dataclass(frozen=True, eq=False)
class Taker:
    """Who takes: the loop that asks for an item, even if it does so through a queue's own class."""

    site: Site
    frame: FrameType
    name: Name
    owner: object  # What the name is an attribute of, if anything.
    loop_run: object  # The same until that loop is begun anew.


@dataclass(eq=False)
class TakenFrom:
    collection: Any
    taker: Taker  # The latest.
    frame: FrameType  # The innermost call that was running at all its takes.
    first_size: int
    usual_end: End | None  # Going by the code.
    is_walked: bool
    placeholders: int  # A heap that counts from 1 has one at index 0.
    ends: set[End] = field(default_factory=set)
    taken: list[Any] = field(default_factory=list)  # One that could not be told is MISSING.
    sizes: list[int] = field(default_factory=list)  # As in `Takes`.
    first_site: Site | None = None
    has_been_rebound: bool = False

    @classmethod
    def begun(cls, target: Target, taker: Taker) -> "TakenFrom":
        end, size = _ENDS.get(target.way, "anywhere"), size_of(target.collection)
        unused = int(end == "last" and _begins_with_placeholder(target.collection))
        is_walked = target.way == "walk"
        return cls(target.collection, taker, taker.frame, size - unused, end, is_walked, unused)

    @property
    def end(self) -> End | None:
        return "anywhere" if len(self.ends) > 1 else next(iter(self.ends), self.usual_end)

    @property
    def site(self) -> Site:
        """All its takes are steps of the site of the first."""
        return self.first_site or self.taker.site


class Attempt:
    """A collection as it is just before a line that may take from it."""

    def __init__(self, target: Target, record: TakenFrom) -> None:
        self.target = target
        self.record = record
        self.count = len(record.taken)
        self.size = size_of(target.collection)
        self.item: Any = MISSING
        self.items: list[Any] | None = None
        if target.way in ("anywhere", "rebind"):
            if self.size <= _MAX_COPIED:
                self.items = list(_items_of(target.collection))
        elif self.size and target.way != "walk":
            self.item = item_at_end(target.collection, is_last=target.way == "last")


class TakeLog:
    def __init__(self) -> None:
        self.steps: Counter[Site] = Counter()
        self.most_waiting: Counter[Site] = Counter()
        self.latest: dict[Site, TakenFrom] = {}  # The latest last.
        self._records: dict[int, TakenFrom] = {}  # By their collection's identity.

    def before(self, target: Target, taker: Taker) -> Attempt | None:
        if target.way == "clear":  # What is put in it next is another search.
            self._records.pop(id(target.collection), None)
            return None
        record = self._records.get(id(target.collection))
        if target.way == "walk":
            record = self._walked(record, target, taker)
        else:
            record = record or self._rebound(target, taker) or self._new(target, taker)
        if record is None or _is_replacing(target, taker, record):
            return None
        if target.way != "rebind" or target.position == 0:
            self.note_taker(record, taker)
        return Attempt(target, record)

    def after(self, attempt: Attempt, taker: Taker, frame: FrameType) -> bool:
        """Whether an item has left."""
        target, record = attempt.target, attempt.record
        collection = target.collection
        if len(record.taken) != attempt.count:  # Its own method has taken it, and been seen to.
            return False
        if target.way == "walk":
            self._add(attempt, taker, list.__getitem__(collection, attempt.count), "first")
            return True
        if target.way == "rebind":
            if record.taken and len(target.name) == 1 and frame is not record.taker.frame:
                return False  # A helper has made a copy of its argument.
            return self._after_rebinding(attempt, taker, Scope(frame)[target.name])
        if size_of(collection) != attempt.size - 1:
            return False
        self.note_taker(record, taker)
        if target.way in ("first", "last", "heap"):
            self._add(attempt, taker, attempt.item, target.way)
        else:
            self._add(attempt, taker, *_missing_from(collection, attempt.items))
        return True

    def _after_rebinding(self, attempt: Attempt, taker: Taker, collection: object) -> bool:
        record, before = attempt.record, attempt.items
        if not storage_of(collection):
            return False
        taken: tuple[object, End | None] | None = None
        if attempt.target.position == 0 and before and not holds(collection, before[0]):
            taken = before[0], "first"  # The same line may have added others.
        elif size_of(collection) == attempt.size - 1:
            taken = _missing_from(collection, before)
        if taken or record.taken:
            self._move(record, collection)
        if taken:
            self.note_taker(record, taker)
            self._add(attempt, taker, *taken)
        return taken is not None

    def _add(self, attempt: Attempt, taker: Taker, item: object, end: End | None) -> None:
        record = attempt.record
        waiting = attempt.size - (attempt.count if record.is_walked else record.placeholders)
        if attempt.count < MAX_SIZES:
            record.sizes.append(waiting)
        record.taken.append(item)
        site = record.first_site = record.first_site or taker.site
        self.steps[site] += 1
        self.most_waiting[site] = max(self.most_waiting[site], waiting)
        if end:
            record.ends.add(end)

    def note_taker(self, record: TakenFrom, taker: Taker) -> None:
        if taker.frame is not record.taker.frame:
            record.frame = _common_caller(record.frame, taker.frame)
        record.taker = taker
        self.latest.pop(taker.site, None)
        self.latest[taker.site] = record

    def _new(self, target: Target, taker: Taker) -> TakenFrom:
        record = TakenFrom.begun(target, taker)
        if target.way != "rebind":  # Few of those are takes, and they are kept when they are.
            self._keep(record)
        return record

    def _keep(self, record: TakenFrom) -> None:
        if len(self._records) >= _MAX_COLLECTIONS:
            busiest = sorted(self._records.values(), key=lambda each: -len(each.taken))[:100]
            self._records = {
                id(each.collection): each for each in (*busiest, *self.latest.values())
            }
        self._records[id(record.collection)] = record

    def _move(self, record: TakenFrom, collection: object) -> None:
        self._records.pop(id(record.collection), None)
        record.has_been_rebound |= collection is not record.collection
        record.collection = collection
        self._keep(record)

    def _rebound(self, target: Target, taker: Taker) -> TakenFrom | None:
        """The same search goes on if its loop does, with a new collection in place of the old."""
        record = self.latest.get(taker.site)
        if not record or record.taker.loop_run is not taker.loop_run:
            return None
        if record.taker.name != taker.name or not record.taken:
            return None
        if any(value is record.collection for value in taker.frame.f_locals.values()):
            return None
        if record.taker.owner is not taker.owner:  # As with `node.untried`, for another node.
            return None
        self._move(record, target.collection)
        return record

    def _walked(self, record: TakenFrom | None, target: Target, taker: Taker) -> TakenFrom | None:
        """An index must go through the list from its start, one by one."""
        if record and not record.is_walked:
            return None
        is_same_run = record is not None and record.taker.loop_run is taker.loop_run
        if target.position == 0 and not is_same_run:
            record = self._new(target, taker)
        if record is None or target.position != len(record.taken):
            return None
        return record if len(record.taken) < size_of(target.collection) else None


def _is_replacing(target: Target, taker: Taker, record: TakenFrom) -> bool:
    """An entry that is removed by name, at another place than the takes, makes way for a better one."""
    is_by_name = target.named_item is not None or is_a(target.collection, dict)
    return is_by_name and record.first_site not in (None, taker.site)


def size_of(collection: object) -> int:
    base, storage = storage_of(collection) or (tuple, ())
    return int(base.__len__(storage))


def _begins_with_placeholder(collection: object) -> bool:
    if type(collection) is not list or len(collection) < 2:
        return False
    first, last = collection[0], collection[-1]
    is_empty = first is None or (type(first) is int and first == 0)
    return is_empty and last is not None and not is_a(last, (int, float))


def holds(collection: object, item: object) -> bool:
    return id(item) in map(id, _items_of(collection))


def item_at_end(collection: object, *, is_last: bool) -> object:
    base, storage = storage_of(collection) or (tuple, ())
    return (
        base.__getitem__(storage, -1)
        if is_last and base in (list, deque)
        else next(base.__iter__(storage))
    )


def _items_of(collection: object) -> Iterator[Any]:
    base, storage = storage_of(collection) or (tuple, ())
    return base.__iter__(storage)


def _missing_from(collection: object, before: list[Any] | None) -> tuple[object, End | None]:
    """The one item that it has lost, and from where, if that can be told."""
    if before is None:
        return MISSING, "anywhere"
    after = list(_items_of(collection))
    index = bytes([*map(is_, before, after), False]).index(False)
    if not all(map(is_, before[index + 1 :], after[index:])):  # The rest have moved.
        lost = Counter(map(id, before)) - Counter(map(id, after))
        items = [item for item in before if id(item) in lost]
        return items[0] if len(lost) == 1 else MISSING, "anywhere"
    if is_a(collection, (set, frozenset)):
        return before[index], "anywhere"
    ends: dict[int, End] = {0: "first", len(after): "last"}
    return before[index], ends.get(index, "anywhere") if after else None


def callers_of(frame: FrameType | None) -> Iterator[FrameType]:
    """Itself first."""
    while frame:
        yield frame
        frame = frame.f_back


def _common_caller(earlier: FrameType, running: FrameType) -> FrameType:
    if earlier is running.f_back:
        return earlier
    stack = set(callers_of(running))
    return next((frame for frame in callers_of(earlier) if frame in stack), running)
