"""Copies of an agent's memory, from which a decision can be made again."""

from tickscope.arena.driver import Driver
from tickscope.arena.memory import Memory

Key = tuple[int, int]
"""A controller's id, and that of the last decision that it has made."""

MAX_BYTES = 48_000_000


class Checkpoints:
    """Bounded in size. When full it drops every other one, so that they stay spread over the run."""

    def __init__(self) -> None:
        self._by_key: dict[Key, Memory] = {}
        self._bytes = 0

    def __contains__(self, key: Key) -> bool:
        return key in self._by_key

    def resume(self, key: Key) -> Driver | None:
        """One that has become useless is dropped, to make way for a new one."""
        driver = self._by_key[key].resume() if key in self else None
        if driver is None and key in self:
            self._bytes -= self._by_key.pop(key).size
        return driver

    def keep(self, key: Key, checkpoint: Memory | None) -> None:
        if checkpoint is None:
            return
        while self._by_key and self._bytes + checkpoint.size > MAX_BYTES:
            keys = list(self._by_key)
            for dropped in keys[1::2] or keys:
                self._bytes -= self._by_key.pop(dropped).size
        self._by_key[key] = checkpoint
        self._bytes += checkpoint.size
