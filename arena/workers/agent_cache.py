"""Getting an agent with the memory that it had, or would have, before any decision.

It comes from a live instance or a checkpoint, and then makes again any later decisions of its past.
"""

from time import perf_counter

from tickscope.arena.driver import Decision, Driver
from tickscope.arena.game_loop import take_turn
from tickscope.arena.history import History
from tickscope.arena.host import CatchUpProgress, DecisionRequest, ProgressListener
from tickscope.arena.lateness import lenient
from tickscope.arena.loading import load, new_driver
from tickscope.arena.workers.checkpoints import Checkpoints, Key

_PROGRESS_SECONDS = 0.25
_CHECKPOINT_SHARE = 0.04  # Of the time spent deciding.
_LIVE_AGENTS = 4


class AgentCache:
    def __init__(self, on_progress: ProgressListener) -> None:
        self._on_progress = on_progress
        self._live: dict[Key, Driver] = {}
        self._checkpoints = Checkpoints()
        self._credit = 0.0  # Seconds that may be spent on checkpoints.

    def take(self, request: DecisionRequest, history: History, *, will_return: bool) -> Driver:
        """The agent as it is before the request. `will_return` makes the next visit quick."""
        keys = [(request.controller_id, past.id) for past in request.past]
        driver, done = self._nearest(request, keys)
        reported = perf_counter()
        for past in request.past[done:]:
            if done and not getattr(driver.agent, "remembers", True):
                break
            if done and perf_counter() - reported > _PROGRESS_SECONDS:
                self._keep_live(keys[done - 1], driver)  # In case the listener gives up.
                self._on_progress(CatchUpProgress(done, len(keys)))
                del self._live[keys[done - 1]]
                reported = perf_counter()
            state = history.state_at(past.tick)
            turn = take_turn(
                driver, state, request.budget, lenient, preparing=done == 0, counts=past.counts
            )
            self._consider_checkpoint(keys[done], driver, turn.decision)
            done += 1

        if will_return and done and keys[done - 1] not in self._checkpoints:
            self._checkpoints.keep(keys[done - 1], driver)
        driver.has_moved = len(keys) > 1  # One that remembers nothing has skipped its moves.
        return driver

    def give_back(self, key: Key, driver: Driver, decision: Decision) -> None:
        """Keep an agent that has just made this decision."""
        self._consider_checkpoint(key, driver, decision)
        self._keep_live(key, driver)

    def _nearest(self, request: DecisionRequest, keys: list[Key]) -> tuple[Driver, int]:
        """The latest known copy of the agent, and how many of its past decisions it has made."""
        for done in range(len(keys), 0, -1):
            key = keys[done - 1]
            # A live agent that is behind may be the one that is playing on elsewhere.
            if key in self._live and (done == len(keys) or key not in self._checkpoints):
                return self._live.pop(key), done
            if key in self._checkpoints:
                return self._checkpoints.restore(key), done
        return new_driver(load(request.spec), request.parameters, request.game.seed), 0

    def _keep_live(self, key: Key, driver: Driver) -> None:
        self._live[key] = driver
        if len(self._live) > _LIVE_AGENTS:
            del self._live[next(iter(self._live))]

    def _consider_checkpoint(self, key: Key, driver: Driver, decision: Decision) -> None:
        """One is always made after the preparation, and others as far as the credit allows."""
        is_preparation = decision.action is None
        self._credit = min(self._credit + _CHECKPOINT_SHARE * decision.milliseconds / 1000, 0.01)
        is_due = self._credit > 0 and getattr(driver.agent, "remembers", True)
        if (is_preparation or is_due) and key not in self._checkpoints:
            began = perf_counter()
            self._checkpoints.keep(key, driver)
            self._credit -= 0 if is_preparation else perf_counter() - began
