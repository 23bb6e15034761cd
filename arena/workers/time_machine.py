"""Getting an agent into the state of mind that it had, or would have, before any decision."""

from functools import lru_cache
from time import perf_counter

from tickscope.arena.driver import Driver
from tickscope.arena.game_loop import take_turn
from tickscope.arena.lateness import lenient
from tickscope.arena.loading import load, new_driver
from tickscope.arena.workers.checkpoints import Checkpoints, Key
from tickscope.arena.workers.jobs import CatchingUp, Position, Question
from tickscope.engine import Action, Game, Source, State

_SLICE_SECONDS = 0.25  # Catching up reports back this often, so that it can be shown and cancelled.
_CHECKPOINT_SHARE = 0.04  # Of the time spent deciding.
_LIVE_AGENTS = 4
_ROUND = 32

_ACTIONS = tuple(Action)


@lru_cache(2)
def _game(rules: Source) -> Game:
    return Game("game", rules)


def state_at(position: Position, tick: int | None = None) -> State:
    return _replayed(position.rules, position.level, position.seed, position.actions[:tick]).clone()


@lru_cache(64)
def _replayed(rules: Source, level: Source, seed: int, actions: bytes) -> State:
    """Built on the state at the last round number of ticks, which is likely in the cache."""
    if not actions:
        return _game(rules).start(level, seed)
    known = (len(actions) - 1) // _ROUND * _ROUND
    state = _replayed(rules, level, seed, actions[:known]).clone()
    state.follow([_ACTIONS[action] for action in actions[known:]])
    return state


class TimeMachine:
    def __init__(self) -> None:
        self._live: dict[Key, Driver] = {}
        self._checkpoints = Checkpoints()
        self._credit = 0.0  # Seconds that may be spent on checkpoints.

    def driver_for(self, question: Question, *, will_return: bool) -> Driver | CatchingUp:
        """The agent as it is before the question. `will_return` makes the next visit quick."""
        history = question.history
        if not history:
            return self._new_driver(question)
        keys = [(question.controller_id, past.id) for past in history]
        driver, done = self._nearest(question, keys)

        began = perf_counter()
        while done < len(history) and (done == 0 or getattr(driver.agent, "remembers", True)):
            if perf_counter() - began > _SLICE_SECONDS:
                self._keep_live(keys[done - 1], driver)
                return CatchingUp(done, len(history))
            past = history[done]
            state = state_at(question.position, past.tick)
            decision = take_turn(
                driver, state, question.budget, lenient, preparing=done == 0, counts=past.counts
            ).decision
            self._consider_checkpoint(keys[done], driver, decision.milliseconds, is_first=done == 0)
            done += 1

        if will_return and keys[done - 1] not in self._checkpoints:
            self._checkpoints.keep(keys[done - 1], driver)
        driver.has_moved = len(history) > 1  # One that remembers nothing has skipped its moves.
        return driver

    def keep(
        self, question: Question, decision_id: int, driver: Driver, milliseconds: float
    ) -> None:
        """Take back an agent that has made a decision."""
        key = (question.controller_id, decision_id)
        self._consider_checkpoint(key, driver, milliseconds, is_first=question.preparing)
        self._keep_live(key, driver)

    def _nearest(self, question: Question, keys: list[Key]) -> tuple[Driver, int]:
        """The latest known state of the agent, and how much of its history it has behind it."""
        for done in range(len(keys), 0, -1):
            key = keys[done - 1]
            # A live agent that is behind may be the one that is playing on elsewhere.
            if key in self._live and (done == len(keys) or key not in self._checkpoints):
                return self._live.pop(key), done
            if key in self._checkpoints:
                return self._checkpoints.restore(key), done
        return self._new_driver(question), 0

    @staticmethod
    def _new_driver(question: Question) -> Driver:
        return new_driver(load(question.spec), question.parameters, question.position.seed)

    def _keep_live(self, key: Key, driver: Driver) -> None:
        self._live[key] = driver
        if len(self._live) > _LIVE_AGENTS:
            del self._live[next(iter(self._live))]

    def _consider_checkpoint(
        self, key: Key, driver: Driver, milliseconds: float, *, is_first: bool
    ) -> None:
        self._credit = min(self._credit + _CHECKPOINT_SHARE * milliseconds / 1000, 0.01)
        is_due = self._credit > 0 and getattr(driver.agent, "remembers", True)
        if (is_first or is_due) and key not in self._checkpoints:
            began = perf_counter()
            self._checkpoints.keep(key, driver)
            self._credit -= 0 if is_first else perf_counter() - began
