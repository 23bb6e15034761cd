"""Getting an agent with the memory that it had, or would have, before any decision.

It comes from a live instance or a checkpoint, and then makes again any later decisions of its past.
"""

from collections.abc import Callable
from time import perf_counter

from tickscope.arena.driver import Decision, Driver
from tickscope.arena.game_loop import take_turn
from tickscope.arena.history import History
from tickscope.arena.host import CatchUpProgress, DecisionRequest, ProgressListener
from tickscope.arena.lateness import lenient
from tickscope.arena.memory import Memory, MemoryKeeper
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.checkpoints import Checkpoints, Key
from tickscope.arena.workers.python_memory import PythonMemoryKeeper

_PROGRESS_SECONDS = 0.25
_CHECKPOINT_SHARE = 0.04  # Of the time spent deciding.
_LIVE_AGENTS = 4  # Of each kind.


class AgentCache:
    def __init__(
        self, keeper: MemoryKeeper, on_progress: ProgressListener, on_replay: Callable[[int], None]
    ) -> None:
        """`on_replay` hears the tick of each past decision that is about to be made again."""
        self._on_progress = on_progress
        self._on_replay = on_replay
        self._keeper = keeper
        # Apart, so that looking never uses up or pushes out an agent that is playing.
        self._playing: dict[Key, Memory] = {}
        self._spare: dict[Key, Memory] = {}
        self._checkpoints = Checkpoints()
        self._credit = 0.0  # Seconds that may be spent on checkpoints.

    def take(self, request: DecisionRequest, history: History, *, looking: bool) -> Driver:
        """The agent as it is before the request: to play on, or only to be looked at."""
        total = len(request.past)
        driver = _resume(self._playing, _key(request, total - 1)) if total and not looking else None
        driver, done = (driver, total) if driver else self._nearest(request)
        reported = perf_counter()
        while done < total:
            past = request.past[done]
            if done and not getattr(driver.agent, "remembers", True):
                break
            if done and perf_counter() - reported > _PROGRESS_SECONDS:
                self._keep(
                    self._spare, _key(request, done - 1), driver
                )  # In case the listener gives up.
                self._on_progress(CatchUpProgress(done, total))
                del self._spare[_key(request, done - 1)]
                reported = perf_counter()
            self._on_replay(past.tick)
            driver.recall(history.state_at, past.tick)
            state = history.state_at(past.tick)
            turn = take_turn(
                driver, state, request.budget, lenient, preparing=done == 0, counts=past.counts
            )
            self._consider_checkpoint(_key(request, done), driver, turn.decision)
            done += 1

        if (
            looking and done and _key(request, done - 1) not in self._checkpoints
        ):  # For the next look.
            self._checkpoints.keep(_key(request, done - 1), self._keeper.checkpoint(driver))
        driver.recall(history.state_at, history.ticks)
        driver.has_moved = total > 1  # One that remembers nothing has skipped its moves.
        return driver

    def give_back(self, key: Key, driver: Driver, decision: Decision, *, looking: bool) -> None:
        """Keep an agent that has just made this decision."""
        self._consider_checkpoint(key, driver, decision)
        self._keep(self._spare if looking else self._playing, key, driver)

    def _nearest(self, request: DecisionRequest) -> tuple[Driver, int]:
        """The latest known copy of the agent, and how many of its past decisions it has made."""
        for done in range(len(request.past), 0, -1):
            key = _key(request, done - 1)
            if driver := _resume(self._spare, key) or self._checkpoints.resume(key):
                return driver, done
        return self._keeper.new_driver(request.spec, request.parameters, request.game.agent_seed), 0

    def _keep(self, live: dict[Key, Memory], key: Key, driver: Driver) -> None:
        live[key] = self._keeper.set_aside(driver)
        if len(live) > _LIVE_AGENTS:
            del live[next(iter(live))]

    def _consider_checkpoint(self, key: Key, driver: Driver, decision: Decision) -> None:
        """One is always made after the preparation, and others as far as the credit allows."""
        is_preparation = decision.action is None
        self._credit = min(self._credit + _CHECKPOINT_SHARE * decision.milliseconds / 1000, 0.01)
        is_due = self._credit > 0 and getattr(driver.agent, "remembers", True)
        if (is_preparation or is_due) and key not in self._checkpoints:
            began = perf_counter()
            self._checkpoints.keep(key, self._keeper.checkpoint(driver))
            self._credit -= 0 if is_preparation else perf_counter() - began


def keeper_for(spec: AgentSpec) -> MemoryKeeper:
    if not spec.is_java:
        return PythonMemoryKeeper()
    from tickscope.arena.java.memory import JavaMemoryKeeper

    return JavaMemoryKeeper()


def _key(request: DecisionRequest, index: int) -> Key:
    return request.controller_id, request.past[index].id


def _resume(live: dict[Key, Memory], key: Key) -> Driver | None:
    return live.pop(key).resume() if key in live else None
