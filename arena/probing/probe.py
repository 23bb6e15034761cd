"""Watching one decision from outside the agent's code. Each language has its own probe."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from tickscope.arena.probing.values import Ref, Value

MAX_SIZES = 2000  # As in java/tickscope/TakeLog.java.


@dataclass(frozen=True)
class Site:
    """A place in the agent's source whose steps can be counted.

    A step of a `loop` is a turn that has come round to its head again. One of a `take` is an item
    that leaves a collection there. One of a `recursion` is a call of a function that calls itself.
    """

    kind: Literal["loop", "take", "recursion"]
    file: Path
    line: int
    function: str


@dataclass(frozen=True)
class SiteCount:
    steps: int
    entries: int = 0  # How often a loop was begun.
    calls: int = 0  # Of the forward model, made inside a loop or a recursion.
    most_waiting: int = 0  # In the collection, just before any take.


@dataclass(frozen=True)
class Takes:
    """A collection that items have been taken from, one at a time."""

    collection: Ref
    variable: str  # As the code at the site knows it, such as `frontier` or `self.open`.
    site: Site  # Where the first was taken. The others count as its steps too.
    count: int | None  # None if the probe has not seen them all.
    taken: Sequence[Value]  # The items in order, or of a map the keys. Only if `count` is known.
    frame: "StackFrame | None" = (
        None  # The call that was searching, which has the rest of its data.
    )
    # Where in `collection.items()` the takes find their item. `heap` is by the language's own library.
    end: Literal["first", "last", "heap", "anywhere"] | None = None
    first_size: int | None = None  # Of the collection, just before its first take.
    sizes: Sequence[Value] = ()  # How many waited just before each take, up to MAX_SIZES of them.


@dataclass(frozen=True)
class StackFrame:
    function: str
    file: Path
    line: int
    variables: Mapping[str, Value]  # With `self` or `this`.
    has_returned: bool  # Its variables are then as it left them.
    out_of_scope: Collection[
        str
    ] = ()  # Of a running call in Java: the source cannot use them here.


@dataclass(frozen=True)
class Reading:
    """All that can be read of an agent at one moment of a decision, or after it."""

    agent: Ref
    # The running calls, innermost first. Then the latest call of each function that has returned and
    # has a loop or a recursion in it, the latest first.
    frames: Sequence[StackFrame] = ()
    statics: Mapping[str, Value] = field(default_factory=dict)  # Of its classes and modules.
    sites: Mapping[Site, SiteCount] = field(default_factory=dict)  # Empty unless it was thorough.
    takes: Sequence[Takes] = ()  # The latest collection of each site, the latest first.
    has_seen_all: bool = True  # Otherwise a thorough probe has given up on a long decision.


@dataclass(frozen=True)
class Stops:
    """Where a probe calls back: when a site has had each of these numbers of steps, before the next."""

    site: Site
    steps: Collection[int]
    on_reach: Callable[[int], None]  # It may raise a BaseException, to end the decision.


Attention = Literal["none", "light", "thorough"]
"""With none, only fields and running calls can be read. A light probe watches a decision that is
being played: it costs the agent little, and may miss things. A thorough one watches a replay."""


class Probe(Protocol):
    def watching(self) -> AbstractContextManager[None]:
        """The agent decides inside this block."""

    def read(self) -> Reading:
        """In a call back from the agent, or after its decision."""

    def release(self) -> None:
        """Let go of the variables of calls that have returned, once they have been read."""
        return
