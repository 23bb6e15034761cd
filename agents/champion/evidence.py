"""What the champion shows of a decision."""

from collections.abc import Iterator, Mapping
from math import log1p

from tickscope.agents.champion.decision_state import DecisionState, Option
from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.agents.champion.plan import ActionPlan, PlanCheck
from tickscope.agents.champion.plan_summary import PlanSummary, summarise
from tickscope.agents.champion.solver import Solver
from tickscope.agents.views import (
    ActionValue,
    ActionValues,
    Cell,
    Marks,
    Numbers,
    OpenEntry,
    OpenList,
    Table,
    View,
)
from tickscope.engine import Action, State

_OPEN_ROWS = 30


def views(decision: DecisionState, knowledge: GameKnowledge) -> Iterator[View]:
    plan = decision.best_plan()
    summary = summarise(plan, decision.state, knowledge)
    yield _choice(decision, plan, summary)
    if decision.solver and decision.is_waiting:  # Otherwise its paths start from an earlier tick.
        yield _open_list(decision.solver, decision.state)
    yield _options_table(decision, knowledge)
    if not knowledge.milestones:
        yield _stakes_table(decision.state, knowledge)
    search = decision.solver or decision.scout
    if search:
        yield _reached(search.reached(), decision.state.width)
    numbers: dict[str, float] = {"states reached": search.size if search else 0}
    guard, opening = decision.risk_policy.guard, plan.opening or Action.NIL
    if guard.glances(opening):
        numbers["risk %"] = 100 * guard.risk(opening)
    yield Numbers(numbers)


def _choice(decision: DecisionState, plan: ActionPlan, summary: PlanSummary) -> ActionValues:
    guard, allowed = decision.risk_policy.guard, decision.risk_policy.allowed()
    options = decision.options()
    values = [
        ActionValue(
            action,
            round(100 * guard.risk(action), 1) if guard.glances(action) else None,
            marked=action not in allowed,
            note=_note(action, decision, options) if action in allowed else "too risky",
        )
        for action in decision.risk_policy.actions
    ]
    return ActionValues(
        values,
        _reason(decision, summary) if decision.is_final else "",
        summary.actions,
        overruled=decision.refused,
        value_name="risk %",
        lead="first of the plan",
        route=decision.state.clone().route(summary.actions),
    )


def _reason(decision: DecisionState, summary: PlanSummary) -> str:
    solver, plan, check = decision.solver, decision.plan, decision.check
    if not decision.state.avatar.alive:
        return "as the avatar is gone"
    if solver and plan.is_solution:
        return f"to {summary.words}: it has solved the level"
    if solver and not (solver.solved or plan.wins) and (decision.scout or not plan.actions):
        aim = "think while the world waits" if decision.is_waiting else "stay safe while it thinks"
        scenes = "1 scene" if solver.size == 1 else f"{solver.size:,} scenes"
        return f"to {aim}: no win in {scenes} so far"
    if check and plan.wins:  # The guard may since have turned it down.
        return f"to {summary.words}, by a plan {_how_checked(plan, check)}"
    if decision.scout and not decision.options():
        return "as the least risky: every path that it tried ends at once"
    return f"to {summary.words}" + ("; its earlier plan is too risky" if decision.refused else "")


def _how_checked(plan: ActionPlan, check: PlanCheck) -> str:
    if check.ticks >= len(plan.actions):
        return "that held in every trial"
    if check.ticks == 0:
        return "that it had no time to try again"
    ticks = "tick" if check.ticks == 1 else f"{check.ticks} ticks"
    return f"whose next {ticks} it has tried again"


def _note(action: Action, decision: DecisionState, options: Mapping[Action, Option]) -> str:
    """In brackets, or after a risk of 0 it would read as "0 wins"."""
    outlook = _outlook(action, decision, options)
    return f"({outlook})" if outlook else ""


def _outlook(action: Action, decision: DecisionState, options: Mapping[Action, Option]) -> str:
    """How the best plan that starts with the action compares. The Options table has the figures."""
    guard, option = decision.risk_policy.guard, options.get(action)
    if option is None or not option.plan.actions:
        return "only a glance" if guard.glances(action) and not guard.samples(action) else ""
    if option.plan.wins:
        return (
            "wins now"
            if len(option.plan.actions) == 1
            else f"wins in {len(option.plan.actions)} ticks"
        )
    if decision.scout is None:
        return "as planned"
    if option.rating <= 0:
        return "no good plan yet"
    is_best = all(option.rating >= other.rating for other in options.values())
    return "best plan" if is_best else "weaker plan"


def _options_table(decision: DecisionState, knowledge: GameKnowledge) -> Table:
    guard, options = decision.risk_policy.guard, decision.options()
    rows: list[list[object]] = []
    for action in decision.risk_policy.actions:
        plan = options[action].plan if action in options else ActionPlan()
        rows.append(
            [
                action,
                round(100 * guard.harm_at_once(action), 1) if guard.glances(action) else None,
                round(100 * guard.harm_later(action), 1) if guard.samples(action) else None,
                guard.samples(action),
                len(plan.actions) or None,
                _rating(options.get(action)) if decision.scout else None,
                summarise(plan, decision.state, knowledge).words if plan.actions else "",
            ]
        )
    return Table(
        "Options",
        [
            "action",
            "risk now %",
            "risk after %",
            "samples",
            "plan's ticks",
            "rating",
            "its best plan is to",
        ],
        rows,
        "“Now” is the harm that the action does, and “after” the harm on the best escape from there. "
        f"It accepts {100 * decision.risk_policy.tolerance:.1f} percentage points more than the least risk. "
        "A plan's rating is its progress, less a penalty if it is short. "
        "A short plan may only be little searched.",
    )


def _rating(option: Option | None) -> float | None:
    """A win is rated far above all else, by a figure that would say nothing."""
    return round(option.rating, 3) if option and not option.plan.wins else None


def _stakes_table(state: State, knowledge: GameKnowledge) -> Table:
    weights = knowledge.weights()
    rows = [
        [
            sprite.type,
            knowledge.counts[itype],
            round(weights.get(itype, 0), 3),
            _idle_behaviour(itype, knowledge),
        ]
        for itype in sorted(knowledge.categories, key=lambda itype: -weights.get(itype, 0))
        if (sprite := state.nearest(itype))
    ]
    return Table(
        "Stakes",
        ["type", "count", "gain for one fewer", "left alone, it"],
        rows,
        "Most games end when some type runs out. It cannot know which, or which can be removed at all, "
        "so it takes any that its search can remove, and prizes the rare ones.",
    )


def _idle_behaviour(itype: int, knowledge: GameKnowledge) -> str:
    if itype in knowledge.vanishing:
        return "vanishes"
    return "moves or multiplies" if itype in knowledge.moving else "stays"


def _open_list(solver: Solver, state: State) -> OpenList:
    settling = bytes(max(0, solver.root_tick - state.tick))
    entries = [
        OpenEntry([Action(action) for action in settling + path], len(path), order - len(path))
        for path, order in solver.most_novel(_OPEN_ROWS)
    ]
    return OpenList(
        entries,
        best=[Action(action) for action in settling + solver.plan],
        note=(
            f"The solver has found {solver.size:,} scenes, and walked through {solver.expansions:,}. "
            "It takes every other one by gain, and the rest from this list. "
            "g is ticks; h rises as a scene is less novel, and falls with its gain."
        ),
        title="Scenes",
        iteration_name="iteration",
    )


def _reached(states: Mapping[int, int], width: int) -> Marks:
    most = log1p(max(states.values(), default=1))
    sizes: dict[Cell, float] = {
        (cell % width, cell // width): log1p(count) / most
        for cell, count in states.items()
        if cell >= 0
    }
    return Marks("States reached", sizes, dots=True)
