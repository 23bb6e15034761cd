"""Looking into a decision from inside the budget's question."""

from dataclasses import dataclass

from tickscope.arena.driver import Driver
from tickscope.arena.evidence import trees
from tickscope.arena.evidence.choice import first_action_values, leaders, listed_values, values_json
from tickscope.arena.evidence.panels import route_json
from tickscope.arena.evidence.plain import MAX_PATH, Json
from tickscope.arena.evidence.summary import Depth, Summary, sample_of
from tickscope.engine import Action, ForwardModel, Outcome, State

_SAMPLES = 60
_OUTCOMES = (None, Outcome.WIN, Outcome.LOSS)


@dataclass(frozen=True)
class Moment:
    """Inside a decision: after `step` iterations, or after one of the marks of the last of them."""

    step: int
    phase: int | None = None


class Arrived(BaseException):
    """Ends a decision at the moment that was asked for. An agent's `except Exception` lets it pass."""


class MomentWatcher:
    def __init__(self, moment: Moment, driver: Driver, state: State, depth: Depth) -> None:
        self.moment = moment
        self.evidence: Json | None = None
        self._driver = driver
        self._state = state
        self._depth = depth
        self._granted = 0
        self._share = ""
        self._phases: list[str] = []
        self._steps_before = 0

    def asked(self, share: str, answer: bool) -> None:
        if self._granted == self.moment.step:
            self.finish()
            raise Arrived
        if answer:
            self._granted += 1
            self._share = share
            self._steps_before = self._driver.model.step_count

    def marked(self, phase: str) -> None:
        if self._granted == self.moment.step and len(self._phases) < 100:
            if len(self._phases) == self.moment.phase:
                self._look()
            self._phases.append(str(phase))

    def finish(self) -> Json:
        """The iteration runs to its end even after the look, to learn what other phases it has."""
        evidence = self.evidence or self._look()
        evidence["moment"] = {"share": self._share, "phases": self._phases}
        return evidence

    def _look(self) -> Json:
        model = self._driver.model
        self.evidence = Summary(self._driver, self._state, self._depth).json
        if model.step_count > self._steps_before:
            self.evidence["ghost"] = ghost_json(model, model.step_count, self._state)
        return self.evidence


def ghost_json(model: ForwardModel, step_count: int, state: State) -> Json:
    """The simulation that was running at a step: where it really went, and how it ended."""
    trail = model.trail(step_count - 1)[-MAX_PATH:]
    unseen = [
        Action(action) for action, cell, _ in trail if cell is None
    ]  # Taken at an earlier tick.
    return {
        "actions": [Action(action) for action, _, _ in trail],
        "route": [*route_json(sample_of(state), unseen), *(cell for _, cell, _ in trail if cell)],
        "outcome": _OUTCOMES[trail[-1][2]] if trail else None,
    }


class DevelopmentWatcher:
    """Samples each action's figures at even intervals, to chart how a decision came about."""

    def __init__(self, driver: Driver, iterations: int) -> None:
        self.samples: list[Json] = []
        self._driver = driver
        self._stride = iterations // _SAMPLES + 1
        self._granted = 0

    def asked(self, share: str, answer: bool) -> None:
        if self._granted and self._granted % self._stride == 0 and answer:
            self.sample(self._granted)
        self._granted += answer

    def marked(self, phase: str) -> None:
        pass

    def sample(self, step: int, step_count: int | None = None) -> None:
        model = self._driver.model
        try:
            view = first_action_values(self._driver) if step_count is None else None
            view = view or trees.tried_values(
                trees.tried_tree(model, step_count or model.step_count)
            )
            values = values_json(listed_values(view))
            self.samples.append({"step": step, "values": values, "leaders": leaders(view)})
        except Exception:
            return  # An explain() written for the end of a decision may well fail in its middle.

    def sample_simulations(self, ends: list[int]) -> None:
        """For an agent with no budget loop."""
        stride = len(ends) // _SAMPLES + 1
        for step in sorted({*range(stride, len(ends), stride), len(ends)} - {0}):
            self.sample(step, ends[step - 1])
