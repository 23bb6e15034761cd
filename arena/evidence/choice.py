"""The decision itself: each action's figures, and the reason."""

from collections.abc import Iterator, Mapping
from itertools import islice

from tickscope.agents.views import ActionValue, ActionValues, Tree, View
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import ShownValue
from tickscope.arena.evidence.trees import root_values
from tickscope.engine import Action

MAX_VIEWS = 24


def views_of(agent: object) -> Iterator[View]:
    """One more than can be shown, if it has that many."""
    returned = agent.explain() if hasattr(agent, "explain") else None
    for view in islice(
        [returned] if isinstance(returned, View | str | dict) else returned or (), MAX_VIEWS + 1
    ):
        if not isinstance(view, View):
            raise TypeError(
                f"explain() gave {repr(view)[:100]}, which is not one of tickscope.views"
            )
        yield view


def first_action_values(driver: Driver) -> ActionValues | None:
    """Only as much of `explain` runs as it takes, if that is a generator."""
    with driver.looking():
        tree = None
        for view in views_of(driver.agent):
            if isinstance(view, ActionValues):
                return view
            if isinstance(view, Tree):
                tree = tree or view
        return root_values(tree) if tree else None


def listed_values(view: ActionValues) -> list[ActionValue]:
    """Copies with plain types, in the order of the actions."""
    values = view.values
    if isinstance(values, Mapping):
        values = [ActionValue(action, value) for action, value in values.items()]
    by_action = {
        Action(each.action): ActionValue(
            Action(each.action),
            None if each.value is None else float(each.value),
            None if each.visits is None else int(each.visits),
            bool(each.marked),
            plain.text(each.note),
        )
        for each in values
    }
    return [by_action[action] for action in sorted(by_action)]


def note_choice(view: ActionValues, decision: Decision) -> None:
    decision.values = listed_values(view)
    decision.reason = plain.text(view.reason) or decision.reason
    decision.overruled = bool(view.overruled)
    decision.value_name = plain.text(view.value_name)
    decision.visits_name = plain.text(view.visits_name)


def leaders(view: ActionValues) -> list[Action]:
    """The actions that are ahead; several if they tie."""
    if view.lead == "first of the plan":
        return plain.path(view.plan)[:1]
    values = listed_values(view)
    by_visits = view.lead in (None, "most visits") and any(each.visits for each in values)
    sign = -1 if view.lead == "lowest value" else 1
    figures = {each.action: each.visits if by_visits else each.value for each in values}
    known = {action: sign * figure for action, figure in figures.items() if figure is not None}
    return [action for action, figure in known.items() if figure == max(known.values())]


def show_values(values: list[ActionValue]) -> list[ShownValue]:
    return [
        ShownValue(each.action, plain.figure(each.value), each.visits, each.marked, each.note)
        for each in values
    ]
