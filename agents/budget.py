"""How much an agent may think, and the loop in which it asks whether there is budget left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Literal, Protocol

from tickscope.engine import InputError, SimulationContext
from tickscope.engine.errors import quote

Unit = Literal["ms", "calls", "iterations"]
Counts = tuple[tuple[str, int], ...]
"""For each share of a decision, in order of creation: its name and how often it answered yes."""

MAX_AMOUNT: dict[Unit, int] = {"ms": 10_000, "calls": 2_000_000, "iterations": 200_000}
OVERRUN = 1.25
PREPARATION_TICKS = 25
UNLIMITED = 2**31 - 1
"""The calls that are left of a budget of time or of iterations. It fits a C int."""

_TIME_MARGIN = 0.05  # The part of a time budget that is kept for winding up.
_GROWTH_MARGIN = 1.5  # An iteration may outgrow the largest before it, as a search goes deeper.
_AMOUNT = re.compile(
    r"([0-9]{1,3}(?:[, _][0-9]{3}){1,3}|[0-9]{1,12})\s*(ms|s|calls?|iterations?)", re.IGNORECASE
)
_FIRST = re.compile(r",\s*first\s*=", re.IGNORECASE)
_UNITS: dict[str, Unit] = {"m": "ms", "s": "ms", "c": "calls", "i": "iterations"}


@dataclass(frozen=True)
class Limit:
    """The size of a budget: wall-clock time, forward-model calls or iterations.

    `first` is an allowance in the same unit for the preparation, and again for the first move.
    """

    amount: int
    unit: Unit
    first: int | None = None

    @classmethod
    def parse(cls, text: "str | Limit") -> "Limit":
        """Read a budget such as `40ms` or `100calls,first=20000calls`."""
        if isinstance(text, Limit):
            return text
        usual, *allowance = _FIRST.split(str(text), maxsplit=1)
        amount, unit = _parse_amount(usual, str(text))
        if not 1 <= amount <= MAX_AMOUNT[unit]:
            raise InputError(
                f"A budget in {unit} must be from 1 to the limit of {MAX_AMOUNT[unit]:,}."
            )
        if not allowance:
            return cls(amount, unit)

        first, first_unit = _parse_amount(allowance[0], str(text))
        if first_unit != unit:
            raise InputError(f"This budget is in {unit}, so first= must be in {unit} too.")
        most = MAX_AMOUNT[unit] * PREPARATION_TICKS
        if not 1 <= first <= most:
            raise InputError(f"A budget's first= must be from 1 to the limit of {most:,} {unit}.")
        return cls(amount, unit, first)

    def for_preparation(self) -> "Limit":
        return Limit(self.first or self.amount * PREPARATION_TICKS, self.unit)

    def for_first_move(self) -> "Limit":
        return Limit(self.first or self.amount, self.unit)

    def __str__(self) -> str:
        allowance = f",first={self.first}{self.unit}" if self.first else ""
        return f"{self.amount}{self.unit}{allowance}"


def _parse_amount(part: str, whole: str) -> tuple[int, Unit]:
    found = _AMOUNT.fullmatch(part.strip())
    if not found:
        raise InputError(
            f"{quote(whole)} is not a budget. Write 40ms, 1000calls, 50iterations or 40ms,first=5s."
        )
    amount = int(re.sub(r"\D", "", found[1])) * (1000 if found[2].lower() == "s" else 1)
    return amount, _UNITS[found[2][0].lower()]


class Watcher(Protocol):
    """The debugger, looking into a decision."""

    def asked(self, share: str, answer: bool) -> None: ...

    def marked(self, phase: str) -> None: ...


class BudgetUsage:
    """What one decision has used, across its shares.

    Given the `counts` of an earlier run it answers as that did, whatever the clock says now. So a
    recording repeats even if it was made when budgets were kept less strictly.
    """

    def __init__(
        self,
        limit: Limit,
        context: SimulationContext,
        counts: Sequence[tuple[str, int]] = (),
        watcher: Watcher | None = None,
    ) -> None:
        self.limit = limit
        self.context = context
        self.recorded = counts
        self.watcher = watcher
        self.shares: list[Budget] = []
        self.iterations = 0
        self.pause_reason: str | None = None
        self.is_overruled = False  # The record has allowed more calls than the budget would.
        self._free_iterations = 0  # Those that made no call, and are charged one.
        self._calls_when_granted = -1
        self._began = perf_counter()
        usable = limit.amount * (1 - _TIME_MARGIN if limit.unit == "ms" else 1)
        self.budget = Budget(self, "", limit.amount, usable)

    @property
    def counts(self) -> Counts:
        return tuple((share.name, share.iterations) for share in self.shares)

    @property
    def milliseconds(self) -> float:
        return (perf_counter() - self._began) * 1000

    @property
    def calls_charged(self) -> int:
        return self.context.calls + self.context.surcharge + self._free_iterations

    def used(self) -> float:
        """In the limit's unit."""
        if self.limit.unit == "calls":
            if self.context.calls == self._calls_when_granted:
                self._free_iterations += 1
                self._calls_when_granted = -1
            return self.calls_charged
        return self.iterations if self.limit.unit == "iterations" else self.milliseconds

    def has_overrun(self) -> bool:
        """A surcharge is the champion's own pacing, and no call that it has made."""
        surcharge = self.context.surcharge if self.limit.unit == "calls" else 0
        return self.used() - surcharge > OVERRUN * self.limit.amount

    def grant(self) -> None:
        self.iterations += 1
        self._calls_when_granted = self.context.calls


class Budget:
    """Loop over it: `for _ in budget:`. It allows one iteration, and more while they seem to fit."""

    def __init__(self, usage: BudgetUsage, name: str, amount: float, end: float) -> None:
        self.name = name
        self.iterations = 0
        self._usage = usage
        self._amount = amount
        self._end = end
        self._first_asked = 0.0
        self._out_of_time = False
        self._iteration_began: float | None = None  # In calls, as is the next.
        self._largest_iteration = 1.0
        self._recorded = self._look_up_record()
        usage.shares.append(self)

    @property
    def limit(self) -> Limit:
        """The size of the whole decision's budget."""
        return self._usage.limit

    @property
    def calls_left(self) -> int:
        """The forward-model calls that may still be made on this budget, or share."""
        if self._usage.limit.unit != "calls" or self._usage.is_overruled:
            return UNLIMITED
        return max(0, int(self._end) - self._usage.calls_charged)

    def __iter__(self) -> Iterator[int]:
        while self.again():
            yield self.iterations - 1

    def again(self, calls: int = 0) -> bool:
        """Whether there is room for another iteration. Give the most `calls` it makes, if known."""
        usage = self._usage
        answer = self._has_room(calls)
        if self._recorded is not None:
            answer, had_room = self.iterations < self._recorded, answer
            usage.is_overruled |= answer and not had_room
        if usage.watcher:
            usage.watcher.asked(self.name, answer)
        if answer:
            self.iterations += 1
            usage.grant()
        return answer

    def share(self, name: str, fraction: float, *, spare_calls: int = 0) -> "Budget":
        """A named part of this budget, counted from now and never more than is left of it.

        Of a budget of calls, it leaves at least `spare_calls` for what comes after it.
        """
        if not 0 < fraction <= 1:
            raise ValueError(f"a share must be above 0 and at most 1, not {fraction}")
        amount = self._amount * fraction
        latest = self._end - (spare_calls if self.limit.unit == "calls" else 0)
        return Budget(self._usage, str(name), amount, min(latest, self._usage.used() + amount))

    def mark(self, phase: str) -> None:
        """Name a moment inside the iteration, right after a phase, for the debugger to stop at."""
        if self._usage.watcher:
            self._usage.watcher.marked(phase)

    def pause(self, reason: str = "") -> None:
        """Have the debugger stop playing at this tick. Elsewhere it does nothing."""
        self._usage.pause_reason = str(reason)

    def _has_room(self, calls: int) -> bool:
        used = self._usage.used()
        unit = self._usage.limit.unit
        if unit == "calls":
            return self._has_calls(used, calls)
        if not self.iterations:
            self._first_asked = used
            return True
        if unit == "ms":
            mean_iteration = (used - self._first_asked) / self.iterations
            # A no is final, so that counting the yeses records all that the clock decided.
            self._out_of_time = self._out_of_time or used + 2 * mean_iteration >= self._end
            return not self._out_of_time
        return used < self._end

    def _has_calls(self, used: float, calls: int) -> bool:
        if self._iteration_began is not None:
            self._largest_iteration = max(self._largest_iteration, used - self._iteration_began)
        needed = calls or int(_GROWTH_MARGIN * self._largest_iteration)
        has_room = not self.iterations or used + needed <= self._end
        self._iteration_began = used if has_room else None
        return has_room

    def _look_up_record(self) -> int | None:
        index, recorded = len(self._usage.shares), self._usage.recorded
        if index < len(recorded) and recorded[index][0] == self.name:
            return recorded[index][1]
        return None
