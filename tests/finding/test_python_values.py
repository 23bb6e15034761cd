"""A Python agent's data is read as it is stored, and none of its code is run."""

import enum
import queue
from array import array
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from support.finding import watch
from tickscope import Action, load_game
from tickscope.arena.probing.python_values import value_of
from tickscope.arena.probing.values import Ref
from tickscope.engine import SimulationContext

Pair = namedtuple("Pair", ["cost", "cell"])
Colour = enum.IntEnum("Colour", ["RED"])


@dataclass(slots=True)
class Slotted:
    visits: int


class Mixed(Slotted):
    def __init__(self):
        self.visits, self.total = 1, 2.5


def read(value):
    return value_of(value, SimulationContext())


def plain(value, depth=5):
    if not isinstance(value, Ref):
        return value
    if not depth or value.kind in ("other", "state"):
        return value.kind
    items = [plain(item, depth - 1) for item in value.items()]
    assert len(items) == value.size
    if value.kind == "map":
        return [
            (plain(key, depth - 1), item) for key, item in zip(value.keys(), items, strict=True)
        ]
    fields = {name: plain(field, depth - 1) for name, field in value.fields.items()}
    return fields or items


def filled(kind):
    made = kind()
    for item in (2, 1):
        made.put(item)
    return made


def reordered():
    made = OrderedDict(a=1, b=2)
    made.move_to_end("a")
    return made


def closure(total):
    return lambda: total


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Action.LEFT, Action.LEFT),
        (Colour.RED, "RED"),
        (Slotted(3), {"visits": 3}),
        (Mixed(), {"visits": 1, "total": 2.5}),
        (Pair(1, (2, 3)), {"cost": 1, "cell": [2, 3]}),
        (SimpleNamespace(a=None), {"a": None}),
        (deque([1, 2]), [1, 2]),
        (array("d", [0.5]), [0.5]),
        (frozenset([4]), [4]),
        (Counter("aa"), [("a", 2)]),
        (defaultdict(int, {(1, 2): 3}), [([1, 2], 3)]),
        (reordered(), [("b", 2), ("a", 1)]),
        (filled(queue.Queue), [2, 1]),
        (filled(queue.PriorityQueue), [1, 2]),
        (np.arange(4).reshape(2, 2), [[0, 1], [2, 3]]),
        (np.array([Action.UP, None], dtype=object), [Action.UP, None]),
        (np.float32(0.5), 0.5),
        (np.bool_(True), True),
        (np.array(7), 7),
        (closure(5), {"total": 5}),
        (queue, "other"),
    ],
)
def test_a_value_is_read_as_it_is_stored(value, expected):
    assert repr(plain(read(value))) == repr(expected)


def test_the_rows_of_an_array_keep_their_identities():
    grid = read(np.zeros((3, 2)))
    ids = [row.id for row in grid.items()]
    assert len(set(ids)) == 3
    assert ids == [row.id for row in grid.items()]


def test_a_sprite_has_its_place():
    avatar = load_game("crypt").start(0, 1).avatar
    fields = plain(read(avatar))
    assert (fields["cell"], fields["type"]) == (list(avatar.cell), avatar.type)


def test_a_state_has_its_path_only_if_it_came_from_this_decision():
    class Keeper:
        now = None

        def act(self, state, budget):
            self.earlier, self.root, self.now = self.now, state, state.copy()
            self.now.follow([Action.LEFT, Action.UP])
            return Action.NIL

    fields = watch(Keeper, tick=1).reading().agent.fields
    seen = {name: (ref.state.path, ref.state.step) for name, ref in fields.items() if ref.state}
    assert seen == {
        "earlier": (None, None),
        "root": ((), None),
        "now": ((Action.LEFT, Action.UP), 1),
    }
    assert fields["now"].held_state().tick == 3


def test_none_of_an_agents_code_is_run():
    sprung = []
    armed = []

    def trap(name, owner=object):
        def method(self, *arguments):
            sprung.extend([name] * len(armed))
            return getattr(owner, name)(self, *arguments)

        return method

    def trapped(base):
        names = (
            "__getattribute__ __len__ __iter__ __getitem__ __contains__ __eq__ __hash__ __repr__ "
            "__str__ __bool__ __int__ __float__ __index__ keys values items"
        )
        methods = {name: trap(name, base) for name in names.split() if getattr(base, name, None)}
        lie = property(lambda self: sprung.append("property"))
        return meta("Trapped", (base,), methods | {"__class__": lie, "size": lie, "_fields": lie})

    meta = type(
        "meta",
        (type,),
        {name: trap(name, type) for name in ("__eq__", "__hash__", "__getattribute__")},
    )
    contents = {
        list: [1, 2],
        tuple: [1],
        deque: [1],
        set: [1],
        dict: {1: 2},
        int: 1,
        float: 1,
        str: "a",
    }
    kept = [trapped(base)(content) for base, content in contents.items()]
    key = trapped(object)()
    kept += [key, OrderedDict({key: 1}), {key}]

    class Trapper:
        def __init__(self):
            self.kept = kept

        @property
        def root(self):
            sprung.append("root")

        def act(self, state, budget):
            armed.append(True)
            todo, entries = [key, key], self.kept
            while todo:
                entry = todo.pop()  # noqa: F841
                entries = entries[1:]
            return Action.NIL

    watched = watch(Trapper)
    for attention in ("light", "thorough"):
        reading = watched.reading(attention)
        assert plain(reading.agent)["kept"][:8] == [[1, 2], [1], [1], [1], [(1, 2)], 1, 1.0, "a"]
        assert reading.takes[-1].taken[0].type_name == "Trapped"
    assert not watched.light.error
    assert not watched.thorough.error
    assert sprung == []
