"""Keeping what a Python agent remembers: its instance, and its modules' and classes' variables."""

from dataclasses import dataclass

from tickscope.agents.parameters import Value
from tickscope.arena.driver import Driver
from tickscope.arena.loading import load, load_file
from tickscope.arena.memory import Memory, MemoryKeeper
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.copying import FrozenCopy
from tickscope.arena.workers.module_state import ModuleState, UsersModules


class PythonMemoryKeeper(MemoryKeeper):
    def __init__(self) -> None:
        self._modules = UsersModules()

    def new_driver(self, spec: AgentSpec, parameters: dict[str, Value], seed: int) -> Driver:
        self._modules.put_modules_in_place({})
        load_file.cache_clear()
        return load(spec).new_driver(parameters, seed)

    def set_aside(self, driver: Driver) -> Memory:
        return _Live(self._modules, driver, self._modules.capture())

    def checkpoint(self, driver: Driver) -> Memory | None:
        module_state = self._modules.capture()
        copy = FrozenCopy.of((driver, module_state), module_state.modules)
        return _Frozen(self._modules, copy) if copy else None


@dataclass(frozen=True)
class _Live:
    modules: UsersModules
    driver: Driver
    module_state: ModuleState
    size = 0

    def resume(self) -> Driver:
        self.modules.put_in_place(self.module_state)
        return self.driver


@dataclass(frozen=True)
class _Frozen:
    modules: UsersModules
    copy: FrozenCopy[tuple[Driver, ModuleState]]

    @property
    def size(self) -> int:
        return self.copy.size

    def resume(self) -> Driver:
        self.modules.put_modules_in_place(self.copy.modules)
        return _Live(self.modules, *self.copy.thaw()).resume()
