"""The positions of the game that is judged."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tickscope.arena.exhaustive_search import is_defeat, states_along
from tickscope.arena.history import History
from tickscope.arena.likeness import Likeness
from tickscope.arena.review.endings import is_out_of_time
from tickscope.arena.review.judging.allowance import SECOND, Allowance
from tickscope.arena.seeds import stream_seed
from tickscope.engine import Action, LimitError, Outcome, State

_GENERATOR_BITS = 48
_PLACES_TRIED = 12  # For whether luck matters,
_TICKS_TRIED = 100  # with so many ticks from each.


class Positions:
    def __init__(self, history: History) -> None:
        self.at = history.state_at
        self.states = history.states
        self.actions = history.actions
        self.replies = history.replies
        self.has_opponent = history.game.players > 1
        self.end = history.ticks
        self.outcome = history.outcome
        self._game = history.game
        self.likeness = Likeness.of(history.game)
        self.keys: list[int] = []  # By tick.
        self.defeat: int | None = None  # The first tick with the avatar dead or the game lost.
        for state in history.states():
            self.keys.append(self.key(state))
            if self.defeat is None and is_defeat(state) and self.outcome is not Outcome.WIN:
                self.defeat = state.tick

    @cached_property
    def ran_out_of_time(self) -> bool:
        """With the avatar alive."""
        last = self.at(self.end)
        if last.outcome is not Outcome.LOSS or not last.avatar.alive:
            return False
        return is_out_of_time(self._game, last)

    def key(self, state: State) -> int:
        """Equal for equal positions, whatever the tick."""
        return state.fingerprint(timeless=True, facing=self.likeness.facing)

    def with_luck(self, tick: int, *sample: object) -> State:
        """The position with other random numbers, which are the same for the same `sample`."""
        return reseeded(self.at(tick), tick, *sample)

    def after_real_reply(self, state: State, action: Action) -> State:
        """As `played`, but any opponent does what it did at that tick."""
        try:
            return states_along(state, [action], self.replies)[-1]
        except LimitError:
            return state.clone()

    def spread(self, count: int, last: int) -> list[int]:
        """Ticks from the first to `last`. Standing still in a still world takes up none of them."""
        changes = [0, *(tick for tick in range(1, last) if self.keys[tick] != self.keys[tick - 1])]
        return sorted({*(changes[place * len(changes) // count] for place in range(count)), last})

    def luck_matters(self, allowance: Allowance) -> bool:
        """Some games draw random numbers to no effect, as for a portal with one exit."""
        if self.has_opponent or not self.likeness.luck:
            return self.likeness.luck
        allowance = allowance.part(SECOND)
        if not _ends_alike(self.at(0), self.actions, allowance):
            return True
        for tick in self.spread(_PLACES_TRIED, self.end):
            state = self.at(tick)
            moves = state.actions or [Action.NIL]
            walk = [moves[stream_seed(tick, step) % len(moves)] for step in range(_TICKS_TRIED)]
            if not _ends_alike(state, walk, allowance):
                return True
        return False


def reseeded(state: State, *sample: object) -> State:
    twin = state.clone()
    twin._set_luck(*(stream_seed(side, *sample) % 2**_GENERATOR_BITS for side in range(2)))
    return twin


def played(state: State, actions: Iterable[Action]) -> State:
    """A copy with the same luck, after the actions or as many as the engine's limits allow."""
    future = state.clone()
    try:
        future.follow(actions)
    except LimitError:
        return state.clone()
    return future


def _ends_alike(state: State, actions: Sequence[Action], allowance: Allowance) -> bool:
    one, other = state.clone(), reseeded(state, state.tick)
    for action in actions:
        if allowance.refuses_call():
            break
        one, other = played(one, [action]), played(other, [action])
        if one.fingerprint(timeless=True) != other.fingerprint(timeless=True):
            return False
    return True
