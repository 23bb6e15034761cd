"""What a plan is for, in words. This is for display: no move depends on it, so it may use names."""

from dataclasses import dataclass

from tickscope.agents.champion.experience import Experience
from tickscope.agents.champion.plan import Plan
from tickscope.agents.champion.survey import census
from tickscope.agents.views import Cell
from tickscope.engine import Action, LimitError, State

_NOTICEABLE = 1e-3
_SHOWN_AIMLESS = 12  # Steps of a plan that only keeps the avatar alive.


@dataclass(frozen=True)
class Intent:
    words: str  # They follow "to".
    actions: list[Action]  # The plan, as far as that.
    place: Cell | None = None
    label: str = ""


def intent_of(plan: Plan, state: State, experience: Experience) -> Intent:
    """The win, or else the first gain, or else the first new place. `state` has the plan's luck."""
    actions = [Action(action) for action in plan.actions]
    if plan.wins:
        return Intent(f"win {_when(len(actions))}", actions)
    worth = experience.worth(state)
    after = state.clone()
    outing = None
    for ticks, action in enumerate(actions, start=1):
        before = after.clone()
        try:
            after.advance(action)
        except LimitError:
            break
        if worth.between(before, after) > _NOTICEABLE:
            gain = _gain(before, after, experience)
            return Intent(f"{gain} {_when(ticks)}", actions[:ticks], _place(after), "gain")
        if outing is None and experience.is_new_place(after):
            words = f"reach a new place {_when(ticks)}"
            outing = Intent(words, actions[:ticks], _place(after), "new")
    return outing or Intent("stay alive", actions[:_SHOWN_AIMLESS])


def _gain(before: State, after: State, experience: Experience) -> str:
    was, now = before.avatar, after.avatar
    for name, amount in now.resources.items():
        if amount > was.resources.get(name, 0):
            return f"collect {name}"
    if now.health > was.health:
        return "gain health"
    if now.itype not in experience.forms and now.itype != was.itype:
        return f"become {now.type}"
    counts = enumerate(zip(census(before), census(after), strict=True))
    fewer = [itype for itype, (old, new) in counts if new < old]
    met = [event.passive_itype for event in after.events]
    for itype in fewer:
        is_meant = itype in experience.weights() or itype in met
        if is_meant and (sprite := before.nearest(itype)):
            return f"remove one {sprite.type}"
    return "score"


def _when(ticks: int) -> str:
    return "now" if ticks == 1 else f"in {ticks} ticks"


def _place(state: State) -> Cell:
    return state.avatar.x / state.block_size, state.avatar.y / state.block_size
