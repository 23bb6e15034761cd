"""A playout: the champion plays on from a position, without knowing the luck to come."""

from tickscope.agents import Limit
from tickscope.agents.champion import Champion
from tickscope.arena.driver import Driver
from tickscope.arena.review.judging.allowance import CALL, DECISION, Allowance
from tickscope.arena.review.judging.positions import played
from tickscope.engine import Action, LimitError, Outcome, State

_SETTING_UP = 20 * DECISION


class _SpentError(Exception):
    pass


class _Meter:
    """Watches the champion's budget, so that a playout can end in the middle of a slow decision."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance

    def asked(self, share: str, answer: bool) -> None:
        if not self._allowance.left:
            raise _SpentError

    def marked(self, phase: str) -> None:
        pass


def play_out(start: State, budget: Limit, seed: int, allowance: Allowance) -> list[Action] | None:
    """The actions with which it wins. None if it loses, or has not won within the allowance."""
    state, champion, meter = start.clone(), Champion(), _Meter(allowance)
    driver, actions = Driver(champion, seed), list[Action]()
    allowance.charge(_SETTING_UP)
    is_prepared = False
    while not state.outcome:
        try:
            action = driver.decide(state, budget, preparing=not is_prepared, watcher=meter).action
            if rest := _certain_win(state, champion):
                return actions + rest
            if action is not None:
                state.advance(action)
                actions.append(action)
        except (_SpentError, LimitError):
            return None
        finally:
            allowance.charge(DECISION + CALL * driver.context.calls)
        is_prepared = True
    return actions if state.outcome is Outcome.WIN else None


def _certain_win(state: State, champion: Champion) -> list[Action] | None:
    """A plan that wins without drawing a random number need not be played tick by tick."""
    if not champion.plan.wins:
        return None
    plan = [Action(number) for number in champion.plan.actions]
    if played(state, plan[:1])._luck != state._luck:
        return None
    last = played(state, plan)
    is_certain = last.outcome is Outcome.WIN and last._luck == state._luck
    return plan[: last.tick - state.tick] if is_certain else None
