"""What a worker does for each kind of job."""

import io
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path

from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.choice import note_choice
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import BRIEF, Summary, pack
from tickscope.arena.evidence.watchers import (
    Arrived,
    DevelopmentWatcher,
    Moment,
    MomentWatcher,
    ghost_json,
)
from tickscope.arena.failures import failure_of
from tickscope.arena.game_loop import take_turn
from tickscope.arena.lateness import lenient
from tickscope.arena.loading import load, load_file
from tickscope.arena.rescue import find_rescue
from tickscope.arena.workers.jobs import (
    CatchingUp,
    Decide,
    Describe,
    FindRescue,
    Inspect,
    Inspection,
    Job,
    PlayGame,
)
from tickscope.arena.workers.time_machine import TimeMachine, state_at
from tickscope.arena.workers.whole_game import play_whole_game
from tickscope.engine import Action

MAX_OUTPUT = 10_000  # Characters a tick.


class Output(io.TextIOBase):
    """Keeps the start of what an agent prints."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MAX_OUTPUT:
            self.text = (self.text + text.encode(errors="replace").decode())[:MAX_OUTPUT]
            if len(self.text) == MAX_OUTPUT:
                self.text += f"\n… cut at the limit of {MAX_OUTPUT:,} characters a tick"
        return len(text)


class Handler:
    def __init__(self) -> None:
        self.output = Output()
        self._machine = TimeMachine()
        self._breakpoint: str | None = None

    def on_breakpoint(self, *_: object, **__: object) -> None:
        """A worker has no terminal, so `breakpoint()` pauses the run and points to one."""
        caller = traceback.extract_stack(limit=2)[0]
        self._breakpoint = (
            f"breakpoint() on line {caller.lineno} of {Path(caller.filename).name}. "
            "For pdb, save the run and use tickscope replay --pdb."
        )

    def answer(self, job: Job) -> object:
        self.output.text = ""
        try:
            with redirect_stdout(self.output), redirect_stderr(self.output):
                return self._dispatch(job)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            return failure_of(error, self.output.text)

    def _dispatch(self, job: Job) -> object:
        match job:
            case Describe(spec):
                agents = load_file(spec.file) if spec.file and not spec.name else [load(spec)]
                return [loaded.info for loaded in agents]
            case PlayGame():
                return play_whole_game(job)
            case FindRescue(position):
                return find_rescue(
                    state_at(position, 0), [Action(number) for number in position.actions]
                )
        will_return = isinstance(job, Inspect) or job.luck != 0
        driver = self._machine.driver_for(job.question, will_return=will_return)
        if isinstance(driver, CatchingUp):
            return driver
        if not job.question.preparing:
            self.output.text, self._breakpoint = "", None  # Earlier ticks have had their say.
        return self._decide(job, driver) if isinstance(job, Decide) else self._inspect(job, driver)

    def _decide(self, job: Decide, driver: Driver) -> Decision:
        question, state = job.question, state_at(job.question.position)
        decision = take_turn(
            driver,
            state,
            question.budget,
            lenient,
            preparing=question.preparing,
            record=not job.luck,
            luck=job.luck,
        ).decision
        decision.id = job.decision_id
        decision.output = self.output.text
        if decision.pause is None:
            decision.pause = self._breakpoint
        if not job.luck:
            decision.evidence = pack(self._whole(Summary(driver, state, BRIEF), driver, decision))
            self._machine.keep(question, decision.id, driver, decision.milliseconds)
        return decision

    def _inspect(self, job: Inspect, driver: Driver) -> Inspection:
        if job.moment and job.recorded.iterations:
            return Inspection(pack(self._iteration(job, job.moment, driver)), repeated=True)

        question, state = job.question, state_at(job.question.position)
        watcher = DevelopmentWatcher(driver, job.recorded.iterations)
        decision = driver.decide(
            state,
            question.budget,
            preparing=question.preparing,
            counts=job.recorded.counts,
            record=True,
            watcher=watcher,
        )
        depth = replace(job.depth, focus=job.focus)
        if job.moment:
            ends = [0, *driver.model.simulation_ends()]
            step_count = ends[min(job.moment.step, len(ends) - 1)]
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
        repeated = decision.repeats(job.recorded)
        if repeated:
            self._machine.keep(question, job.recorded.id, driver, decision.milliseconds)
        return Inspection(pack(evidence | {"development": watcher.samples}), repeated, decision)

    @staticmethod
    def _iteration(job: Inspect, moment: Moment, driver: Driver) -> Json:
        question, state = job.question, state_at(job.question.position)
        watcher = MomentWatcher(moment, driver, state, replace(job.depth, focus=job.focus))
        with suppress(Arrived):
            driver.decide(
                state,
                question.budget,
                preparing=question.preparing,
                counts=job.recorded.counts,
                record=True,
                watcher=watcher,
            )
        return watcher.finish()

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
