"""The rules on lateness: what follows when an agent uses more than its budget."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import psutil

from tickscope.agents import Limit
from tickscope.agents.budget import OVERRUN
from tickscope.arena.driver import Decision


@dataclass(frozen=True)
class Verdict:
    late: bool = False  # If so, NIL is played in place of the agent's action.
    disqualification: str = ""  # The reason, if the game ends here.


class LatenessRules(Protocol):
    """Has a decision made, so that it can time it, and judges it against its limit."""

    def __call__(
        self, decide: Callable[[], Decision], limit: Limit
    ) -> tuple[Decision, Verdict]: ...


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
        decision = decide()
        used = decision.calls

    preparing = decision.action is None
    if used <= limit.amount * (1 if preparing else OVERRUN):
        return decision, Verdict(late=used > limit.amount)
    purpose = "to prepare" if preparing else "to move"
    reason = f"It took {used:,.0f} {limit.unit} {purpose}, and had {limit.amount:,} {limit.unit}."
    return decision, Verdict(late=True, disqualification=reason)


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
