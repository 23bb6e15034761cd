"""The host that runs agents in its own process, which is usually a worker."""

import io
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.inspection import (
    Inspection,
    complete,
    inspect_moment,
    inspect_whole,
    read_moment,
    read_whole,
)
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.plain import encodable
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.evidence.showing import BRIEF, Depth
from tickscope.arena.evidence.summary import keep_evidence
from tickscope.arena.evidence.survey import Survey
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import Failure
from tickscope.arena.game_loop import take_turn
from tickscope.arena.host import (
    AgentHost,
    DecisionRequest,
    GameEvent,
    GameRequest,
    GameSoFar,
    ProgressListener,
)
from tickscope.arena.lateness import lenient
from tickscope.arena.loading import load_all
from tickscope.arena.memory import MemoryKeeper
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.probing.probe import Attention, Reading
from tickscope.arena.rescue import Rescue, find_rescue
from tickscope.arena.review.examination import EXAMINED, Examination, examine
from tickscope.arena.review.gathering import Gathering
from tickscope.arena.review.judging.awareness import Foresight, foresight
from tickscope.arena.review.judging.judgement import Judgement, Judging
from tickscope.arena.review.simulations import Simulations
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.variables.listing import Listing, Opened, list_variables
from tickscope.arena.variables.names import Numbers, is_local, read_numbers
from tickscope.arena.variables.texts import Wording
from tickscope.arena.workers.agent_cache import AgentCache, keeper_for
from tickscope.arena.workers.whole_game import ReportingSeat, play_game
from tickscope.engine import Action, LimitError, State

MAX_OUTPUT = 10_000  # Characters a tick.


class CapturedOutput(io.TextIOBase):
    """Keeps the start of what an agent prints."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MAX_OUTPUT:
            self.text = (self.text + encodable(text))[:MAX_OUTPUT]
            if len(self.text) == MAX_OUTPUT:
                self.text += f"\n… cut at the limit of {MAX_OUTPUT:,} characters a tick"
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return text


class InProcessHost(AgentHost):
    def __init__(
        self,
        on_progress: ProgressListener = lambda progress: None,
        keeper: MemoryKeeper | None = None,
    ) -> None:
        """A `keeper` is for an agent that cannot be loaded from its spec."""
        self.output = CapturedOutput()  # A worker sends standard output here.
        self._on_progress = on_progress
        self._keeper = keeper
        self._agents: AgentCache | None = None
        self._latest_survey: tuple[object, Survey] = (None, Survey())  # With what it was of.
        self._judging: tuple[object, Judging] | None = None  # With what it is of.
        self._replayed_tick: int | None = None
        self._breakpoint: str | None = None
        self._seat: ReportingSeat | None = None
        self._seats_events: list[GameEvent] = []

    def load(self, spec: AgentSpec) -> list[AgentInfo]:
        return [loaded.info for loaded in load_all(spec)]

    def decide(self, request: DecisionRequest, luck: int = 0) -> Decision:
        driver, state = self.restore(request, looking=luck != 0)
        probe = None if luck else driver.new_probe(_attention(request, driver, "light"))
        decision = take_turn(
            driver,
            state,
            request.budget,
            lenient,
            preparing=request.preparing,
            record=not luck,
            probe=probe,
            luck=luck,
        ).decision
        decision.id = request.new_id
        if probe:
            if fields := [name for name in request.variables if not is_local(name)]:
                wording = Wording(request.spec.is_java)
                with suppress(Exception):  # A pin must cost no move. It is tried again in a replay.
                    decision.variables = read_numbers(probe.read(), fields, wording)
            looking = Looking(request.spec, probe, request.corrections)
            keep_evidence(decision, driver, state, looking)
            if not _finish_if_last(driver, decision, state):
                key = (request.controller_id, decision.id)
                self._cache_for(request.spec).give_back(key, driver, decision, looking=False)
        decision.output = self.output.text  # With what explain() has printed.
        if decision.pause is None:
            decision.pause = self._breakpoint
        return decision

    def tell_result(self, request: DecisionRequest) -> str:
        driver, state = self.restore(request, looking=False)
        driver.finish(state)
        return self.output.text

    def inspect(
        self, request: DecisionRequest, recorded: Decision, depth: Depth, moment: Moment | None
    ) -> Inspection:
        again = partial(self._replay, request, recorded, depth)
        if moment:
            survey = self._survey_of(request, recorded)
            return inspect_moment(again(), moment, survey)
        replay = again()
        inspection = inspect_whole(replay)
        self._latest_survey = _subject(request, recorded), inspection.survey or Survey()
        self._finish_replay(request, replay, inspection)
        complete(inspection, again, with_progress=depth != BRIEF)
        return inspection

    def list_variables(
        self, request: DecisionRequest, recorded: Decision, moment: Moment | None, opened: Opened
    ) -> Listing | None:
        survey = self._survey_of(request, recorded) if moment else Survey()
        replay = self._replay(request, recorded, BRIEF, wants_calls=True)
        wording, listings = Wording(request.spec.is_java), []

        def read(reading: Reading) -> None:
            listings.append(list_variables(reading, replay.state, opened, wording))

        if moment:
            read_moment(replay, moment, survey, read)
        elif not self._finish_replay(request, replay, read_whole(replay, read)):
            return None
        return next(iter(listings), None)

    def measure(self, request: DecisionRequest, recorded: Decision) -> Decision | None:
        replay = self._replay(request, recorded, BRIEF, wants_calls=True)
        if not any(map(is_local, request.variables)):
            replay = replace(replay, attention="none")
        wording, numbers = Wording(request.spec.is_java), Numbers()
        inspection = read_whole(
            replay,
            lambda reading: numbers.update(read_numbers(reading, request.variables, wording)),
        )
        if twin := self._finish_replay(request, replay, inspection):
            twin.variables = numbers
        return twin

    def examine(self, request: DecisionRequest, recorded: Decision) -> Examination:
        again = partial(self._replay, request, recorded, EXAMINED)
        replay, gathering = again(wants_calls=True), Gathering()
        whole = gathering.inspect(replay)
        self._finish_replay(request, replay, whole)
        complete(whole, again, with_progress=False)
        subject = gathering.subject(replay, whole, again)
        return examine(subject, gathering.omissions.sentences, repeated=whole.repeated)

    def foresight(
        self, request: DecisionRequest, recorded: Decision, within: int | None
    ) -> dict[Action, Foresight] | None:
        replay = replace(self._replay(request, recorded, BRIEF), attention="none")
        inspection = read_whole(replay, lambda reading: None)
        seen = foresight(Simulations.of(replay.driver.context), within)
        return seen if self._finish_replay(request, replay, inspection) else None

    def judge(self, game: GameSoFar, work: float) -> Judgement:
        if self._judging is None or self._judging[0] != (game, work):
            self._judging = (game, work), Judging(game.replayed(), work)
        return self._judging[1].go_on()

    def _survey_of(self, request: DecisionRequest, recorded: Decision) -> Survey:
        if not request.spec.file:
            return Survey()  # A built-in agent shows its own search.
        if self._latest_survey[0] != _subject(request, recorded):
            self.inspect(request, recorded, BRIEF, None)
        return self._latest_survey[1]

    def _replay(
        self,
        request: DecisionRequest,
        recorded: Decision,
        depth: Depth,
        *,
        wants_calls: bool = False,
    ) -> Replay:
        """With `wants_calls`, even a user's agent that shows its own search is watched."""
        driver, state = self.restore(request, looking=True)
        attention = _attention(request, driver, "thorough")
        if request.spec.file and (wants_calls or not recorded.iterations):
            attention = "thorough"
        return Replay(
            request.spec,
            driver,
            state,
            request.budget,
            recorded,
            depth,
            request.corrections,
            attention,
        )

    def _finish_replay(
        self, request: DecisionRequest, replay: Replay, inspection: Inspection
    ) -> Decision | None:
        """The decision as made again, if it has repeated. The agent is then kept for the next one."""
        twin = inspection.decision
        if not (twin and inspection.repeated):
            return None
        twin.output = self.output.text
        key = (request.controller_id, replay.recorded.id)
        self._cache_for(request.spec).give_back(key, replay.driver, twin, looking=True)
        return twin

    def play(self, request: GameRequest, on_event: Callable[[GameEvent], None]) -> None:
        play_game(request, on_event, self.output.take)

    def take_seat(self, request: GameRequest) -> list[GameEvent]:
        self._seat = None
        self._seats_events.clear()
        self._seat = ReportingSeat(request, self._seats_events.append, self.output.take)
        return self._take_events()

    def take_turn(self, state: State, *, preparing: bool) -> list[GameEvent]:
        assert self._seat is not None
        self._seat.report(self._seat.take_turn(state, preparing=preparing))
        return self._take_events()

    def finish_game(self, state: State) -> list[GameEvent]:
        assert self._seat is not None
        self._seat.finish(state)
        self._seat.measure(state)
        return self._take_events()

    def leave_seat(self) -> list[GameEvent]:
        seat, self._seat = self._seat, None
        if seat:
            seat.count_nodes()
        return self._take_events()[-1:]  # The last measures count.

    def _take_events(self) -> list[GameEvent]:
        events = self._seats_events.copy()
        self._seats_events.clear()
        return events

    def find_rescue(self, lost: GameSoFar) -> Rescue:
        history = lost.replayed()
        return find_rescue(history.state_at(0), history.actions, history.replies)

    def restore(self, request: DecisionRequest, *, looking: bool) -> tuple[Driver, State]:
        """The agent and the state, as they are just before the requested decision."""
        history = request.game.replayed(request.controller_id)
        driver = self._cache_for(request.spec).take(request, history, looking=looking)
        if not request.preparing:  # Drop what the agent said while it caught up.
            self.begin_job()
        return driver, history.state_at(history.ticks)

    def begin_job(self) -> None:
        self.output.text, self._breakpoint, self._replayed_tick = "", None, None

    def in_context(self, failure: Failure) -> Failure:
        """Add what the agent had printed, and the tick if it is not the one that was asked for."""
        return replace(failure, output=self.output.text, replayed_tick=self._replayed_tick)

    def _cache_for(self, spec: AgentSpec) -> AgentCache:
        """All the agents of a process are in one language."""
        if self._agents is None:
            keeper = self._keeper or keeper_for(spec)
            self._agents = AgentCache(keeper, self._on_progress, self._begin_replay)
        return self._agents

    def _begin_replay(self, tick: int) -> None:
        self.output.text, self._replayed_tick = "", tick

    def on_breakpoint(self, *_: object, **__: object) -> None:
        """A worker has no terminal, so `breakpoint()` pauses the run and points to one."""
        caller = traceback.extract_stack(limit=2)[0]
        self._breakpoint = (
            f"breakpoint() on line {caller.lineno} of {Path(caller.filename).name}. "
            "For pdb, save the run and use tickscope replay --pdb."
        )


def _subject(request: DecisionRequest, recorded: Decision) -> object:
    """What a survey is of."""
    return request.controller_id, recorded.id, dict(request.corrections)


def _attention(request: DecisionRequest, driver: Driver, wanted: Attention) -> Attention:
    return wanted if request.spec.file and not driver.explains_search else "none"


def _finish_if_last(driver: Driver, decision: Decision, state: State) -> bool:
    """Whether the decision ends the game, and the agent has been told so."""
    if decision.action is None or state.players > 1:  # The opponent's move is not known yet.
        return False
    after = state.clone()
    with suppress(LimitError):  # Whoever plays the move reports that.
        JointMove(Move.as_decided(decision, None)).apply_to(after)
    return after.outcome is not None and driver.finish(after)
