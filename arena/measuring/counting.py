"""Counting the nodes of an agent that reports none, by playing its game again under a probe.

The finders say which place in its code takes from an open list. The probe has counted the takes of
every place in every decision, even in one whose search was too short to be recognised.
"""

import os
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from tickscope.agents import Limit
from tickscope.agents.budget import Counts
from tickscope.agents.views import OpenList
from tickscope.arena.driver import Driver
from tickscope.arena.evidence.finding import find_all, first_search
from tickscope.arena.evidence.futures import Futures
from tickscope.arena.evidence.omissions import Omissions
from tickscope.arena.evidence.showing import BRIEF
from tickscope.arena.evidence.watchers import unheard
from tickscope.arena.finders.found import Clues
from tickscope.arena.game_loop import Turn, take_turn
from tickscope.arena.java.loading import CompiledAgent
from tickscope.arena.lateness import Verdict, lenient
from tickscope.arena.loading import LoadedAgent
from tickscope.arena.probing.probe import Reading, Site
from tickscope.engine import Action, State

_MAX_SECONDS = 60  # Of processor time.
_TURNS_TO_FIND = 8
_MAY_TAKE = re.compile(rb"pop|poll|remove|while|\.get(_nowait)?\(\)|\bdel\b")
_SIDE_EFFECTS = frozenset(
    {"os.rename", "os.remove", "os.system", "os.fork", "subprocess.Popen", "sqlite3.connect"}
    | {"socket.connect", "builtins.input", "builtins.breakpoint"}
)


class PlayedTurn(NamedTuple):
    """Small, since a game's list of them counts as the agent's memory."""

    action: Action | None
    counts: Counts
    calls: int
    verdict: Verdict | None  # If it was late.

    @classmethod
    def of(cls, turn: Turn) -> "PlayedTurn":
        made = turn.decision
        return cls(
            made.action, made.counts, made.calls, turn.verdict if turn.verdict.late else None
        )


class NodeCounts(NamedTuple):
    nodes_expanded: int
    largest_open_list: int


class _UncountableError(BaseException):
    """An agent's `except Exception` lets it pass."""


def is_worth_replaying(agent: LoadedAgent) -> bool:
    """Whether it is a user's, and its code might take from an open list."""
    if isinstance(agent, CompiledAgent):
        if agent.build.may_write_files:
            return False
        sources = agent.build.own_sources
    else:
        sources = agent.info.sources if agent.info.spec.file else ()
    is_jar = isinstance(agent, CompiledAgent) and not sources
    return is_jar or any(_MAY_TAKE.search(path.read_bytes()) for path in sources)


def count_nodes(
    new_driver: Callable[[], Driver],
    state: State,
    budget: Limit,
    turns: Sequence[PlayedTurn],
    on_turn: Callable[[], None],
) -> NodeCounts | None:
    """None unless it plays the same game, with one open list whose takes were all seen."""
    tally, deadline = _Tally(), time.process_time() + _MAX_SECONDS
    guard = _SideEffectGuard()
    # The game has been played. Nothing that goes wrong now may count against it.
    with suppress(Exception, SystemExit, _UncountableError), unheard():
        with guard.active():
            driver = new_driver()
        for number, played in enumerate(turns):
            if time.process_time() > deadline or (number >= _TURNS_TO_FIND and not tally.site):
                return None
            with guard.active():
                _replay_turn(driver, state, budget, played, tally)
            on_turn()
        return tally.counts
    return None


def _replay_turn(
    driver: Driver, state: State, budget: Limit, played: PlayedTurn, tally: "_Tally"
) -> None:
    probe = driver.new_probe("thorough")
    decision = take_turn(
        driver,
        state,
        budget,
        lenient,
        preparing=played.action is None,
        counts=played.counts,
        record=True,
        probe=probe,
    ).decision
    if (decision.action, decision.counts, decision.calls) != played[:3]:
        raise _UncountableError
    reading, context = probe.read(), driver.context
    if tally.add(reading):
        tried = Futures(state, context, context.step_count, BRIEF.futures).tried
        with driver.looking():
            tally.find_site(Clues(reading, state, context, tried, decision.action, {}, BRIEF.rows))
    probe.release()
    if move := Turn(decision, played.verdict or Verdict()).move():
        move.apply_to(state)


class _Tally:
    def __init__(self) -> None:
        self.site: Site | None = None  # Where the open list is taken from.
        self._taken: Counter[Site] = Counter()
        self._largest: Counter[Site] = Counter()
        self._examined: Counter[Site] = (
            Counter()
        )  # The most takes that the finders have been shown.

    @property
    def counts(self) -> NodeCounts | None:
        return NodeCounts(self._taken[self.site], self._largest[self.site]) if self.site else None

    def add(self, reading: Reading) -> bool:
        """Whether the decision may show the finders something new."""
        if not reading.has_seen_all:
            raise _UncountableError
        is_new = False
        for site, count in reading.sites.items():
            if not count.most_waiting:
                continue
            self._taken[site] += count.steps
            self._largest[site] = max(self._largest[site], count.most_waiting)
            if site != self.site and count.steps > 2 * self._examined[site]:
                self._examined[site], is_new = count.steps, True
        for takes in reading.takes:
            self._largest[takes.site] = max(self._largest[takes.site], takes.collection.size)
        return is_new

    def find_site(self, clues: Clues) -> None:
        search = first_search(find_all(clues, Omissions()))
        if search is None:
            return
        site = search.step_site
        is_counted = isinstance(search.view, OpenList) and site in self._taken
        if not (is_counted and search.roles[0].is_sure and self.site in (None, site)):
            raise _UncountableError
        self.site = site


class _SideEffectGuard:
    """Ends a Python agent's replay before it does anything outside its process a second time."""

    def __init__(self) -> None:
        self._is_active = False
        sys.addaudithook(self._on_event)

    @contextmanager
    def active(self) -> Iterator[None]:
        self._is_active = True
        try:
            yield
        finally:
            self._is_active = False

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if self._is_active and (writes or event in _SIDE_EFFECTS):
            raise _UncountableError
