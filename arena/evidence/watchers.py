"""Looking into a decision from inside the budget's question."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO

from tickscope.arena.driver import Driver
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.futures import sample_of
from tickscope.arena.evidence.models import (
    Evidence,
    ShownIteration,
    ShownSimulation,
)
from tickscope.engine import Action, Outcome, State

_OUTCOMES = (None, Outcome.WIN, Outcome.LOSS)


@dataclass(frozen=True)
class Moment:
    """Inside a decision: after `step` iterations, or after one of the marks of the last of them."""

    step: int
    phase: int | None


class MomentReached(BaseException):
    """Ends a decision at the moment that was asked for. An agent's `except Exception` lets it pass."""


class MomentWatcher:
    def __init__(
        self, moment: Moment, driver: Driver, state: State, summarise: Callable[[], Evidence]
    ) -> None:
        self.moment = moment
        self.evidence: Evidence | None = None
        self._driver = driver
        self._state = state
        self._summarise = summarise
        self._granted = 0
        self._share = ""
        self._phases: list[str] = []
        self._steps_before = 0

    def asked(self, share: str, answer: bool) -> None:
        if self._granted == self.moment.step:
            self.finish()
            raise MomentReached
        if answer:
            self._granted += 1
            self._share = plain.text(share)
            self._steps_before = self._driver.context.step_count

    def marked(self, phase: str) -> None:
        if self._granted == self.moment.step and len(self._phases) < 100:
            if len(self._phases) == self.moment.phase:
                self._look()
            self._phases.append(plain.text(phase))

    def finish(self) -> Evidence:
        """The iteration runs to its end even after the look, to learn what other phases it has."""
        evidence = self.evidence or self._look()
        evidence.iteration = ShownIteration(self._share, self._phases)
        return evidence

    def _look(self) -> Evidence:
        step_count = self._driver.context.step_count
        self.evidence = self._summarise()
        if step_count > self._steps_before:
            self.evidence.simulation = show_simulation(self._driver, step_count, self._state)
        return self.evidence


def show_simulation(driver: Driver, step_count: int, state: State) -> ShownSimulation:
    """The simulation that was running at a step: where it really went, and how it ended."""
    trail = driver.context.trail(step_count - 1)
    from_earlier_tick = [Action(action) for action, cell, _ in trail if cell is None]
    seen = [cell for _, cell, _ in trail if cell]
    return ShownSimulation(
        actions=[Action(action) for action, _, _ in trail],
        route=[*plain.cells(sample_of(state).route(from_earlier_tick)), *seen],
        outcome=_OUTCOMES[trail[-1][2]] if trail else None,
    )


@contextmanager
def unheard() -> Iterator[None]:
    """For a further call of `explain()`, whose prints belong in no console."""
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        yield
