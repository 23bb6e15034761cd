"""The rules on lateness: what follows when an agent uses more than its budget."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from multiprocessing.reduction import ForkingPickler
from typing import Any, NamedTuple

import psutil

from tickscope.agents import Limit
from tickscope.agents.budget import OVERRUN
from tickscope.arena.driver import Decision
from tickscope.engine import State

_UNCOUNTED = (
    "It took the game to another process, where calls cannot be counted. Give it a budget of time."
)
# Windows adds to a process's time only at each interrupt of its timer, 64 times a second.
_WINDOWS_CLOCK_STEP = 1000 / 64


@dataclass(frozen=True)
class Verdict:
    late: bool = False  # If so, NIL is played in place of the agent's action.
    disqualification: str = ""  # The reason, if the game ends here.


class _Timing(NamedTuple):
    decision: Decision
    used: float  # The milliseconds that count against the agent.
    surely_used: float  # Less the clock's error.


LatenessRules = Callable[[Callable[[], Decision], Limit], tuple[Decision, Verdict]]
"""They call the function that decides, so that they can time it, and judge it against the limit."""


def lenient(decide: Callable[[], Decision], limit: Limit) -> tuple[Decision, Verdict]:
    """Every move counts, whatever it took."""
    return decide(), Verdict()


def competition(decide: Callable[[], Decision], limit: Limit) -> tuple[Decision, Verdict]:
    """GVGAI's rules for 40 ms, scaled to any budget of time or of calls."""
    if limit.unit == "iterations":  # The budget itself grants each one.
        return decide(), Verdict()
    if limit.unit == "ms":
        timed = _timed if sys.platform == "linux" else _timed_by_processor
        decision, used, surely_used = timed(decide)
    else:
        exits = _exits_from_process()
        exits.clear()
        decision = decide()
        used = surely_used = decision.calls
        if exits:
            return decision, Verdict(late=True, disqualification=_UNCOUNTED)

    preparing = decision.action is None
    if surely_used <= limit.amount * (1 if preparing else OVERRUN):
        return decision, Verdict(late=used > limit.amount)
    purpose = "to prepare" if preparing else "to move"
    reason = f"It took {used:,.0f} {limit.unit} {purpose}, and had {limit.amount:,} {limit.unit}."
    return decision, Verdict(late=True, disqualification=reason)


@cache
def _exits_from_process() -> list[str]:
    """From now on this list notes each way in which a state may have reached another process."""
    exits: list[str] = []

    def send(state: State) -> Any:
        exits.append("sent")
        return state.__reduce__()

    ForkingPickler.register(State, send)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lambda: exits.append("forked"))
    return exits


def _timed(decide: Callable[[], Decision]) -> _Timing:
    """Unless it waited by choice, any time off the processor was the busy machine's fault."""
    process = psutil.Process()
    waits, began = process.num_ctx_switches().voluntary, time.thread_time()
    decision = decide()
    working = (time.thread_time() - began) * 1000
    if process.num_ctx_switches().voluntary > waits:
        working = decision.milliseconds
    used = min(decision.milliseconds, working)
    return _Timing(decision, used, used)


def _timed_by_processor(decide: Callable[[], Decision]) -> _Timing:
    """macOS and Windows count a wait for a core as they count a sleep, so neither is held against it."""
    exits = _exits_from_process()
    exits.clear()
    began = time.process_time()
    decision = decide()
    working, wall = (time.process_time() - began) * 1000, decision.milliseconds
    if exits:  # Another process has worked for it.
        return _Timing(decision, wall, wall)
    error = _WINDOWS_CLOCK_STEP if sys.platform == "win32" else 0
    return _Timing(decision, min(wall, working), min(wall, working - error))
