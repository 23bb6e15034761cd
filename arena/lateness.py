"""The rules on lateness: what follows when an agent uses more than its budget."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from multiprocessing.reduction import ForkingPickler
from typing import Any

import psutil

from tickscope.agents import Limit
from tickscope.agents.budget import OVERRUN
from tickscope.arena.driver import Decision
from tickscope.engine import State

_UNCOUNTED = (
    "It took the game to another process, where calls cannot be counted. Give it a budget of time."
)


@dataclass(frozen=True)
class Verdict:
    late: bool = False  # If so, NIL is played in place of the agent's action.
    disqualification: str = ""  # The reason, if the game ends here.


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
        decision, used = _timed(decide)
    else:
        exits = _exits_from_process()
        exits.clear()
        decision = decide()
        used = decision.calls
        if exits:
            return decision, Verdict(late=True, disqualification=_UNCOUNTED)

    preparing = decision.action is None
    if used <= limit.amount * (1 if preparing else OVERRUN):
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


def _timed(decide: Callable[[], Decision]) -> tuple[Decision, float]:
    """The decision, and the milliseconds that count against the agent."""
    process = psutil.Process()
    waits, began = process.num_ctx_switches().voluntary, time.thread_time()
    decision = decide()
    working = (time.thread_time() - began) * 1000
    if process.num_ctx_switches().voluntary > waits:
        return decision, decision.milliseconds
    # It never waited by choice, so any time off the processor was the busy machine's fault.
    return decision, min(decision.milliseconds, working)
