"""Which collections a line that is about to run may take from, and how."""

import heapq
from collections import OrderedDict, deque
from collections.abc import Mapping
from queue import LifoQueue, PriorityQueue, Queue
from types import BuiltinMethodType, FrameType, FunctionType, MethodType
from typing import Any, Literal, NamedTuple

from tickscope.arena.probing.python_loops import is_comprehension
from tickscope.arena.probing.python_objects import MISSING, attribute_of, is_a
from tickscope.arena.probing.python_outline import Outline
from tickscope.arena.probing.python_removals import TAKING_METHODS, Name, Removal, Statement

End = Literal["first", "last", "heap", "anywhere"]

_TAKEN_FROM = (list, deque, set, dict, Queue)


class Target(NamedTuple):
    collection: Any
    name: Name
    way: End | Literal["rebind", "walk", "clear"]
    position: int | None = None  # Of a walk that has one, or 0 in `x = x[1:]`.
    named_item: Name | None = None  # As in `open.remove(best)`.


class Scope:
    """The variables that a frame's code can name."""

    def __init__(self, frame: FrameType) -> None:
        self.locals: Mapping[str, Any] = frame.f_locals
        self._globals = frame.f_globals

    def __getitem__(self, name: Name) -> Any:
        value = self.locals.get(name[0], MISSING)
        if value is MISSING:
            value = self._globals.get(name[0], MISSING)
        for attribute in name[1:]:
            value = attribute_of(value, attribute)
        return value


def targets_of(statement: Statement, scope: Scope) -> list[Target]:
    targets: dict[int, Target] = {}
    for removal in statement.removals:
        if target := _target_of(removal, scope):
            earlier = targets.setdefault(id(target.collection), target)
            if earlier.way != target.way:  # As in `a.pop() if is_deep else a.popleft()`.
                targets[id(target.collection)] = _either(earlier, target)
    return list(targets.values())


def _either(one: Target, other: Target) -> Target:
    return one._replace(way="rebind" if "rebind" in (one.way, other.way) else "anywhere")


def _target_of(removal: Removal, scope: Scope) -> Target | None:
    name, argument = removal.name, removal.argument
    if removal.kind == "call":
        return _target_of_call(name, argument, scope)
    collection = scope[name]
    if removal.kind == "rebind":
        is_collection = is_a(collection, (*_TAKEN_FROM, tuple, frozenset))
        return (
            Target(collection, name, "rebind", 0 if argument == 0 else None)
            if is_collection
            else None
        )
    if removal.kind == "delete":
        is_collection = is_a(collection, _TAKEN_FROM)
        return Target(collection, name, _end_at(collection, argument)) if is_collection else None
    index = scope[argument] if isinstance(argument, tuple) else None
    is_walked = is_a(collection, list) and (index is None or type(index) is int)
    return Target(collection, name, "walk", index) if is_walked else None


def _target_of_call(name: Name, argument: Name | int | None, scope: Scope) -> Target | None:
    if len(name) > 1 and name[-1] in TAKING_METHODS:
        return _target_of_method(scope[name[:-1]], name[:-1], name[-1], argument)
    called = scope[name]
    if called is heapq.heappop and argument and isinstance(argument, tuple):
        heap = scope[argument]
        return Target(heap, argument, "heap") if is_a(heap, list) else None
    if type(called) is BuiltinMethodType or type(called) is MethodType:  # As after `pop = a.pop`.
        function = called.__func__ if type(called) is MethodType else called
        if (
            is_a(function, (BuiltinMethodType, FunctionType))
            and function.__name__ in TAKING_METHODS
        ):
            owner = called.__self__
            holders = ((each,) for each, value in scope.locals.items() if value is owner)
            return _target_of_method(owner, next(holders, name), function.__name__, argument)
    return None


def _target_of_method(
    collection: object, name: Name, method: str, argument: Name | int | None
) -> Target | None:
    if not is_a(collection, _TAKEN_FROM):
        return None
    if method == "clear":
        return Target(collection, name, "clear")
    if is_a(collection, Queue):
        return Target(collection, name, _end_of_queue(collection))
    if method.startswith("get"):
        return None
    is_built_in = any(type(collection) is cls for cls in (list, deque, OrderedDict))
    if is_built_in and method == "popleft":
        return Target(collection, name, "first")
    if is_built_in and method == "pop":
        return Target(collection, name, _end_at(collection, -1 if argument == () else argument))
    is_named = method in ("remove", "discard") and argument and isinstance(argument, tuple)
    return Target(collection, name, "anywhere", named_item=argument if is_named else None)  # type: ignore[arg-type]


def _end_at(collection: object, index: object) -> End:
    if is_a(collection, (list, deque)) and index in (0, -1):
        return "first" if index == 0 else "last"
    return "anywhere"


def _end_of_queue(queue: object) -> End:
    if is_a(queue, PriorityQueue):
        return "heap"
    return "last" if is_a(queue, LifoQueue) else "first"


def name_in_caller(name: Name, frame: FrameType, caller: Outline) -> Name:
    """`self.items` in a queue's method is `frontier.items` where that is called."""
    assert frame.f_back is not None
    statement = caller.statements.get(frame.f_back.f_lineno)
    if statement is None or is_comprehension(frame.f_code):
        return name
    root, scope = Scope(frame)[name[:1]], Scope(frame.f_back)
    for known in statement.names:
        for length in range(1, len(known) + 1):
            if scope[known[:length]] is root:
                return known[:length] + name[1:]
    return name
