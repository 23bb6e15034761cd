"""How an agent writes actions: as themselves, by name, or as indexes into some list of them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tickscope.arena.finders.accessors import is_number, is_whole
from tickscope.arena.finders.found import Clues
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

_BY_NAME = {prefix + action.name: action for action in Action for prefix in ("", "ACTION_")}
_MAX_CODES = 10
_MAX_TABLE = 12
_INITIALS: dict[Value, Action] = {
    letter: action
    for action in (Action.NIL, Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN)
    for letter in (action.name[0], action.name[0].lower())
}

Rounding = Callable[[float, int], int]
"""From a real number and a count of actions to an index."""


def _clamped(index: int, count: int) -> int:
    return min(max(index, 0), count - 1)


_ROUNDINGS: dict[str, Rounding] = {
    "rounded down": lambda x, count: _clamped(math.floor(x), count),
    "rounded down and wrapped": lambda x, count: math.floor(x) % count,
    "truncated and wrapped": lambda x, count: int(x) % count,
    "without the sign": lambda x, count: int(abs(x)) % count,
    "rounded": lambda x, count: _clamped(round(x), count),
    "rounded and wrapped": lambda x, count: round(x) % count,
    "scaled from 0 to 1": lambda x, count: _clamped(int(x * count), count),
    "scaled and wrapped": lambda x, count: int(x * count) % count,
    "scaled from -1 to 1": lambda x, count: _clamped(int((x + 1) / 2 * count), count),
}


@dataclass(frozen=True)
class Code:
    name: str
    table: Mapping[Value, Action]
    is_likely: bool  # Before the simulations have been asked.
    rounding: Rounding | None = None

    def __call__(self, value: Value) -> Action | None:
        if self.rounding and is_number(value) and abs(value) < 1e15:
            value = self.rounding(value, len(self.table))
        return self.table.get(value) if is_whole(value) or isinstance(value, str) else None


def as_action(value: Value) -> Action | None:
    if isinstance(value, Action):
        return value
    return _BY_NAME.get(value.upper()) if isinstance(value, str) else None


def codes_of(clues: Clues) -> list[Code]:
    """The state's actions, each list or map of actions that the agent has, and the usual variants."""
    legal = clues.state.actions
    codes = [Code("the state's actions", dict(enumerate(legal)), True)]
    for each in clues.reached:
        table = _table_in(each.ref)
        if table and len(codes) < _MAX_CODES and all(table != code.table for code in codes):
            codes.append(Code(each.name, table, each.depth == 0))
    variants: dict[str, tuple[Action, ...]] = {
        "the state's actions and NIL": (*legal, Action.NIL),
        "NIL and the state's actions": (Action.NIL, *legal),
        "the state's actions, backwards": legal[::-1],
        "all actions": tuple(Action),
    }
    codes += [Code(name, dict(enumerate(each)), False) for name, each in variants.items()]
    return [*codes, Code("the actions' initials", _INITIALS, False)]


def for_real_numbers(codes: Sequence[Code]) -> list[Code]:
    return [
        replace(code, name=f"{code.name}, {name}", rounding=rounding)
        for code in codes
        if 0 in code.table
        for name, rounding in _ROUNDINGS.items()
    ]


def _table_in(ref: Ref) -> dict[Value, Action] | None:
    if ref.kind not in ("sequence", "map") or not 2 <= ref.size <= _MAX_TABLE:
        return None
    keys = ref.keys() if ref.kind == "map" else range(ref.size)
    table: dict[Value, Action] = {}
    for key, item in zip(keys, ref.items(), strict=False):
        action = as_action(item)
        # GVGAI's samples for two players add NIL to a list of actions that already ends with it.
        is_added_nil = action is Action.NIL and len(table) == ref.size - 1
        is_repeated = action in table.values() and not is_added_nil
        if action is None or is_repeated or isinstance(key, Ref | Action):
            return None
        table[key] = action
    return table
