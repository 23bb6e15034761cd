"""All the evidence of a decision, or of a moment inside one."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import msgspec

from tickscope.agents.views import (
    ActionValues,
    Marks,
    Numbers,
    OpenList,
    Picture,
    Population,
    Table,
    Tree,
    View,
)
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence import plain, trees, views
from tickscope.arena.evidence.choice import (
    MAX_VIEWS,
    listed_values,
    note_choice,
    show_values,
    views_of,
)
from tickscope.arena.evidence.futures import Futures
from tickscope.arena.evidence.looking import Corrections, Looking, show_role
from tickscope.arena.evidence.models import (
    TRIED_ID,
    Evidence,
    FoundView,
    ShownChoice,
    ShownView,
    compress,
)
from tickscope.arena.evidence.omissions import Omissions
from tickscope.arena.evidence.pictures import add_picture
from tickscope.arena.failures import failure_of
from tickscope.arena.finders.advice import advise
from tickscope.arena.finders.finders import FINDERS
from tickscope.arena.finders.found import Clues, Found
from tickscope.engine import Action, LimitError, State

_MAX_NUMBERS = 12
_PARTS: dict[type, str] = {
    ActionValues: "a dict from Action to number, or a list of ActionValue",
    Tree: "a root, and a `describe` that returns a TreeNode for each node",
    OpenList: "a list of OpenEntry",
    Population: "a list of Individual",
    Table: "a title, the columns' names, and rows",
    Marks: "a title, and cells, lines and labels at (column, row)",
    Picture: "a title, and the bytes of a PNG",
    Numbers: "a dict from name to number",
}


@dataclass(frozen=True)
class Depth:
    """How much to show."""

    nodes: int
    rows: int
    always_tried: bool  # Otherwise the tried tree is only for agents that show no search.
    focus: Sequence[Action] = ()
    individuals: int = 100
    futures: int = 1  # Of each path, for each outcome: lost, won and still playing.


BRIEF = Depth(nodes=150, rows=60, always_tried=False)  # Kept for every tick.
FULL = Depth(
    nodes=1200, rows=1000, always_tried=True, futures=8
)  # Worked out for the tick in view.


class Summary:
    def __init__(
        self, driver: Driver, state: State, depth: Depth, step_count: int | None = None
    ) -> None:
        """With `step_count`, show only what the forward model had seen by then, and ask the agent nothing."""
        context = driver.context
        self.depth = depth
        self.choice: ActionValues | None = None
        self.numbers: dict[str, float] = {}
        self.found: list[Found] = []
        self._driver, self._state = driver, state
        self._own_tree: Tree | None = None
        self._iteration_names: list[str] = []  # One for each search that the agent shows.
        steps = context.step_count if step_count is None else step_count
        self._futures = Futures(state, context, steps, depth.futures)
        self._omissions = Omissions()
        self.evidence = Evidence([], [], context.heat(state.width, state.height, steps))
        self.evidence.futures = self._futures.kept
        self.evidence.omissions = self._omissions.sentences
        for action in (Action.NIL, *state.actions):
            self._futures.keep([action])
        if context.calls > context.step_count > 0:
            self._omissions.add(f"Only the first {context.step_count:,} calls were recorded.")

        with driver.looking():
            try:
                if step_count is None:
                    self._add_views(driver.agent)
                if self.choice is None and self._own_tree:
                    self._add_choice(trees.root_values(self._own_tree))
            except LimitError:
                raise
            except Exception as error:
                failure = failure_of(error)
                self.evidence.error = plain.encodable(failure.traceback or failure.message)
        self._has_own_choice = self.choice is not None
        own = self.evidence
        self._shows_anything = any(
            (self.choice, self.numbers, own.views, own.marks, own.pictures, own.error)
        )
        if len(self._iteration_names) == 1:
            self.evidence.iteration_name = plain.text(self._iteration_names[0])
        shows_search = self.shows_search = bool(self._iteration_names)
        if steps and (depth.always_tried or not shows_search or self.choice is None):
            tried = trees.tried_tree(self._futures.tried)
            simulations = bisect_right(context.simulation_ends(), steps)
            self._add_tried(trees.account_for(simulations, tried), first=not shows_search)

    def sign(self) -> None:
        """A picture may show the time, and what is found depends on how closely it was watched."""
        rest = msgspec.structs.replace(self.evidence, pictures=[])
        self.evidence.signature = hashlib.sha256(msgspec.json.encode(rest)).hexdigest()[:16]

    def add_found(self, looking: Looking, action: Action | None = None) -> None:
        """Unless the agent has shown a search itself. Found views go before the others."""
        if self.shows_search:
            return
        others, self.evidence.views = self.evidence.views, []
        with self._surviving_faults():
            given = {**looking.assumed, **looking.corrections}
            context, tried = self._driver.context, self._futures.tried
            reading = looking.probe.read()
            clues = Clues(reading, self._state, context, tried, action, given, self.depth.rows)
            clues = replace(clues, earlier=self.found, waited=looking.waited)
            for finder in FINDERS:
                with self._surviving_faults():
                    for found in finder(clues):
                        self._add_one_found(found, looking.corrections)
            is_whole = all(found.is_whole for found in self.found)
            if self._own_tree and is_whole and not self._has_own_choice:
                self._add_choice(trees.root_values(self._own_tree))
            shows_nothing = not (self.found or self._shows_anything)
            if shows_nothing and looking.spec.file:
                self.evidence.advice = advise(clues, is_java=looking.spec.is_java)
        self.evidence.views += others

    def _add_one_found(self, found: Found, corrections: Corrections) -> None:
        shown_id = found.roles[0].key
        if found.view is not None:
            self._add(found.view)
            is_marks = isinstance(found.view, Marks)
            shown_id = self.evidence.marks[-1].title if is_marks else self.evidence.views[-1].id
        roles = [show_role(role, corrections) for role in found.roles]
        self.evidence.found.append(FoundView(shown_id, roles))
        self.found.append(found)

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        """An agent's data may have any shape. A fault in reading it must not cost the decision."""
        try:
            yield
        except Exception as error:
            fault = plain.text(f"{type(error).__name__}: {error}")
            self._omissions.add(f"Tickscope failed to read the agent's own search ({fault}).")

    def _add_views(self, agent: object) -> None:
        for number, view in enumerate(views_of(agent), start=1):
            if number > MAX_VIEWS:
                self._omissions.add(f"Only the first {MAX_VIEWS} views are shown.")
            else:
                self._add_or_say_why_not(view)

    def _add_or_say_why_not(self, view: View) -> None:
        try:
            self._add(view)
        except (AttributeError, TypeError, ValueError) as error:
            kind = type(view).__name__
            error.add_note(
                f"explain() gave a {kind} that cannot be shown. It takes: {_PARTS.get(type(view))}"
            )
            raise

    def _add(self, view: View) -> None:
        depth, futures, omissions = self.depth, self._futures, self._omissions
        match view:
            case ActionValues() if self.choice is None:
                self._add_choice(view)
            case Tree():
                self._add_shown(trees.show_tree(view, futures, omissions, depth.nodes, depth.focus))
                self._own_tree = self._own_tree or view
                self._iteration_names.append("iteration")
            case OpenList():
                self._add_shown(views.show_open_list(view, futures, omissions, depth.rows))
                self._iteration_names.append(view.iteration_name)
            case Population():
                self._add_shown(views.show_population(view, futures, depth.individuals))
                self._iteration_names.append(view.iteration_name)
            case Table():
                self._add_shown(views.show_table(view, omissions, depth.rows))
            case Marks():
                self.evidence.marks.append(views.show_marks(view, omissions))
            case Picture():
                add_picture(view, self.evidence.pictures, omissions)
            case Numbers():
                named = [*self.numbers.items(), *view.values.items()]
                for name, value in omissions.first(named, _MAX_NUMBERS, "numbers"):
                    self.numbers[plain.text(name)] = float(value)

    def _add_shown(self, shown: ShownView) -> None:
        while any(shown.id == earlier.id for earlier in self.evidence.views):
            shown.id += "'"
        self.evidence.views.append(shown)

    def _add_choice(self, view: ActionValues) -> None:
        plan = plain.path(view.plan)
        if view.route is None:
            route = views.route_of_plan(plan, self._futures, self._omissions)
        else:
            route = plain.cells(
                self._omissions.first(view.route, plain.MAX_PATH, "cells of a route")
            )
        values = show_values(listed_values(view))
        names = plain.text(view.value_name), plain.text(view.visits_name)
        self.evidence.choice = ShownChoice(values, *names, plan, route)
        self.choice = view

    def _add_tried(self, tried: Tree, *, first: bool) -> None:
        if self.choice is None:
            self._add_choice(trees.tried_values(tried))
        # Beside the agent's own search it is a sideshow, so it gets less room.
        nodes = self.depth.nodes if first or self.depth.focus else BRIEF.nodes
        shown = trees.show_tree(tried, self._futures, self._omissions, nodes, self.depth.focus)
        shown.id = TRIED_ID
        self.evidence.views.insert(0 if first else len(self.evidence.views), shown)


def conclude(decision: Decision, driver: Driver, state: State, depth: Depth) -> Summary:
    """Complete a finished decision with its figures, and summarise what the agent shows of it."""
    summary = Summary(driver, state, depth)
    if summary.choice:
        note_choice(summary.choice, decision)
    decision.numbers = summary.numbers
    if decision.action is None:  # An explain() that is written for act may fail after prepare.
        summary.evidence.error = ""
    if not decision.iterations:
        summary.evidence.simulations = len(driver.context.simulation_ends())
    driver.explains_search |= summary.shows_search
    summary.sign()
    return summary


def keep_evidence(decision: Decision, driver: Driver, state: State, looking: Looking) -> None:
    """Complete a decision that has just been played, with what is kept of it for every tick."""
    summary = conclude(decision, driver, state, BRIEF)
    summary.add_found(looking, decision.action)
    decision.evidence = compress(summary.evidence)
    looking.probe.release()
