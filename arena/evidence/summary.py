"""All the evidence of a decision, or of a moment inside one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from tickscope.agents.views import (
    ActionValues,
    Marks,
    Numbers,
    OpenList,
    Population,
    Table,
    Tree,
    View,
)
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence import plain, trees, views
from tickscope.arena.evidence.choice import listed_values, note_choice, show_values, views_of
from tickscope.arena.evidence.models import Evidence, ShownChoice, ShownView
from tickscope.arena.failures import failure_of
from tickscope.engine import Action, LimitError, State

_MAX_NUMBERS = 12
_PARTS: dict[type, str] = {
    ActionValues: "a dict from Action to number, or a list of ActionValue",
    Tree: "a root, and a `describe` that returns a TreeNode for each node",
    OpenList: "a list of OpenEntry",
    Population: "a list of Individual",
    Table: "a title, the columns' names, and rows",
    Marks: "a title, and cells, lines and labels at (column, row)",
    Numbers: "a dict from name to number",
}
TRIED_ID = "tried"


@dataclass(frozen=True)
class Depth:
    """How much to show."""

    nodes: int
    rows: int
    always_tried: bool  # Otherwise the tried tree is only for agents that show no search.
    focus: Sequence[Action] = ()


BRIEF = Depth(nodes=150, rows=60, always_tried=False)  # Kept for every tick.
FULL = Depth(nodes=1200, rows=1000, always_tried=True)  # Worked out for the tick in view.


class Summary:
    def __init__(
        self, driver: Driver, state: State, depth: Depth, step_count: int | None = None
    ) -> None:
        """With `step_count`, show only what the forward model had seen by then, and ask the agent nothing."""
        context = driver.context
        self.depth = depth
        self.choice: ActionValues | None = None
        self.numbers: dict[str, float] = {}
        self._own_tree: Tree | None = None
        self._iteration_names: list[str] = []  # One for each search that the agent shows.
        self._state = sample_of(state)
        steps = context.step_count if step_count is None else step_count
        self.evidence = Evidence([], [], context.heat(state.width, state.height, steps))

        with driver.looking():
            try:
                for view in views_of(driver.agent) if step_count is None else ():
                    self._add_or_say_why_not(view)
                if self.choice is None and self._own_tree:
                    self._add_choice(trees.root_values(self._own_tree))
            except LimitError:
                raise
            except Exception as error:
                failure = failure_of(error)
                self.evidence.error = plain.encodable(failure.traceback or failure.message)
        if len(self._iteration_names) == 1:
            self.evidence.iteration_name = plain.text(self._iteration_names[0])
        shows_search = bool(self._iteration_names)
        if steps and (depth.always_tried or not shows_search or self.choice is None):
            self._add_tried(trees.tried_tree(context, steps), first=not shows_search)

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
        depth, state = self.depth, self._state
        match view:
            case ActionValues() if self.choice is None:
                self._add_choice(view)
            case Tree():
                self._own_tree = self._own_tree or view
                self._add_shown(trees.show_tree(view, state, depth.nodes, depth.focus))
                self._iteration_names.append("iteration")
            case OpenList():
                self._add_shown(views.show_open_list(view, state, depth.rows))
                self._iteration_names.append(view.iteration_name)
            case Population():
                self._add_shown(views.show_population(view, state))
                self._iteration_names.append(view.iteration_name)
            case Table():
                self._add_shown(views.show_table(view, depth.rows))
            case Marks():
                self.evidence.marks.append(views.show_marks(view))
            case Numbers():
                for name, value in islice(view.values.items(), _MAX_NUMBERS - len(self.numbers)):
                    self.numbers[plain.text(name)] = float(value)

    def _add_shown(self, shown: ShownView) -> None:
        while any(shown.id == earlier.id for earlier in self.evidence.views):
            shown.id += "'"
        self.evidence.views.append(shown)

    def _add_choice(self, view: ActionValues) -> None:
        plan = plain.path(view.plan)
        if view.route is None:
            route = views.route_of(self._state, plan)
        else:
            route = plain.cells(view.route, plain.MAX_PATH)
        values = show_values(listed_values(view))
        names = plain.text(view.value_name), plain.text(view.visits_name)
        self.evidence.choice = ShownChoice(values, *names, plan, route)
        self.choice = view

    def _add_tried(self, tried: Tree, *, first: bool) -> None:
        if self.choice is None:
            self._add_choice(trees.tried_values(tried))
        # Beside the agent's own search it is a sideshow, so it gets less room.
        nodes = self.depth.nodes if first or self.depth.focus else BRIEF.nodes
        shown = trees.show_tree(tried, self._state, nodes, self.depth.focus)
        shown.id = TRIED_ID
        self.evidence.views.insert(0 if first else len(self.evidence.views), shown)


def conclude(decision: Decision, driver: Driver, state: State, depth: Depth) -> Evidence:
    """Complete a finished decision with its figures, and return its evidence."""
    summary = Summary(driver, state, depth)
    if summary.choice:
        note_choice(summary.choice, decision)
    decision.numbers = summary.numbers
    if decision.action is None:  # An explain() that is written for act may fail after prepare.
        summary.evidence.error = ""
    if not decision.iterations:
        summary.evidence.simulations = len(driver.context.simulation_ends())
    return summary.evidence


def sample_of(state: State) -> State:
    """A copy whose luck is not the real game's, but is the same each time, so that drawings hold still."""
    return state.clone().copy()
