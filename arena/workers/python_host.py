"""The host of Python agents. It runs them in its own process, which is usually a worker."""

import io
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tickscope.agents.budget import Watcher
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import note_choice
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import BRIEF, Depth, Summary, pack
from tickscope.arena.evidence.watchers import (
    Arrived,
    DevelopmentWatcher,
    Moment,
    MomentWatcher,
    ghost_json,
)
from tickscope.arena.failures import AgentError, SourceChanged
from tickscope.arena.game_loop import play_turns, take_turn
from tickscope.arena.host import (
    AgentHost,
    DecisionRequest,
    GameEvent,
    GameRequest,
    GameSoFar,
    Inspection,
    ProgressListener,
    compiled_game,
)
from tickscope.arena.lateness import lenient
from tickscope.arena.loading import load, load_file, new_controller, new_driver
from tickscope.arena.rescue import Rescue, find_rescue
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.workers.agent_cache import AgentCache
from tickscope.engine import State

MAX_OUTPUT = 10_000  # Characters a tick.


class CapturedOutput(io.TextIOBase):
    """Keeps the start of what an agent prints."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MAX_OUTPUT:
            self.text = (self.text + text.encode(errors="replace").decode())[:MAX_OUTPUT]
            if len(self.text) == MAX_OUTPUT:
                self.text += f"\n… cut at the limit of {MAX_OUTPUT:,} characters a tick"
        return len(text)


class PythonHost(AgentHost):
    def __init__(self, on_progress: ProgressListener = lambda progress: None) -> None:
        self.output = CapturedOutput()  # A worker sends standard output here.
        self._agents = AgentCache(on_progress)
        self._breakpoint: str | None = None

    def load(self, spec: AgentSpec) -> list[AgentInfo]:
        agents = load_file(spec.file) if spec.file and not spec.name else [load(spec)]
        return [loaded.info for loaded in agents]

    def decide(self, request: DecisionRequest, luck: int = 0) -> Decision:
        driver, state = self.restore(request, will_return=luck != 0)
        decision = take_turn(
            driver,
            state,
            request.budget,
            lenient,
            preparing=request.preparing,
            record=not luck,
            luck=luck,
        ).decision
        decision.id = request.new_id
        decision.output = self.output.text
        if decision.pause is None:
            decision.pause = self._breakpoint
        if not luck:
            decision.evidence = pack(self._whole(Summary(driver, state, BRIEF), driver, decision))
            self._agents.give_back((request.controller_id, decision.id), driver, decision)
        return decision

    def inspect(
        self, request: DecisionRequest, recorded: Decision, depth: Depth, moment: Moment | None
    ) -> Inspection:
        driver, state = self.restore(request, will_return=True)

        def replay(watcher: Watcher | None) -> Decision:
            return driver.decide(
                state,
                request.budget,
                preparing=request.preparing,
                counts=recorded.counts,
                record=True,
                watcher=watcher,
            )

        if moment and recorded.iterations:
            moment_watcher = MomentWatcher(moment, driver, state, depth)
            with suppress(Arrived):
                replay(moment_watcher)
            return Inspection(pack(moment_watcher.finish()), repeated=True)

        watcher = DevelopmentWatcher(driver, recorded.iterations)
        decision = replay(watcher)
        if moment:
            ends = [0, *driver.model.simulation_ends()]
            step_count = ends[min(moment.step, len(ends) - 1)]
            evidence = Summary(driver, state, depth, step_count).json
            evidence |= {
                "moment": {"share": "", "phases": []},
                "ghost": ghost_json(driver.model, step_count, state),
            }
            return Inspection(pack(evidence), repeated=True)

        evidence = self._whole(Summary(driver, state, depth), driver, decision)
        if decision.iterations:
            watcher.sample(decision.iterations)
        else:
            watcher.sample_simulations(driver.model.simulation_ends())
        repeated = decision.repeats(recorded)
        if repeated:
            self._agents.give_back((request.controller_id, recorded.id), driver, decision)
        return Inspection(pack(evidence | {"development": watcher.samples}), repeated, decision)

    @staticmethod
    def _whole(summary: Summary, driver: Driver, decision: Decision) -> Json:
        """Complete a finished decision with its figures, and return its evidence."""
        if summary.choice:
            note_choice(summary.choice, decision)
        decision.numbers = summary.numbers
        if decision.action is None:  # An explain() that is written for act may fail after prepare.
            summary.json.pop("error", None)
        simulations = 0 if decision.iterations else len(driver.model.simulation_ends())
        return summary.json | {"simulations": simulations}

    def play(self, request: GameRequest, on_event: Callable[[GameEvent], None]) -> None:
        loaded, start = load(request.spec), request.start
        if request.source_hash not in (None, loaded.info.source_hash):
            raise AgentError(SourceChanged("The agent's code has changed."))
        parameters = loaded.info.changed(request.spec.parameters)
        controller = new_controller(loaded.info, parameters, request.budget)
        on_event(controller)

        driver = new_driver(loaded, parameters, start.seed)
        state = compiled_game(start.rules).start(start.level, start.seed)
        for turn in play_turns(
            driver, state, controller.budget, request.rules, explain=request.explain
        ):
            on_event(turn)

    def find_rescue(self, lost: GameSoFar) -> Rescue:
        history = lost.replayed()
        return find_rescue(history.state_at(0), history.actions)

    def restore(self, request: DecisionRequest, *, will_return: bool) -> tuple[Driver, State]:
        """The agent and the state, as they are just before the requested decision."""
        history = request.game.replayed(request.controller_id)
        driver = self._agents.take(request, history, will_return=will_return)
        if not request.preparing:  # Drop what the agent said while it caught up.
            self.output.text, self._breakpoint = "", None
        return driver, history.state_at(history.ticks)

    def on_breakpoint(self, *_: object, **__: object) -> None:
        """A worker has no terminal, so `breakpoint()` pauses the run and points to one."""
        caller = traceback.extract_stack(limit=2)[0]
        self._breakpoint = (
            f"breakpoint() on line {caller.lineno} of {Path(caller.filename).name}. "
            "For pdb, save the run and use tickscope replay --pdb."
        )
