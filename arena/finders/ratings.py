"""A number for each action among an agent's variables, as flat Monte Carlo and a lookahead keep."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from tickscope.arena.finders.accessors import ITSELF, accessors_of, is_number
from tickscope.arena.finders.action_codes import as_action
from tickscope.arena.finders.walking import walk
from tickscope.arena.probing.probe import Reading
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

Ratings = Mapping[str, Mapping[Action, float]]
"""By the name that the agent's code has for them. They may be any figures, such as counts."""

_MAX_COLUMNS = 24


def ratings_in(reading: Reading, legal: Sequence[Action]) -> Ratings:
    return dict(islice(_columns(reading, legal), _MAX_COLUMNS))


def _columns(
    reading: Reading, legal: Sequence[Action]
) -> Iterator[tuple[str, dict[Action, float]]]:
    for each in walk(replace(reading, statics={}), depth=2):  # Those are mostly fixed tables.
        if each.ref.size < 2 or each.ref.size - len(legal) not in (0, 1):  # It may add NIL.
            continue
        items = each.ref.items()
        actions = _actions_of(each.ref, items, legal)
        for way in (ITSELF, *accessors_of(items[:1], depth=1)) if actions else ():
            numbers = [number for number in map(way, items) if is_number(number)]
            if len(numbers) == len(items) and not any(map(math.isnan, numbers)):
                name = each.name if way is ITSELF else f"{way.name} of {each.name}"
                yield name, dict(zip(actions, map(float, numbers), strict=False))


def _actions_of(collection: Ref, items: Sequence[Value], legal: Sequence[Action]) -> list[Action]:
    """That of each item: its key, or one that it holds, or else the one at its index."""
    held = [list(map(way, items)) for way in accessors_of(items[:1], depth=1)]
    for column in (collection.keys(), *held):
        actions = [action for action in map(as_action, column) if action is not None]
        if len(set(actions)) == len(items):
            return actions
    return [*legal, Action.NIL][: len(items)] if collection.kind == "sequence" else []
