"""Keeping what an agent remembers, so that it can go on from there. Each language has its own way."""

from typing import Protocol

from tickscope.agents.parameters import Value
from tickscope.arena.driver import Driver
from tickscope.arena.specs import AgentSpec


class Memory(Protocol):
    @property
    def size(self) -> int:
        """In bytes, roughly."""

    def resume(self) -> Driver | None:
        """The agent as it was, or None if that can no longer be had."""


class MemoryKeeper(Protocol):
    """A driver that is passed in must be the one that ran last."""

    def new_driver(self, spec: AgentSpec, parameters: dict[str, Value], seed: int) -> Driver:
        """An agent with nothing left over from another."""

    def set_aside(self, driver: Driver) -> Memory:
        """Cheap, and to be resumed once. The driver may not be used until then."""

    def checkpoint(self, driver: Driver) -> Memory | None:
        """A copy that can be resumed any number of times, if one can be made."""
