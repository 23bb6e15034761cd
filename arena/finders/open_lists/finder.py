"""Choosing the open list among an agent's collections, and making its view."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from tickscope.agents.views import OpenEntry, OpenList
from tickscope.arena.finders.accessors import choose_role
from tickscope.arena.finders.found import NOTHING, Clues, Found, Role, dismissed
from tickscope.arena.finders.grids.columns import Row, identity
from tickscope.arena.finders.open_lists import frontiers
from tickscope.arena.finders.open_lists.closed import Closed
from tickscope.arena.finders.open_lists.costs import Costs
from tickscope.arena.finders.open_lists.figures import Figures
from tickscope.arena.finders.open_lists.frontiers import VARIABLE_KEY, Frontier
from tickscope.arena.finders.open_lists.log_reader import LogReader
from tickscope.arena.finders.open_lists.order import Order
from tickscope.arena.finders.open_lists.paths import Paths
from tickscope.arena.finders.open_lists.search import Search
from tickscope.arena.finders.open_lists.used_paths import actions_in
from tickscope.engine import Action, Outcome

_MAX_TAKEN_ROWS = 250
_MAX_GUESSES = 40
_FEW_TAKES = 8
_TAKES_A_ROW = 5


def find_open_list(clues: Clues) -> Iterator[Found]:
    """Of several searches the likeliest to decide the move is shown. The others can be chosen."""
    candidates = _candidates(clues)
    if not candidates:
        return
    scores = {name: each.weight for name, each in candidates.items()}
    variable = choose_role(VARIABLE_KEY, "variable", scores, clues.given)
    if variable.chosen in candidates:
        yield candidates[variable.chosen].found(variable)
    elif clues.given.get(VARIABLE_KEY) == NOTHING:
        yield dismissed(variable)


def _candidates(clues: Clues) -> dict[str, "_Candidate"]:
    wanted = clues.given.get(VARIABLE_KEY)
    found: dict[str, _Candidate] = {}

    def consider(guesses: Iterable[Frontier]) -> None:
        for frontier in islice(guesses, _MAX_GUESSES):
            if frontier.name not in found and (frontier.waiting or frontier.taken):
                candidate = _Candidate(frontier, clues)
                if candidate.is_search(is_named=frontier.name == wanted):
                    found[frontier.name] = candidate

    consider(frontiers.taken_from(clues))
    if not clues.has_other_search:
        consider(frontiers.recursions(clues))
        for last_resort in (frontiers.levels, frontiers.not_yet_taken_from):
            if not found or wanted not in (None, NOTHING, *found):
                consider(last_resort(clues))
    return {
        name: each
        for name, each in found.items()
        if name == wanted or not any(map(each.is_index_of, found.values()))
    }


class _Candidate:
    """Each part is worked out only if it is needed, since most collections are soon ruled out."""

    def __init__(self, frontier: Frontier, clues: Clues) -> None:
        self._frontier, self._clues = frontier, clues
        self._search = Search(frontier, clues)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self._search)

    @cached_property
    def _figures(self) -> Figures:
        return Figures(self._search, self._paths)

    @cached_property
    def _order(self) -> Order:
        return Order(self._search, self._paths, self._figures)

    @cached_property
    def _costs(self) -> Costs:
        return Costs(self._search, self._paths, self._figures, self._order.key)

    @cached_property
    def _closed(self) -> Closed:
        if (self._frontier.count or 0) > _TAKES_A_ROW * self._clues.max_rows:
            closed = Closed(
                self._search, has_true_takes=False
            )  # A brief look need not read them all.
            if closed.is_held:
                return closed
        has_true_takes = self._frontier.end in ("first", "heap") or self._order.has_true_takes
        return Closed(self._search, has_true_takes=has_true_takes)

    def is_search(self, *, is_named: bool) -> bool:
        search, frontier = self._search, self._frontier
        if frontier.style == "levels":
            return bool(search.placing) and self._has_loop_for_its_takes(is_named)
        if is_named:
            return True
        if self._clues.has_other_search and not self._is_beside_another():
            return False
        if search.has_states and not self._clues.context.calls:
            return False  # It is only tidying up what it simulated at earlier ticks.
        if not search.placing:
            return frontier.style == "taken" and self._has_branching_paths()
        if frontier.style == "recursion":
            return self._is_depth_first()
        return self._is_filled_as_it_is_taken()

    def _is_filled_as_it_is_taken(self) -> bool:
        search, frontier = self._search, self._frontier
        if frontier.has_grown and (frontier.count or 0) > 1:
            return search.begins_at_avatar or search.has_states or self._is_hung_together()
        if frontier.has_grown is False and (frontier.count != 1 or search.is_chain):
            # It is only being used up, unless it is the last of a search from earlier ticks.
            return not search.is_chain and self._is_from_earlier_ticks()
        if search.has_states:
            states = [search.state(row) for row in search.rows]
            return bool(frontier.has_grown) or len({each and each.tick for each in states}) > 1
        has_begun = frontier.first_size == 1 and search.begins_at_avatar
        if has_begun and frontier.has_grown and search.size > 2:
            return True
        return not search.is_chain and self._closed.is_held

    def is_index_of(self, other: "_Candidate") -> bool:
        """A set or a map beside a heap or a list only tells quickly what is in that."""
        own, theirs = self._frontier, other._frontier
        if not (own.collection and theirs.collection and own.frame and theirs.frame):
            return False
        is_index = own.collection.kind != "sequence" == theirs.collection.kind
        return is_index and own.frame.function == theirs.frame.function

    def _is_beside_another(self) -> bool:
        """Beside a tree or a population, only a best-first search is more than a helper."""
        return self._search.begins_at_avatar and bool(self._order.key and self._costs.h)

    def _is_from_earlier_ticks(self) -> bool:
        is_field = " in " not in self._frontier.name
        if not (is_field and self._search.waiting and self._closed.is_held):
            return False
        return len(self._closed.cells) > (self._frontier.count or 0)

    def _is_hung_together(self) -> bool:
        parents, rows = self._paths.parents, self._search.rows
        return len(parents) >= 0.7 * (len(self._search.taken) - 1) > 2 or (
            len(rows) > 2 and self._closed.is_held
        )

    def _has_branching_paths(self) -> bool:
        """A queue of plans, each of which is one that was taken with one more action."""
        if not any(column.is_list for column in self._search.columns):
            return False
        rows = self._search.rows
        trails = [trail for row in rows if (trail := self._paths.trail(row))]
        is_grown = len({trail.length for trail in trails}) > 1 and len(rows) > 3
        return is_grown and len(self._paths.parents) >= 0.7 * len(self._search.taken) > 1

    def _is_depth_first(self) -> bool:
        frontier, search = self._frontier, self._search
        assert frontier.site
        if (frontier.count or 0) < 4:
            return False
        if search.has_states or self._clues.reading.sites[frontier.site].calls:
            return bool(self._clues.reading.sites[frontier.site].calls)
        return search.begins_at_avatar or self._closed.is_held

    def _has_loop_for_its_takes(self, is_named: bool) -> bool:
        """All that it has seen and that does not wait has been taken, one in each turn of a loop."""
        frontier = self._frontier
        is_inside = is_named and not (frontier.frame and frontier.frame.has_returned)
        if not (self._closed.has_open_cells and (self._closed.is_held or is_inside)):
            return False
        count = len(self._closed.cells)
        loops = frontiers.loops_in(frontier.frame, self._clues)
        for site, steps in reversed(loops):
            if count == steps if is_inside else count - steps in (0, 1) and count > 4:
                frontier.site, frontier.count = site, count
                return True
        return False

    @cached_property
    def weight(self) -> float:
        """A flood fill for distances begins elsewhere, or has no h, or goes on until nothing waits."""
        search, frontier = self._search, self._frontier
        is_informed = self._costs.h is not None
        signs = search.has_states, search.begins_at_avatar, is_informed, bool(frontier.waiting)
        return 0.5 + 0.2 * sum(signs) + 0.2 * search.has_states

    def found(self, variable: Role) -> Found:
        search, frontier, costs = self._search, self._frontier, self._costs
        is_recursion = frontier.style == "recursion"
        taken, max_rows = self._latest_taken(), self._clues.max_rows
        waiting = self._order.first(max_rows - len(taken))
        if is_recursion:
            waiting = [row for row in waiting if search.cell(row)]
        fresh = self._fresh()
        entries = [replace(self._entry(row), fresh=row in fresh) for row in waiting]
        left = [replace(self._entry(row), status="expanded") for row in taken]
        if left:
            left[0].fresh = True
            if self._is_goal(taken[0]):
                left[0].status = "goal"
        view = OpenList(
            entries + left,
            sorted(self._closed.cells),
            costs.target,
            note=self._note(),
            taken=frontier.count,
            waiting=len(waiting) if is_recursion else len(frontier.waiting),
            order="calls" if is_recursion else "taken" if self._order.is_known else "stored",
            is_simulated=search.has_states or not search.placing,
            is_f_the_sum=False,
        )
        view.best = self._plan([*left[:1], *entries[:1], *entries[-1:]])
        step_name = "call" if is_recursion else "entry"
        log = LogReader(search, self._paths, self._figures, self._order, costs).read
        return Found(view, [variable, *self._roles()], frontier.site, step_name, read_log=log)

    def _roles(self) -> list[Role]:
        """Its steps go by these, so none is given that the end of the decision says too little about."""
        frontier, costs, given = self._frontier, self._costs, self._clues.given
        places = [self._search.cell_role, self._paths.role]
        roles = [*self._order.roles, costs.g_role, costs.h_role, *places, self._closed.role]
        counted = self._clues.reading.sites.get(frontier.site) if frontier.site else None
        if frontier.style == "recursion" and not frontier.waiting:
            roles = [role for role in roles if role.key in given or role is roles[-1]]
        elif counted and (frontier.count or 0) < min(_FEW_TAKES, counted.steps):
            is_inside = self._clues.is_inside  # Otherwise it is the last of several searches.
            roles = [role for role in roles if is_inside or role.key in given or role in places]
        return [role for role in roles if role.chosen != NOTHING or len(role.choices) > 1]

    def _entry(self, row: Row) -> OpenEntry:
        f, g, h = self._costs.of(row)
        return OpenEntry(self._paths.actions(row), g, h, self._search.cell(row), f=f)

    def _latest_taken(self) -> list[Row]:
        is_known = self._search.has_all_takes and self._order.has_true_takes
        if not is_known or self._frontier.style == "recursion":
            return []
        return self._search.all_taken[: -min(_MAX_TAKEN_ROWS, self._clues.max_rows // 2) - 1 : -1]

    def _fresh(self) -> set[Row]:
        frontier = self._frontier
        if frontier.style == "recursion":
            return set(frontier.waiting[-1:])
        before = self._clues.waited.get(frontier.collection.id) if frontier.collection else None
        if before is not None and frontier.style == "taken":
            old, fresh = Counter(map(identity, before)), set()
            for row in frontier.waiting:
                old[identity(row.value)] -= 1
                if old[identity(row.value)] < 0:
                    fresh.add(row)
            return fresh
        if frontier.count == 1 and self._search.begins_at_avatar:
            return set(frontier.waiting)
        last = self._latest_taken()[:1]
        trail = self._paths.trail(last[0]) if last else None
        if trail is None:
            return set()
        newest = frontier.waiting[-8:] if frontier.end != "heap" else self._search.waiting
        return {
            row for row in newest if (own := self._paths.trail(row)) and own.key[:-1] == trail.key
        }

    def _is_goal(self, row: Row) -> bool:
        state = self._search.state(row)
        if state and self._search.has_states:
            return state.outcome is Outcome.WIN
        return self._costs.target is not None and self._search.cell(row) == self._costs.target

    def _plan(self, entries: Sequence[OpenEntry]) -> Sequence[Action]:
        """The path that has reached the target, or that the agent now holds as its plan."""
        held = {actions_in(value) for value in self._frontier.scope.values()}
        for entry in entries:
            path = tuple(entry.path or ())
            if entry.status == "goal":
                return path
            is_played = path[:1] == (self._clues.action,) and len(path) > 2
            if is_played and held & {path[1:], path[:0:-1]}:
                return path
        return ()

    def _note(self) -> str:
        frontier = self._frontier
        count, size = frontier.count, len(frontier.waiting)
        if frontier.style == "recursion":
            calls = f"{count:,} {'call' if count == 1 else 'calls'}"
            if size:
                return f"{calls} so far, of which {size:,} have not returned."
            return f"All of its {calls} have returned. Step into the decision to see them."
        waits = f"{size:,} waiting" if size else "none waiting"
        note = f"{count:,} taken, {waits}." if count is not None else f"{waits.capitalize()}."
        key = self._order.key
        if key:
            return f"{note} It takes the {'lowest' if key.sign > 0 else 'highest'} f first."
        return note
