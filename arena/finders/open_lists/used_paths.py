"""Restoring the path of an entry whose own list the agent has begun to use up as its plan.

The probes read a decision when it is over. By then the agent may have reversed the goal's list,
or taken its first move from it.
"""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import takewhile

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import Accessor
from tickscope.arena.finders.grids.columns import Row, identity
from tickscope.arena.finders.grids.level import neighbours
from tickscope.arena.finders.open_lists.search import Search
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action
from tickscope.engine.limits import MAX_PATH

Path = tuple[Action, ...]

_ACTIONS = {prefix + action.name: action for action in Action for prefix in ("", "ACTION_")}
_LATEST_TAKEN = 250  # Among which an entry's parent is looked for.
_COMPARED = 6


def actions_in(value: Value) -> Path | None:
    if not (isinstance(value, Ref) and value.kind == "sequence"):
        return None
    items = value.items(MAX_PATH)
    actions = [_ACTIONS.get(item.upper()) if isinstance(item, str) else item for item in items]
    found = tuple(action for action in actions if isinstance(action, Action))
    return found if len(found) == len(items) else None


class UsedPaths:
    """The lists that the entries hold in one of their parts."""

    def __init__(self, search: Search, way: Accessor) -> None:
        self._search, self._way = search, way
        action = search.clues.action
        self._played: Path = () if action is None else (Action(action),)

    def actions(self, row: Row) -> Path | None:
        """As they are held, unless undoing the agent's use of them fits the search better."""
        held = actions_in(row[self._way])
        if held is None or not self._may_be_used(row):
            return held
        others = [each for each in self._compared if not self._shares_list(each[0], row)]
        if (state := self._search.state(row)) and state.path is not None:
            is_rest = state.path[len(state.path) - len(held) :] in (held, held[::-1])
            is_like_states = all(self._path_of_state(each) == path for each, path in others)
            return state.path if is_rest and is_like_states else held

        are_walks = bool(others) and all(self._leads_to(*each) for each in others)
        relatives = {path for each, path in self._relatives if not self._shares_list(each, row)}

        def fit(path: Path) -> tuple[bool, bool]:
            is_new_child = path[:-1] in relatives and path not in relatives
            return are_walks and self._leads_to(row, path), is_new_child

        def likeness(path: Path) -> int:
            return max((_common_length(path, other) for other in relatives), default=0)

        undone = (self._played + held, self._played + held[::-1], held[::-1])
        best = max(undone, key=lambda path: (fit(path), likeness(path)))
        is_root = not held and self._search.cell(row) in (None, self._search.level.start)
        return best if fit(best) > fit(held) and not is_root else held

    def cells(self, row: Row, held: list[Cell], end: Cell) -> list[Cell]:
        """In their first order, and with the cell that the agent has just moved to."""
        if not self._may_be_used(row):
            return held
        cells = held[::-1] if held[:1] == [end] != held[-1:] else held
        start, first = self._search.level.start, next(iter(cells), end)
        if self._played and first != start and first not in neighbours(start):
            entered = _after(start, self._played[0])
            if first in neighbours(entered):
                return [entered, *cells]
        return cells

    def _may_be_used(self, row: Row) -> bool:
        held = row[self._way]
        return isinstance(held, Ref) and held.type_name != "tuple" and identity(held) in self._plans

    @cached_property
    def _plans(self) -> set[Hashable]:
        """The lists of the entries at which a search may end, and any that a variable holds."""
        frontier = self._search.frontier
        rows = [*map(Row, frontier.taken[-1:]), *frontier.waiting[:1], *frontier.waiting[-1:]]
        lists = (*(row[self._way] for row in rows), *frontier.scope.values())
        return set(map(identity, lists))

    @cached_property
    def _compared(self) -> list[tuple[Row, Path]]:
        """A few entries that show what a list means in this search."""
        rows = [row for row in self._search.sample if not self._may_be_used(row)]
        return self._with_paths(rows[-_COMPARED:])

    @cached_property
    def _relatives(self) -> list[tuple[Row, Path]]:
        search = self._search
        latest = search.frontier.taken[-min(_LATEST_TAKEN, search.clues.max_rows) :]
        return self._with_paths([*map(Row, latest), *search.waiting])

    def _with_paths(self, rows: Sequence[Row]) -> list[tuple[Row, Path]]:
        return [(row, path) for row in rows if (path := actions_in(row[self._way])) is not None]

    def _shares_list(self, row: Row, other: Row) -> bool:
        return identity(row[self._way]) == identity(other[self._way])

    def _path_of_state(self, row: Row) -> Path | None:
        state = self._search.state(row)
        return state.path if state else None

    def _leads_to(self, row: Row, path: Path) -> bool:
        """From the avatar to the entry's cell, one cell a move and through no wall."""
        level = self._search.level
        cell = level.start
        for action in path:
            cell = _after(cell, action)
            if cell in level.walls:
                return False
        return cell == self._search.cell(row)


def _after(cell: Cell, action: Action) -> Cell:
    return cell[0] + action.step[0], cell[1] + action.step[1]


def _common_length(first: Path, second: Path) -> int:
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
