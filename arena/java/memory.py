"""Keeping what a Java agent remembers.

A checkpoint is restored into the very objects that it was taken of. So all the memories of one
driver share its objects, and the one that is using them is saved before another takes over.
"""

import gc
from typing import Any
from weakref import WeakSet

from tickscope.agents.parameters import Value
from tickscope.arena.driver import Driver
from tickscope.arena.java.driver import MAX_OBJECTS
from tickscope.arena.java.jvm import runtime
from tickscope.arena.loading import load
from tickscope.arena.memory import Memory, MemoryKeeper
from tickscope.arena.specs import AgentSpec


class JavaMemoryKeeper(MemoryKeeper):
    def __init__(self) -> None:
        self._unsaved: WeakSet[_JavaMemory] = WeakSet()
        self._checkpoints: WeakSet[_JavaMemory] = WeakSet()

    def new_driver(self, spec: AgentSpec, parameters: dict[str, Value], seed: int) -> Driver:
        gc.collect()  # A driver that was dropped is in cycles, and has all its Java objects still.
        driver = load(spec).new_driver(parameters, seed)  # It has a class loader of its own.
        driver.agent.is_traced = True
        return driver

    def set_aside(self, driver: Driver) -> Memory:
        memory = _JavaMemory(driver, self._unsaved)
        self._unsaved.add(memory)
        return memory

    def checkpoint(self, driver: Driver) -> Memory | None:
        """An earlier one holds objects that have changed since, such as an old root that now leads to
        every later tree. So those that the agent is done with are put back as they were.
        """
        memory = _JavaMemory(driver, self._unsaved)
        earlier = [each for each in self._checkpoints if each.driver is driver]
        if not memory.save():
            for each in earlier:
                each.checkpoint = None  # There is then no telling what they hold on to.
            return None
        if changed := [each for each in earlier if each.has_run_on and each.checkpoint is not None]:
            for each in (*changed, memory):
                each.checkpoint.restore()
                each.has_run_on = each is memory
        self._checkpoints.add(memory)
        return memory


class _JavaMemory(Memory):
    size = 0

    def __init__(self, driver: Driver, unsaved: "WeakSet[_JavaMemory]") -> None:
        self.driver = driver
        self.checkpoint: Any = None
        self.has_run_on = True  # The agent may have changed its objects since.
        self._unsaved = unsaved

    def save(self) -> bool:
        self.checkpoint = runtime.Checkpoint.of(self.driver.agent.controller, MAX_OBJECTS)
        if self.checkpoint is None:
            return False
        self.size = int(self.checkpoint.bytes())
        self._unsaved.discard(self)
        return True

    def resume(self) -> Driver | None:
        if self in self._unsaved:
            self._unsaved.remove(self)
            return self.driver
        if self.checkpoint is None or not self.checkpoint.canRestore():
            return None
        in_the_way = [other for other in self._unsaved if other.driver is self.driver]
        if not all(other.save() for other in in_the_way):
            return None
        self.checkpoint.restore()
        self.has_run_on = True
        return self.driver
