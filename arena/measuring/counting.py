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
from tickscope.arena.moves import JointMove
from tickscope.arena.probing.probe import Reading, Site, Takes
from tickscope.engine import Action, State

_MAX_SECONDS = 60  # Of processor time.
_SECONDS_TO_JUDGE_PACE = 6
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
    milliseconds: float
    verdict: Verdict | None  # If it was late.

    @classmethod
    def of(cls, turn: Turn) -> "PlayedTurn":
        made, verdict = turn.decision, turn.verdict if turn.verdict.late else None
        return cls(made.action, made.counts, made.calls, made.milliseconds, verdict)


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
    actions: Sequence[Sequence[Action]],
) -> NodeCounts | None:
    """None unless it plays the same game, with one open list whose takes were all seen."""
    tally, began = _Tally(), time.process_time()
    thought, all_thought = 0.0, sum(each.milliseconds for each in turns)
    guard = _SideEffectGuard()
    # The game has been played. Nothing that goes wrong now may count against it.
    with suppress(Exception, SystemExit, _UncountableError), unheard():
        with guard.active():
            driver = new_driver()
        for number, played in enumerate(turns):
            if number >= _TURNS_TO_FIND and not tally.site:
                return None
            if will_take_too_long(time.process_time() - began, thought, all_thought):
                return None
            thought += played.milliseconds
            with guard.active():
                _replay_turn(driver, state, budget, played, tally, actions)
            on_turn()
        return tally.counts
    return None


def will_take_too_long(seconds: float, thought: float, all_thought: float) -> bool:
    """The replay has had `seconds` for `thought` of the first game's `all_thought` milliseconds."""
    if seconds > _SECONDS_TO_JUDGE_PACE and thought:
        return seconds * all_thought / thought > _MAX_SECONDS
    return max(seconds, all_thought / 1000) > _MAX_SECONDS


def _replay_turn(
    driver: Driver,
    state: State,
    budget: Limit,
    played: PlayedTurn,
    tally: "_Tally",
    actions: Sequence[Sequence[Action]],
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
    move = Turn(decision, played.verdict or Verdict()).move()
    if move and state.tick < len(actions):  # Otherwise a player has forfeited.
        JointMove.of_actions(actions[state.tick]).with_move(state.seat, move).apply_to(state)


class _Tally:
    def __init__(self) -> None:
        self.site: Site | None = None  # Where the open list is taken from.
        self._taken: Counter[Site] = Counter()
        self._largest: Counter[Site] = Counter()
        self._examined: Counter[Site] = Counter()  # The most takes that the finders have seen.
        self._backtracks: dict[Site, bool] = {}  # Going by its first search.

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
            if takes.first_size and takes.count != 0:
                self._backtracks.setdefault(takes.site, _may_backtrack(takes))
        return is_new

    def find_site(self, clues: Clues) -> None:
        search = first_search(find_all(clues, Omissions()))
        if search is None:
            return
        site = search.step_site
        is_counted = isinstance(search.view, OpenList) and site in self._taken
        if site and self._backtracks.get(site):
            raise _UncountableError
        if not (is_counted and search.roles[0].is_sure and self.site in (None, site)):
            raise _UncountableError
        self.site = site


def _may_backtrack(takes: Takes) -> bool:
    """A stack that has grown before its first take is peeked at, and popped only to go back."""
    is_java = takes.site.file.suffix == ".java"  # There a Deque's top is its first item.
    may_be_stack = takes.end == "last" or (takes.end == "first" and is_java)
    return may_be_stack and (takes.first_size or 0) > 1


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
