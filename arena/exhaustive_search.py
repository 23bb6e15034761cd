"""Trying every sequence of actions, with the luck that a state has. If none succeeds, that is a proof.

With an opponent it is a proof only for the replies that were tried.
"""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from tickscope.arena.likeness import Likeness
from tickscope.engine import Action, LimitError, Outcome, State

_MEMORY = 400 * 2**20  # Bytes, for the states that wait their turn.
_BYTES_AN_ENTRY = 600  # Besides its state's own.

_Path = tuple["_Path", Action] | None  # The path before the last action, and that action.
_Moves = list[tuple[Action, Action | None]]  # Each is an action and a reply.

Opponent = Callable[[State], Sequence[Action | None]]
"""The replies to try in a state. None is one that the state's luck draws."""


class SearchResult(NamedTuple):
    actions: list[Action] | None  # To the goal.
    is_complete: bool  # With no actions: there are none.
    drew_luck: bool  # Otherwise the result holds whatever the luck.

    @property
    def is_disproof(self) -> bool:
        return self.actions is None and self.is_complete


def choices(state: State) -> list[Action]:
    return list(dict.fromkeys([Action.NIL, *state.actions]))


def at_random(state: State) -> list[None]:
    return [None]


def any_reply(state: State) -> list[Action]:
    return list(dict.fromkeys([Action.NIL, *state.actions_of(1 - state.seat)]))


def as_played(replies: Sequence[Action]) -> Opponent:
    """It repeats its moves of the real game, tick by tick, and then stands still."""
    return lambda state: replies[state.tick : state.tick + 1] or [Action.NIL]


def after(state: State, action: Action, reply: Action | None = None) -> State:
    future = state.clone()
    future.assume_opponent(reply)
    future.advance(action)
    future.assume_opponent(None)
    return future


def states_along(state: State, actions: Sequence[Action], replies: Sequence[Action]) -> list[State]:
    """From this one to the last action or the game's end, against the real game's replies."""
    states, opponent = [state], as_played(replies)
    for action in actions:
        if states[-1].outcome:
            break
        states.append(after(states[-1], action, *opponent(states[-1])))
    return states


def is_lost(state: State) -> bool:
    return state.outcome is Outcome.LOSS


def is_defeat(state: State) -> bool:
    """With two players a death is none, since the other may still win for both or fall behind."""
    return is_lost(state) or (state.players == 1 and not (state.outcome or state.avatar.alive))


class ExhaustiveSearch:
    """What is known to fail stays known from one start to the next."""

    def __init__(
        self,
        is_goal: Callable[[State], bool],
        is_failure: Callable[[State], bool],
        likeness: Likeness | None = None,
        opponent: Opponent = at_random,
    ) -> None:
        """It is depth first, unless the likeness is timeless.

        A position is then searched only at the first tick at which it can be reached, and finding
        that takes a breadth-first search.
        """
        self.calls = 0
        self._is_goal = is_goal
        self._is_failure = is_failure
        self._likeness = likeness or Likeness()
        self._opponent = opponent
        self._timeless = self._likeness.timeless
        self._doomed: set[int] = set()
        self._doom_drew_luck = False

    @classmethod
    def for_escape(cls, horizon: int, opponent: Opponent = at_random) -> "ExhaustiveSearch":
        """For a way to win, or to be alive at that tick."""

        def is_goal(state: State) -> bool:
            return state.tick >= horizon or state.outcome is Outcome.WIN

        return cls(is_goal, is_defeat, opponent=opponent)

    def run(self, start: State, must_stop: Callable[[], bool]) -> SearchResult:
        """`must_stop` is asked before each call of the forward model."""
        luck, drew_luck, is_complete = start._luck, self._doom_drew_luck, True
        most_waiting = _MEMORY // (start.__sizeof__() + _BYTES_AN_ENTRY)
        seen: set[int] = set()
        waiting: deque[tuple[State, _Path, _Moves]] = deque([(start, None, self._moves(start))])
        take = waiting.popleft if self._timeless else waiting.pop
        put_back = waiting.appendleft if self._timeless else waiting.append
        while waiting:
            if must_stop() or len(waiting) > most_waiting:
                return SearchResult(None, False, drew_luck)
            state, path, untried = entry = take()
            if not untried:
                if is_complete and not self._timeless:
                    self._doomed.add(self._likeness.key(state))
                    self._doom_drew_luck = drew_luck
                continue
            put_back(entry)
            action, reply = untried.pop()
            self.calls += 1
            try:
                future = after(state, action, reply)
            except LimitError:
                is_complete = False
                continue
            drew_luck |= self._likeness.luck and future._luck != luck
            if self._is_failure(future):
                continue
            if self._is_goal(future):
                return SearchResult(_listed((path, action)), True, drew_luck)
            key = self._likeness.key(future)
            if not (future.outcome or key in seen or key in self._doomed):
                seen.add(key)
                waiting.append((future, (path, action), self._moves(future)))
        return SearchResult(None, is_complete, drew_luck)

    def _moves(self, state: State) -> _Moves:
        return list(product(choices(state), self._opponent(state)))


def _listed(path: _Path) -> list[Action]:
    actions = []
    while path:
        path, action = path
        actions.append(action)
    return actions[::-1]
