"""Playing a lesson with no page: the same commands, to the same kind of run."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from tickscope.app.lessons.cues import Cue
from tickscope.app.lessons.language import Claim, Condition
from tickscope.app.lessons.lesson import Lesson
from tickscope.app.lessons.reading import Reading, reading_of
from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.runs.command_handler import steer
from tickscope.app.runs.opening import run_from_setup
from tickscope.app.runs.run import Run
from tickscope.app.runs.scheduler import RunScheduler
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError


@dataclass(frozen=True)
class Rehearsal:
    runs: dict[str, Run]  # By their cues' `run_key`.
    moments: list[tuple[Cue, bytes]]  # The evidence of each cue that goes inside a decision.
    readings: list[list[Reading]]  # Of each variant of each step.


def rehearse(lesson: Lesson, roster: Roster) -> Rehearsal:
    runs: dict[str, Run] = {}
    moments: list[tuple[Cue, bytes]] = []
    # One worker serves all the runs, since starting it takes longer than most of them do.
    worker = WorkerClient(_open(lesson.cues[0], roster), roster, WorkerLimits())

    async def show(cue: Cue) -> Run:
        if cue.run_key not in runs:
            runs[cue.run_key] = _open(cue, roster)
        run = runs[cue.run_key]
        await _go_to(cue, run, roster, worker)
        if cue.inside and run.runtime.detail:
            moments.append((cue, run.runtime.detail.evidence))
        return run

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
        return Rehearsal(runs, moments, asyncio.run(read_all()))
    finally:
        worker.close()


def faults_in(lesson: Lesson, rehearsal: Rehearsal) -> list[str]:
    """All that the lesson says and the runs do not bear out."""
    faults = []
    steps = zip(lesson.file.steps, lesson.variants, rehearsal.readings, strict=True)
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
    return faults


def _open(cue: Cue, roster: Roster) -> Run:
    run = run_from_setup(cue.opening, GameLibrary([]), roster)
    for command in cue.setup:
        steer(run, command, roster)
    return run


async def _go_to(cue: Cue, run: Run, roster: Roster, worker: WorkerClient) -> None:
    scheduling = asyncio.create_task(RunScheduler(run, roster, worker).work())
    try:
        steer(run, cue.seek.model_copy(update={"preparing": False}), roster)
        await _until(run, cue.has_reached_tick)
        if cue.seek.preparing:  # Only now is there a preparation to look at.
            steer(run, cue.seek, roster)
        if cue.inside:
            steer(run, cue.inside, roster)
        await _until(run, cue.is_shown)
    finally:
        scheduling.cancel()


async def _until(run: Run, is_there: Callable[[Run], bool]) -> None:
    changed = asyncio.Event()
    run.runtime.listeners.add(changed.set)
    while not is_there(run) and not run.runtime.failures and not run.runtime.held:
        changed.clear()
        await changed.wait()
    run.runtime.listeners.discard(changed.set)
    if (
        problems := [failure.cause.message for failure in run.runtime.failures.values()]
        or run.remarks
    ):
        raise InputError(f"A run of the lesson failed. {problems[0]}")
