"""What the champion shows of a decision."""

from collections.abc import Iterator, Mapping
from math import log1p

from tickscope.agents.champion.experience import Experience
from tickscope.agents.champion.guard import Guard
from tickscope.agents.champion.intent import Intent, intent_of
from tickscope.agents.champion.plan import Plan
from tickscope.agents.champion.solver import Solver
from tickscope.agents.champion.thought import Option, Thought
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


def views(thought: Thought, experience: Experience) -> Iterator[View]:
    plan = thought.best_plan()
    intent = intent_of(plan, thought.state, experience)
    yield _choice(thought, plan, intent)
    if thought.solver:
        yield _open_list(thought.solver, thought.state)
    yield _options_table(thought, experience)
    yield _stakes_table(thought.state, experience)
    search = thought.solver or thought.scout
    if search:
        yield _reached(search.reached(), thought.state.width)
    numbers: dict[str, float] = {"states reached": search.size if search else 0}
    guard, opening = thought.caution.guard, plan.opening or Action.NIL
    if guard.glances(opening):
        numbers["risk %"] = 100 * guard.risk(opening)
    yield Numbers(numbers)


def _choice(thought: Thought, plan: Plan, intent: Intent) -> ActionValues:
    guard, allowed, options = thought.caution.guard, thought.caution.allowed(), thought.options()
    values = [
        ActionValue(
            action,
            round(100 * guard.risk(action), 1) if guard.glances(action) else None,
            marked=action not in allowed,
            note=_note(action, guard, options.get(action)) if action in allowed else "too risky",
        )
        for action in thought.caution.actions
    ]
    return ActionValues(
        values,
        _reason(thought, intent) if thought.is_final else "",
        intent.actions,
        overruled=thought.refused,
        value_name="risk %",
        lead="first of the plan",
        route=thought.state.clone().route(intent.actions),
    )


def _reason(thought: Thought, intent: Intent) -> str:
    solver, plan = thought.solver, thought.plan
    if not thought.state.avatar.alive:
        return "as the avatar is gone"
    if solver and plan.is_solution:
        return f"to {intent.words}: it has solved the level"
    if solver and not plan.actions:
        scenes = "1 scene" if solver.size == 1 else f"{solver.size:,} scenes"
        return f"to think while the world waits: no win in {scenes} so far"
    if thought.is_following and len(plan.actions) > thought.horizon:
        return f"to {intent.words}, by a plan whose next {thought.horizon} ticks it has tried again"
    if thought.is_following:
        return f"to {intent.words}, by a plan that held in every trial"
    if thought.scout and not thought.options():
        return "as the least risky: every path that it tried ends at once"
    return f"to {intent.words}" + ("; its earlier plan is too risky" if thought.refused else "")


def _note(action: Action, guard: Guard, option: Option | None) -> str:
    if option is None or not option.plan.actions:
        return "only a glance" if guard.glances(action) and not guard.samples(action) else ""
    if option.plan.wins:
        return f"wins in {len(option.plan.actions)}"
    if option.rating > 0:
        return f"worth {option.rating:.3f}"
    return f"lives for {len(option.plan.actions)}+"


def _options_table(thought: Thought, experience: Experience) -> Table:
    guard, options = thought.caution.guard, thought.options()
    rows: list[list[object]] = []
    for action in thought.caution.actions:
        plan = options[action].plan if action in options else Plan()
        rows.append(
            [
                action,
                round(100 * guard.harm_at_once(action), 1) if guard.glances(action) else None,
                round(100 * guard.harm_later(action), 1) if guard.samples(action) else None,
                guard.samples(action),
                len(plan.actions) or None,
                intent_of(plan, thought.state, experience).words if plan.actions else "",
            ]
        )
    return Table(
        "Options",
        ["action", "risk now %", "risk after %", "samples", "plan's ticks", "its best plan is to"],
        rows,
        "“Now” is the harm that the action does, and “after” the harm on the best escape from there. "
        f"It accepts {100 * thought.caution.tolerance:.1f} percentage points more than the least risk. "
        "A short plan may only be little searched.",
    )


def _stakes_table(state: State, experience: Experience) -> Table:
    weights = experience.weights()
    rows = [
        [
            sprite.type,
            experience.counts[itype],
            round(weights.get(itype, 0), 3),
            _habit(itype, experience),
        ]
        for itype in sorted(experience.categories, key=lambda itype: -weights.get(itype, 0))
        if (sprite := state.nearest(itype))
    ]
    return Table(
        "Stakes",
        ["type", "count", "gain for one fewer", "left alone, it"],
        rows,
        "Most games end when some type runs out. It cannot know which, or which can be removed at all, "
        "so it takes any that its search can remove, and prizes the rare ones.",
    )


def _habit(itype: int, experience: Experience) -> str:
    if itype in experience.fading:
        return "vanishes"
    return "moves or multiplies" if itype in experience.restless else "stays"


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
