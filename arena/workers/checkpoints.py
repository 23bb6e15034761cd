"""Copies of an agent's memory, from which a decision can be made again.

They are pickles that never leave the process: those load several times faster than `deepcopy` copies.
"""

import io
import pickle
from dataclasses import dataclass
from types import FunctionType, ModuleType

from tickscope.arena.driver import Driver
from tickscope.engine import Event, Game, RolloutPolicy, SimulationContext, Sprite, State

Key = tuple[int, int]
"""A controller's id, and that of the last decision that it has made."""

MAX_BYTES = 48_000_000

_SHARED = (type, FunctionType, ModuleType, SimulationContext, RolloutPolicy, Sprite, Event, Game)
_STATE_BYTES = 20_000  # A generous guess.


@dataclass(frozen=True)
class Checkpoint:
    pickled: bytes
    kept: list[object]  # What the pickle refers to by number.

    @classmethod
    def of(cls, driver: Driver) -> "Checkpoint | None":
        """None if the agent holds something that cannot be copied, such as an open file."""
        buffer = io.BytesIO()
        pickler = _Pickler(buffer)
        try:
            pickler.dump(driver)
        except Exception:  # An agent's own __reduce__ may raise anything.
            return None
        return cls(buffer.getvalue(), pickler.kept)

    def restore(self) -> Driver:
        kept = [each.clone() if isinstance(each, State) else each for each in self.kept]
        driver: Driver = _Unpickler(io.BytesIO(self.pickled), kept).load()
        return driver

    @property
    def size(self) -> int:
        return len(self.pickled) + _STATE_BYTES * sum(isinstance(each, State) for each in self.kept)


class _Pickler(pickle.Pickler):
    def __init__(self, buffer: io.BytesIO) -> None:
        super().__init__(buffer, pickle.HIGHEST_PROTOCOL)
        self.kept: list[object] = []
        self._numbers: dict[int, int] = {}
        self._originals: list[object] = []  # Held, so that no id is used twice.

    def persistent_id(self, value: object) -> int | None:
        if not isinstance(value, (State, *_SHARED)):
            return None
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self.kept)
            self._originals.append(value)
            self.kept.append(value.clone() if isinstance(value, State) else value)
        return self._numbers[id(value)]


class _Unpickler(pickle.Unpickler):
    def __init__(self, buffer: io.BytesIO, kept: list[object]) -> None:
        super().__init__(buffer)
        self._kept = kept

    def persistent_load(self, number: int) -> object:
        return self._kept[number]


class Checkpoints:
    """Bounded in size. When full it drops every other one, so that they stay spread over the run."""

    def __init__(self) -> None:
        self._by_key: dict[Key, Checkpoint] = {}
        self._bytes = 0

    def __contains__(self, key: Key) -> bool:
        return key in self._by_key

    def restore(self, key: Key) -> Driver:
        return self._by_key[key].restore()

    def keep(self, key: Key, driver: Driver) -> bool:
        checkpoint = Checkpoint.of(driver)
        if checkpoint is None:
            return False
        while self._by_key and self._bytes + checkpoint.size > MAX_BYTES:
            keys = list(self._by_key)
            for dropped in keys[1::2] or keys:
                self._bytes -= self._by_key.pop(dropped).size
        self._by_key[key] = checkpoint
        self._bytes += checkpoint.size
        return True
