"""Copies of an agent's memory, from which a decision can be made again."""

from dataclasses import dataclass, field

from tickscope.arena.driver import Driver
from tickscope.arena.workers.copying import FrozenCopy
from tickscope.arena.workers.module_state import ModuleState

Key = tuple[int, int]
"""A controller's id, and that of the last decision that it has made."""

MAX_BYTES = 48_000_000


@dataclass(frozen=True)
class Memory:
    """All that an agent remembers."""

    driver: Driver
    module_state: ModuleState = field(default_factory=ModuleState)


Checkpoint = FrozenCopy[Memory]


class Checkpoints:
    """Bounded in size. When full it drops every other one, so that they stay spread over the run."""

    def __init__(self) -> None:
        self._by_key: dict[Key, Checkpoint] = {}
        self._bytes = 0

    def __contains__(self, key: Key) -> bool:
        return key in self._by_key

    def __getitem__(self, key: Key) -> Checkpoint:
        return self._by_key[key]

    def keep(self, key: Key, memory: Memory) -> None:
        checkpoint = FrozenCopy.of(memory, memory.module_state.modules)
        if checkpoint is None:
            return
        while self._by_key and self._bytes + checkpoint.size > MAX_BYTES:
            keys = list(self._by_key)
            for dropped in keys[1::2] or keys:
                self._bytes -= self._by_key.pop(dropped).size
        self._by_key[key] = checkpoint
        self._bytes += checkpoint.size
