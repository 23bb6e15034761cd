"""How a decision came about: each action's figures at even intervals."""

from collections.abc import Callable
from contextlib import suppress

from tickscope.agents.views import ActionValues
from tickscope.arena.driver import Driver
from tickscope.arena.evidence import trees
from tickscope.arena.evidence.choice import first_action_values, leaders, listed_values, show_values
from tickscope.arena.evidence.finding import figures_of, find_all, first_search
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.models import Evidence, ProgressSample
from tickscope.arena.evidence.omissions import Omissions
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.evidence.survey import Survey
from tickscope.arena.evidence.watchers import unheard
from tickscope.arena.probing.probe import Stops
from tickscope.arena.probing.python_tracer import untraced
from tickscope.engine import TriedTree

_SAMPLES = 60
_FOUND_SAMPLES = 20  # Each of these runs the finders.


class _Iterations:
    """Watches the budget's loop, and calls back after some of its turns, but not after the last."""

    def __init__(self, stride: int, on_reach: Callable[[int], None]) -> None:
        self._stride = stride
        self._on_reach = on_reach
        self._granted = 0

    def asked(self, share: str, answer: bool) -> None:
        if self._granted and self._granted % self._stride == 0 and answer:
            self._on_reach(self._granted)
        self._granted += answer

    def marked(self, phase: str) -> None:
        pass


class Sampler:
    """Samples the figures that `explain()` gives, or else those of Tried."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._samples: list[ProgressSample] = []

    def watcher(self, iterations: int) -> _Iterations:
        return _Iterations(_spread(iterations, _SAMPLES).step, self.sample)

    def sample(self, step: int) -> None:
        # An explain() written for the end of a decision may well fail in its middle.
        with suppress(Exception), unheard():
            if figures := first_action_values(self._driver):
                self._samples.append(_sample_of(step, figures))
            else:
                self._sample_tried(step, self._driver.context.step_count)

    def finish(self, steps: int) -> list[ProgressSample]:
        """A decision with no steps is sampled by its simulations. No chart mixes two kinds of figure."""
        if steps:
            self.sample(steps)
        elif ends := self._driver.context.simulation_ends():
            for step in (*_spread(len(ends), _SAMPLES), len(ends)):
                self._sample_tried(step, ends[step - 1])
        return [each for each in self._samples if not each.is_tried] or self._samples

    def _sample_tried(self, step: int, step_count: int) -> None:
        tried = trees.tried_tree(TriedTree(self._driver.context, step_count))
        self._samples.append(_sample_of(step, trees.tried_values(tried), is_tried=True))


def progress_by_own_steps(replay: Replay, survey: Survey, steps: int) -> list[ProgressSample]:
    """For a found search that has steps, but whose figures are not the ones that are shown."""
    assert survey.step_site
    sampler = Sampler(replay.driver)
    stops = Stops(survey.step_site, _spread(steps, _SAMPLES), sampler.sample)
    replay.decide(None, replay.driver.new_probe("thorough", stops))
    return sampler.finish(steps)


def progress_of_found(replay: Replay, survey: Survey, whole: Evidence) -> list[ProgressSample]:
    """By the found search's own figures. The last sample is what the whole decision shows."""
    assert whole.choice
    context, value_name = replay.driver.context, whole.choice.value_name
    count = whole.step_count(replay.recorded.iterations)
    samples: list[ProgressSample] = []

    def sample(step: int) -> None:
        with untraced(), suppress(Exception):  # As in any look, the agent's data may be anyhow.
            looking = Looking(replay.spec, probe, replay.corrections, survey.roles)
            tried = TriedTree(context, context.step_count)
            clues = looking.clues(replay.state, context, tried, None, replay.depth.rows)
            figures = figures_of(first_search(find_all(clues, Omissions())))
            if figures and figures.value_name == value_name:
                samples.append(_sample_of(step, figures))

    steps = _spread(count, _FOUND_SAMPLES)
    stops = Stops(survey.step_site, steps, sample) if survey.step_site else None
    probe = replay.driver.new_probe("thorough", stops)
    replay.decide(None if stops else _Iterations(steps.step, sample), probe)
    probe.release()
    return [*samples, ProgressSample(count, whole.choice.values, whole.found_leaders or [])]


def _spread(count: int, at_most: int) -> range:
    """Some of the steps before the last."""
    stride = count // at_most + 1
    return range(stride, count, stride)


def _sample_of(step: int, figures: ActionValues, *, is_tried: bool = False) -> ProgressSample:
    return ProgressSample(step, show_values(listed_values(figures)), leaders(figures), is_tried)
