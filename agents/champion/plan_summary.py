"""What a plan is for, in words. This is for display: no move depends on it, so it may use names."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.agents.champion.plan import ActionPlan
from tickscope.agents.champion.survey import sprite_counts
from tickscope.engine import Action, LimitError, State

_NOTICEABLE = 1e-3
_NEAR = 25  # After the first gain, a plan is shown with those that come within so many ticks.
_SHOWN_AIMLESS = 12  # Steps of a plan that only keeps the avatar alive.


class PlanSummary(NamedTuple):
    words: str  # They follow "to".
    actions: list[Action]  # Without the tail, which only shows a way to survive.


def summarise(plan: ActionPlan, state: State, knowledge: GameKnowledge) -> PlanSummary:
    """The win, or else the first gain, or else the first new place. `state` has the plan's luck."""
    actions = [Action(action) for action in plan.actions]
    if plan.wins:
        return PlanSummary(f"win {_when(len(actions))}", actions)
    heuristic = knowledge.heuristic(state)
    gain = new_place = None
    for ticks, (before, after) in enumerate(_steps(state, actions), start=1):
        if gain and ticks > _NEAR:
            break
        if heuristic.between(before, after) > _NOTICEABLE:
            words = gain.words if gain else f"{_gain(before, after, knowledge)} {_when(ticks)}"
            gain = PlanSummary(words, actions[:ticks])
        elif new_place is None and knowledge.is_new_place(after):
            new_place = PlanSummary(f"reach a new place {_when(ticks)}", actions[:ticks])
    return gain or new_place or PlanSummary("stay alive", actions[:_SHOWN_AIMLESS])


def _steps(state: State, actions: list[Action]) -> Iterator[tuple[State, State]]:
    with suppress(LimitError):
        for action in actions:
            before, state = state, state.clone()
            state.advance(action)
            yield before, state


def _gain(before: State, after: State, knowledge: GameKnowledge) -> str:
    was, now = before.avatar, after.avatar
    milestones = knowledge.milestones
    if milestones and (step := milestones.number_of(after)) > milestones.number_of(before):
        return f"make step {step} of the {milestones.count - 1} in its solution"
    for name, amount in now.resources.items():
        if amount > was.resources.get(name, 0):
            return f"collect {name}"
    if now.health > was.health:
        return "gain health"
    if now.itype != was.itype and now.itype not in knowledge.avatar_types:
        return f"become {now.type}"
    touched = {event.passive_itype for event in after.events if not event.from_avatar}
    meant = {event.passive_itype for event in after.events} | set(knowledge.weights())
    for itype, (old, new) in enumerate(
        zip(sprite_counts(before), sprite_counts(after), strict=True)
    ):
        if new < old and itype in meant and (sprite := before.nearest(itype)):
            return f"{'take' if itype in touched else 'remove'} one {sprite.type}"
    return "score"


def _when(ticks: int) -> str:
    return "now" if ticks == 1 else f"in {ticks} ticks"
