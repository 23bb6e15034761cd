"""Asking an agent for one decision, in such a way that asking again gives the same."""

import gc
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import count
from numbers import Integral
from typing import Any, NamedTuple

from tickscope.agents import Agent, Limit
from tickscope.agents.budget import BudgetUsage, Counts, Watcher
from tickscope.agents.views import ActionValue
from tickscope.arena.global_rngs import libraries_undisturbed, seed_libraries
from tickscope.arena.measuring.process_memory import baseline, peak_growth
from tickscope.arena.probing.probe import Attention, Probe, Stops
from tickscope.arena.probing.python_probe import PythonProbe
from tickscope.arena.probing.python_tracer import untraced
from tickscope.arena.seeds import stream_seed
from tickscope.engine import Action, SimulationContext, State

_SHORT_MILLISECONDS = 1000

CLOCK_PREFIX = "clock "
"""A count named "clock 12" is how often a Java agent was told that 12 ms had passed."""

serial_numbers = count(1)


class NoActionError(TypeError):
    """`act` returned something other than an Action."""


@dataclass(eq=False)
class Decision:
    """What an agent chose at one tick, what that cost, and what it had to say."""

    action: Action | None  # None for a preparation.
    counts: Counts
    calls: int
    milliseconds: float
    overran: bool
    gave_up: bool = False  # As a Java agent does with ESCAPE. The action is then NIL.
    pause: str | None = None  # The reason, if the agent asked for one.
    output: str = ""
    reason: str = ""
    overruled: bool = False
    values: list[ActionValue] = field(default_factory=list)
    value_name: str = "value"
    visits_name: str = "visits"
    numbers: dict[str, float] = field(default_factory=dict)
    evidence: bytes = b""  # A bounded summary of its views, as compressed JSON. Not saved.
    variables: dict[str, float | None] = field(default_factory=dict)  # Those asked for. Not saved.
    id: int = field(default_factory=lambda: next(serial_numbers))

    @property
    def iterations(self) -> int:
        return sum(granted for name, granted in self.counts if not name.startswith(CLOCK_PREFIX))

    def complete_from(self, twin: "Decision") -> None:
        """An experiment stores no figures, and `play` no prints. They come from deciding again."""
        self.output = self.output or twin.output
        if self.values:
            return
        self.reason, self.overruled = twin.reason, twin.overruled
        self.values, self.numbers = twin.values, twin.numbers
        self.value_name, self.visits_name = twin.value_name, twin.visits_name

    def repeats(self, recorded: "Decision") -> bool:
        """Whether this is the same decision, as far as the record shows."""
        is_same_work = self.counts == recorded.counts and self.calls == recorded.calls
        has_same_values = not recorded.values or _as_text(self.values) == _as_text(recorded.values)
        is_same_choice = self.action is recorded.action and self.gave_up == recorded.gave_up
        return is_same_choice and is_same_work and has_same_values


def _as_text(values: list[ActionValue]) -> str:
    """To compare them, since NaN differs from itself."""
    return repr([(each.action, each.value, each.visits) for each in values])


class DecisionInput(NamedTuple):
    state: State  # The agent's own copy.
    limit: Limit
    seed: int
    preparing: bool
    counts: Counts
    watcher: Watcher | None
    probe: Probe | None


@dataclass
class Driver:
    """An agent, and the forward model that all its states belong to."""

    agent: Any
    seed: int
    context: SimulationContext = field(default_factory=SimulationContext)
    has_moved: bool = False
    explains_search: bool = False  # So far as has been seen. There is then no need to look for one.

    def limit_of(self, budget: Limit, *, preparing: bool = False) -> Limit:
        """What the next decision may use."""
        if preparing:
            return budget.for_preparation()
        return Limit(budget.amount, budget.unit) if self.has_moved else budget.for_first_move()

    def decide(
        self,
        state: State,
        budget: Limit,
        *,
        preparing: bool = False,
        counts: Counts = (),
        record: bool = False,
        watcher: Watcher | None = None,
        probe: Probe | None = None,
        luck: int = 0,
    ) -> Decision:
        """Run `act`, or `prepare`. Another `luck` gives the agent other random numbers."""
        seed = stream_seed(self.seed, state.tick, preparing, luck)
        self.context.begin(seed, record=record)
        own_state = state.for_agent(self.context)
        limit = self.limit_of(budget, preparing=preparing)
        self.has_moved = not preparing
        return self._ask(DecisionInput(own_state, limit, seed, preparing, counts, watcher, probe))

    def new_probe(self, attention: Attention, stops: Stops | None = None) -> Probe:
        """For one decision."""
        return PythonProbe(self.agent, self.context, attention, stops)

    def recall(self, state_at: Callable[[int], State], tick: int) -> None:
        """Offer the game so far, before a decision that may not follow on from the last."""

    def finish(self, state: State) -> bool:
        """Offer the last state of the game. If the agent is told, it can play no further."""
        return False

    def measure_memory(self) -> None:
        """Before the first decision, if `peak_memory` is to be asked."""
        baseline()

    def peak_memory(self) -> int:
        """In bytes, without what the process would take with no agent."""
        return peak_growth()

    def _ask(self, given: DecisionInput) -> Decision:
        self.agent.rng = random.Random(given.seed + 1)
        seed_libraries(given.seed + 2)
        with _garbage_collection_paused(given.limit):
            usage = BudgetUsage(given.limit, self.context, given.counts, given.watcher)
            action = None
            is_idle = given.preparing and not _has_preparation(self.agent)
            with given.probe.watching() if given.probe else nullcontext():
                if not given.preparing:
                    action = _checked(self.agent.act(given.state, usage.budget))
                elif not is_idle:
                    self.agent.prepare(given.state, usage.budget)
            return Decision(
                action=action,
                counts=usage.counts,
                calls=self.context.calls,
                milliseconds=0 if is_idle else usage.milliseconds,
                overran=usage.has_overrun(),
                pause=usage.pause_reason,
            )

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Simulations and random draws inside this block leave the decision as it was."""
        progress, rng = self.context.suspend(), self.agent.rng
        self.agent.rng = random.Random(0)
        try:
            with libraries_undisturbed(), untraced():
                yield
        finally:
            self.agent.rng = rng
            self.context.resume(progress)


def _has_preparation(agent: object) -> bool:
    prepare = getattr(agent, "prepare", None)
    return prepare is not None and getattr(prepare, "__func__", None) is not Agent.prepare


def _checked(returned: object) -> Action:
    if isinstance(returned, Action):
        return returned
    if isinstance(returned, Integral):  # Guessing which it is would play wrong moves in silence.
        raise NoActionError(
            f"act returned the number {returned}, which is not an Action. "
            "Return state.actions[n] if it is an index, or Action(n) if it is an action's number."
        )
    hint = (
        "Is a return missing?"
        if returned is None
        else "Return one of state.actions, such as Action.LEFT."
    )
    raise NoActionError(f"act returned {repr(returned)[:200]}, which is not an Action. {hint}")


@contextmanager
def _garbage_collection_paused(limit: Limit) -> Iterator[None]:
    """A garbage collection takes long enough to make a short decision late, so it waits."""
    hold = gc.isenabled() and limit.unit == "ms" and limit.amount <= _SHORT_MILLISECONDS
    if hold:
        gc.disable()
    try:
        yield
    finally:
        if hold:
            gc.enable()
