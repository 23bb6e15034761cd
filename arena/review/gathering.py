"""Gathering what the detectors need from a replay, before the agent or the next replay forgets it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tickscope.arena.evidence.finding import surviving_faults
from tickscope.arena.evidence.inspection import Inspection, inspect_moment, inspect_whole
from tickscope.arena.evidence.models import Evidence
from tickscope.arena.evidence.omissions import Omissions
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.evidence.survey import Survey
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.finders.found import Found
from tickscope.arena.finders.open_lists.log import SearchLog
from tickscope.arena.finders.ratings import ratings_in
from tickscope.arena.finders.simulated import Simulated
from tickscope.arena.probing.probe import Probe, Site, SiteCount
from tickscope.arena.review.detectors.detector import Subject
from tickscope.arena.review.open_lists import read_search_log
from tickscope.arena.review.simulations import Simulations
from tickscope.engine import Action, TriedTree


class Gathering:
    def __init__(self) -> None:
        self.omissions = Omissions()
        self._found: Sequence[Found] = ()
        self._sites: Mapping[Site, SiteCount] = {}
        self._ratings: Mapping[str, Mapping[Action, float]] = {}
        self._search_log: SearchLog | None = None

    def inspect(self, replay: Replay) -> Inspection:
        whole = inspect_whole(replay, partial(self._read_variables, replay))
        context = replay.driver.context
        self._simulations = Simulations.of(context)
        self._tried = Simulated(TriedTree(context, context.step_count), replay.state.actions)
        return whole

    def subject(self, replay: Replay, whole: Inspection, again: Callable[[], Replay]) -> Subject:
        """After `inspect`."""
        assert whole.decision is not None

        def after_step(step: int) -> Evidence:
            return inspect_moment(again(), Moment(step, None), whole.survey or Survey()).evidence

        return Subject(
            state=replay.state,
            decision=whole.decision,
            evidence=whole.evidence,
            found=self._found,
            simulations=self._simulations,
            steps=whole.evidence.step_count(whole.decision.iterations),
            after_step=after_step,
            budget=replay.budget,
            sites=self._sites,
            search_log=self._search_log,
            tried=self._tried,
            ratings=self._ratings,
        )

    def _read_variables(self, replay: Replay, found: Sequence[Found], probe: Probe) -> None:
        self._found = list(found)
        with surviving_faults(self.omissions):
            self._search_log = read_search_log(found, replay, probe)
        if replay.attention == "thorough":
            reading = probe.read()
            self._sites = dict(reading.sites)
            with surviving_faults(self.omissions):
                self._ratings = dict(ratings_in(reading, replay.state.actions))
