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
        memory = _JavaMemory(driver, self._unsaved)
        return memory if memory.save() else None


class _JavaMemory(Memory):
    def __init__(self, driver: Driver, unsaved: "WeakSet[_JavaMemory]") -> None:
        self._driver = driver
        self._unsaved = unsaved
        self._checkpoint: Any = None

    @property
    def size(self) -> int:
        return 0 if self._checkpoint is None else int(self._checkpoint.bytes())

    def save(self) -> bool:
        self._checkpoint = runtime.Checkpoint.of(self._driver.agent.controller, MAX_OBJECTS)
        if self._checkpoint is not None:
            self._unsaved.discard(self)
        return self._checkpoint is not None

    def resume(self) -> Driver | None:
        if self in self._unsaved:
            self._unsaved.remove(self)
            return self._driver
        in_the_way = [other for other in self._unsaved if other._driver is self._driver]
        if not (self._checkpoint.canRestore() and all(other.save() for other in in_the_way)):
            return None
        self._checkpoint.restore()
        return self._driver
