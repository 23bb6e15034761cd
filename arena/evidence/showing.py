"""Adding views of every kind to a decision's evidence, each cut to size."""

from collections.abc import Sequence
from dataclasses import dataclass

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
from tickscope.arena.evidence import plain, trees, views
from tickscope.arena.evidence.choice import MAX_VIEWS, listed_values, show_values, views_of
from tickscope.arena.evidence.futures import Futures
from tickscope.arena.evidence.models import TRIED_ID, Evidence, Expectation, ShownChoice, ShownView
from tickscope.arena.evidence.omissions import Omissions
from tickscope.arena.evidence.pictures import add_picture
from tickscope.engine import Action

_MAX_NUMBERS = 12
_PARTS: dict[type, str] = {
    ActionValues: "a dict from Action to number, or a list of ActionValue",
    Tree: "a root, and a `describe` that returns a TreeNode for each node (its replies are a list of Reply)",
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
# Worked out for the tick in view.
FULL = Depth(nodes=1200, rows=1000, always_tried=True, futures=8)


class Showing:
    """Fills in `evidence`, and remembers those views that a decision's figures come from."""

    def __init__(self, evidence: Evidence, futures: Futures, depth: Depth) -> None:
        self.evidence = evidence
        self.omissions = Omissions()
        self.choice: ActionValues | None = None
        self.numbers: dict[str, float] = {}
        self.first_tree: Tree | None = None
        self.iteration_names: list[str] = []  # One for each search.
        self._futures = futures
        self._depth = depth
        evidence.futures, evidence.omissions = futures.kept, self.omissions.sentences

    @property
    def is_empty(self) -> bool:
        evidence = self.evidence
        shown = evidence.views, evidence.marks, evidence.pictures, evidence.error
        return not any((self.choice, self.numbers, *shown))

    def add_explained(self, agent: object) -> None:
        for number, view in enumerate(views_of(agent), start=1):
            if number > MAX_VIEWS:
                self.omissions.add(f"Only the first {MAX_VIEWS} views are shown.")
            else:
                self._add_or_say_why_not(view)

    def add(self, view: View) -> None:
        depth, futures, omissions = self._depth, self._futures, self.omissions
        match view:
            case ActionValues() if self.choice is None:
                self.set_choice(view)
            case Tree():
                self._add_shown(trees.show_tree(view, futures, omissions, depth.nodes, depth.focus))
                self.first_tree = self.first_tree or view
                self.iteration_names.append("iteration")
            case OpenList():
                self._add_shown(views.show_open_list(view, futures, omissions, depth.rows))
                self.iteration_names.append(view.iteration_name)
            case Population():
                self._add_shown(views.show_population(view, futures, depth.individuals))
                self.iteration_names.append(view.iteration_name)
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

    def set_choice(self, view: ActionValues) -> ShownChoice:
        plan = plain.path(view.plan)
        if view.route is None:
            route = views.route_of_plan(plan, self._futures, self.omissions)
        else:
            route = plain.cells(
                self.omissions.first(view.route, plain.MAX_PATH, "cells of a route")
            )
        values = show_values(listed_values(view))
        names = plain.text(view.value_name), plain.text(view.visits_name)
        self.evidence.choice = ShownChoice(values, *names, plan, route)
        self.choice = view
        return self.evidence.choice

    def add_tried(self, tried: Tree, expected: Expectation | None, *, first: bool) -> None:
        # Beside the agent's own search it is a sideshow, so it gets less room.
        nodes = self._depth.nodes if first or self._depth.focus else BRIEF.nodes
        shown = trees.show_tree(tried, self._futures, self.omissions, nodes, self._depth.focus)
        shown.id = TRIED_ID
        if expected:
            shown.nodes[0].replies = expected.replies
            shown.predicts_replies = expected.is_prediction
        self.evidence.views.insert(0 if first else len(self.evidence.views), shown)

    def _add_or_say_why_not(self, view: View) -> None:
        try:
            self.add(view)
        except (AttributeError, TypeError, ValueError) as error:
            kind = type(view).__name__
            error.add_note(
                f"explain() gave a {kind} that cannot be shown. It takes: {_PARTS.get(type(view))}"
            )
            raise

    def _add_shown(self, shown: ShownView) -> None:
        while any(shown.id == earlier.id for earlier in self.evidence.views):
            shown.id += "'"
        self.evidence.views.append(shown)
