"""Playing a lesson with no page: the same commands, to the same kind of run."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from tickscope.app.lessons.cues import Cue
from tickscope.app.lessons.format import LessonStep
from tickscope.app.lessons.language import Claim, Condition
from tickscope.app.lessons.lesson import Lesson, Variant
from tickscope.app.lessons.pacing import stops_of
from tickscope.app.lessons.reading import reading_of
from tickscope.app.library import GameLibrary
from tickscope.app.protocol import commands
from tickscope.app.protocol.lesson_place import Reading
from tickscope.app.protocol.messages import Frame
from tickscope.app.protocol.offline import KeptMoment
from tickscope.app.roster import Roster
from tickscope.app.runs.command_handler import steer
from tickscope.app.runs.opening import run_from_setup
from tickscope.app.runs.run import Run
from tickscope.app.runs.scheduler import RunScheduler
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.app.screen.frames import show_frame
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError


@dataclass(frozen=True)
class PlayedRun:
    run: Run
    # Those that the cues show: by tick, and by whether they are in the preparation before it.
    moments: dict[tuple[int, bool], dict[Moment, KeptMoment]] = field(
        default_factory=lambda: defaultdict(dict)
    )


@dataclass(frozen=True)
class Playthrough:
    runs: dict[str, PlayedRun]  # By their cues' `run_key`.
    readings: list[list[Reading]]  # Of each variant of each step.


def play_through(lesson: Lesson, roster: Roster) -> Playthrough:
    runs: dict[str, PlayedRun] = {}
    # One worker serves all the runs, since starting it takes longer than most of them do.
    worker = WorkerClient(_open(lesson.cues[0], roster), roster, WorkerLimits())

    async def show(cue: Cue) -> Frame:
        if cue.run_key not in runs:
            runs[cue.run_key] = PlayedRun(_open(cue, roster))
        played = runs[cue.run_key]
        await _go_to(cue, played.run, roster, worker)
        frame = show_frame(played.run)
        if frame.moment and frame.evidence:
            kept = KeptMoment(frame.moment.step, frame.moment.phase, frame.evidence)
            played.moments[frame.clock, frame.preparing][frame.moment] = kept
        return frame

    async def read_all() -> list[list[Reading]]:
        readings: list[list[Reading]] = []
        for step, variants in zip(lesson.file.steps, lesson.variants, strict=True):
            readings.append([])
            for variant in variants:
                if variant.cue_before:
                    await show(variant.cue_before)
                readings[-1].append(reading_of(step, variant, await show(variant.cue)))
        return readings

    try:
        return Playthrough(runs, asyncio.run(read_all()))
    finally:
        worker.close()


def faults_in(lesson: Lesson, playthrough: Playthrough) -> list[str]:
    """All that the lesson says and the runs do not bear out, or that a clicker skips."""
    faults = []
    steps = zip(lesson.file.steps, lesson.variants, playthrough.readings, strict=True)
    for number, (step, variants, readings) in enumerate(steps, start=1):
        for variant, reading in zip(variants, readings, strict=True):
            choices = "".join(f", with {choice}" for choice in variant.choices)
            faults += [f"step {number}{choices}: {fault}." for fault in reading.faults]
        # A claim or remark that no choice brings about is true only because it is empty.
        premises = {claim: Claim.parse(claim).premise for claim in step.claims}
        premises |= {remark.when: Condition.parse(remark.when) for remark in step.remarks}
        faults += [
            f"step {number}: `{text}` never applies."
            for text, premise in premises.items()
            if not any(premise.holds(reading.facts) for reading in readings)
        ]
        faults += [
            f"step {number}: {fault}." for fault in _skipped_by_clicker(step, variants, readings)
        ]
    return faults


def _skipped_by_clicker(
    step: LessonStep, variants: list[Variant], readings: list[Reading]
) -> list[str]:
    """A lecturer who has only Page Down must still come to all that the step has to say."""
    stops = [
        tuple(control.values[choice] for control, choice in zip(step.controls, stop, strict=True))
        for stop in stops_of(step)
    ]
    if step.controls and len(stops) == 1 and not step.predict:
        return ["Page Down leaves it without moving a control. Give one `paced` values"]
    shown, reached = set(), set()
    for variant, reading in zip(variants, readings, strict=True):
        shown.update(reading.remarks)
        if variant.choices in stops:
            reached.update(reading.remarks)
    return [
        f"Page Down never comes to the remark for `{step.remarks[index].when}`. "
        "Add a value that shows it to a control's `paced`"
        for index in sorted(shown - reached)
    ]


def _open(cue: Cue, roster: Roster) -> Run:
    run = run_from_setup(cue.opening, GameLibrary([]), roster)
    for command in cue.setup:
        steer(run, command, roster)
    return run


async def _go_to(cue: Cue, run: Run, roster: Roster, worker: WorkerClient) -> None:
    scheduler = RunScheduler(run, roster, worker)
    steer(run, commands.Seek(cue.tick), roster)
    await scheduler.finish(inspect=False)
    if cue.moment:  # Only now is there a decision, or a preparation, to look into.
        steer(run, commands.Seek(cue.tick, preparing=cue.preparing), roster)
        steer(run, commands.GoInside(cue.moment.step, cue.moment.phase), roster)
        await scheduler.finish(inspect=True)
    if failure := next(iter(run.runtime.failures.values()), None):
        raise InputError(f"A run of the lesson failed. {failure.cause.message}")
