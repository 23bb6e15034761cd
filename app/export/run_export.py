"""Exporting a run. Its decisions are made again, and some can be stepped through."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec

from tickscope.app.export.evidence_source import EvidenceSource, NoEvidenceError
from tickscope.app.export.offline_run import Extras, offline_run
from tickscope.app.protocol.offline import KeptMoment, OfflineRun
from tickscope.app.roster import Roster
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import RunRuntime
from tickscope.app.runs.view import RunView
from tickscope.app.screen.frames import show_bookmarks
from tickscope.app.screen.review import review_in_view
from tickscope.arena.evidence.models import Evidence, compress
from tickscope.arena.evidence.showing import BRIEF, FULL
from tickscope.arena.evidence.source import masked
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.history import Bookmark, Branch, shared_start
from tickscope.arena.host import AgentHost
from tickscope.arena.recording import Recording
from tickscope.arena.review.models import Finding, Review
from tickscope.arena.workers.worker import Worker


@dataclass(frozen=True)
class InsideLimits:
    """A step is an iteration, an expansion or a generation."""

    decisions: int = 20
    first_steps: int = 20  # Every one of these is kept,
    phased_steps: int = 10  # the first of them phase by phase,
    later_steps: int = 40  # and this many of the rest, evenly spread.
    steps_around: int = 2  # Kept before and after the step that a finding links to.
    compressed_bytes: int = 2_000_000  # For the moments of all the decisions together.


def snapshot(run: Run) -> Run:
    """The branch in view as a run of its own, which stays as it is while the original plays on."""
    recording = run.recording
    still = Recording(recording.game, recording.level, recording.seed)
    still.branch = Branch(list(run.branch.moves), list(run.branch.controllers))
    still.seat = run.seat
    still.branches = [still.branch]
    bookmarks = show_bookmarks(recording, run.branch)
    still.bookmarks = [Bookmark(still.branch, b.tick, b.note) for b in bookmarks if b.here]
    # A review of other moves would have nowhere to link to.
    still.reviews = [
        replace(kept, branch=still.branch, review=_without_paths(kept.review))
        for kept in recording.reviews
        if shared_start(kept.moves, run.branch.moves) == kept.review.ticks
    ]
    document = RunDocument(still, run.document.game_id, run.document.level_number)
    document.pins = list(run.document.pins)
    runtime = RunRuntime(run.runtime.entry, corrections=run.runtime.corrections)
    runtime.is_guests = run.runtime.is_guests
    return Run(document, RunView(run.view.cursor), runtime)


def _without_paths(review: Review) -> Review:
    """These texts may quote an agent's exception, with the exporter's folders in it."""
    remarks = [masked(each) for each in review.remarks]
    return msgspec.structs.replace(review, verdict=masked(review.verdict), remarks=remarks)


def export_run(
    run: Run,
    roster: Roster,
    limits: InsideLimits | None = None,
    on_tick: Callable[[int], None] = lambda tick: None,
    hosts: Mapping[int, AgentHost] | None = None,
) -> tuple[OfflineRun, list[str]]:
    """The current branch, which opens at the run's cursor, and remarks on what was left out.

    Decisions are made again in a new worker, unless their seat has a host. That is for an agent in a
    notebook's cell, whose source is on show anyway. No other page holds an agent's source.
    """
    worker, run = Worker(on_file_use=roster.note_file_use), snapshot(run)
    source = EvidenceSource(roster, worker, hosts)
    finder = _ExtrasFinder(run, source, limits or InsideLimits(), on_tick)
    try:
        return offline_run(run, roster, finder.extras_at), list(dict.fromkeys(finder.remarks))
    finally:
        worker.stop()


def export_tick(run: Run, roster: Roster) -> tuple[OfflineRun, list[str]]:
    """Only the tick at the run's cursor, with its whole search, and remarks on what was left out."""
    worker, remarks = Worker(on_file_use=roster.note_file_use), []
    source = EvidenceSource(roster, worker)

    def extras_at(run: Run) -> Extras:
        try:
            is_wanted = run.decision and not run.view.cursor.preparing
            return Extras(source.evidence(run, FULL) if is_wanted else None)
        except NoEvidenceError as error:
            remarks.append(str(error))
            return Extras()

    try:
        return offline_run(snapshot(run), roster, extras_at, one_tick=True), remarks
    finally:
        worker.stop()


class _ExtrasFinder:
    def __init__(
        self, run: Run, source: EvidenceSource, limits: InsideLimits, on_tick: Callable[[int], None]
    ) -> None:
        self.remarks: list[str] = []
        self._source = source
        self._limits = limits
        self._on_tick = on_tick
        ticks = sorted({bookmark.tick for bookmark in run.recording.bookmarks})
        self._steppable = ticks[: limits.decisions]
        if ticks != self._steppable:
            self.remarks.append(
                f"Only the first {limits.decisions} bookmarks can be stepped through."
            )

    def extras_at(self, run: Run) -> Extras:
        self._on_tick(run.tick)
        self._source.read_pins(run)
        decision = run.decision
        preparing = run.view.cursor.preparing
        is_bookmarked = run.tick in self._steppable and not preparing
        kept = review_in_view(run)
        foremost = kept.review.findings[: self._limits.decisions] if kept else []
        findings = [each for each in foremost if _links_here(each, run)]
        has_full_evidence = is_bookmarked or bool(findings)
        if decision is None or (not has_full_evidence and self._source.has_kept_enough(run)):
            return Extras()
        paths = [tuple(each.path) for each in findings if each.path]
        depth = replace(FULL, focus=next(iter(paths), ())) if has_full_evidence else BRIEF
        try:
            evidence = self._source.evidence(run, depth)
        except NoEvidenceError as error:
            if decision.evidence and not has_full_evidence:
                return Extras()
            self.remarks.append(str(error))
            return Extras(remark=str(error))
        if not has_full_evidence:
            evidence.progress = None
            return Extras(evidence)
        steps = evidence.step_count(decision.iterations)
        moments = self._moments(run, steps) if steps and is_bookmarked else []
        if steps and findings:
            linked = self._linked_moments(run, steps, findings)
            moments = list({(each.step, each.phase): each for each in moments + linked}.values())
        return Extras(evidence, has_full_evidence=True, moments=moments, paths=paths)

    def _linked_moments(self, run: Run, steps: int, findings: list[Finding]) -> list[KeptMoment]:
        """The steps that the findings link to, their neighbours, and the decision's two ends."""
        around, kept = self._limits.steps_around, []
        linked = {min(each.step, steps): each for each in findings if each.step is not None}
        near = {step + by for step in linked for by in range(-around, around + 1)}
        with suppress(NoEvidenceError):
            for step in sorted({0, steps} | {each for each in near if 0 < each < steps}):
                depth = replace(BRIEF, focus=tuple(linked[step].path) if step in linked else ())
                evidence = self._source.evidence(run, depth, Moment(step, None))
                kept.append(KeptMoment(step, None, evidence))
        return kept

    def _moments(self, run: Run, steps: int) -> list[KeptMoment]:
        """They stop where the room is used up, or where the agent fails."""
        limits, kept = self._limits, []
        room = limits.compressed_bytes // (len(self._steppable) * run.recording.game.players)

        def keep(step: int, phase: int | None) -> Evidence:
            nonlocal room
            evidence = self._source.evidence(run, BRIEF, Moment(step, phase))
            room -= len(compress(evidence))
            kept.append(KeptMoment(step, phase, evidence))
            return evidence

        with suppress(NoEvidenceError):
            for step in _steps_by_worth(steps, limits):
                iteration = keep(step, None).iteration
                is_phased = 0 < step <= limits.phased_steps
                for phase in range(len(iteration.phases) if iteration and is_phased else 0):
                    if room > 0:
                        keep(step, phase)
                if room <= 0:
                    break
        return kept


def _links_here(finding: Finding, run: Run) -> bool:
    preparing = finding.preparing and run.has_preparation(finding.tick)
    return (finding.tick, preparing) == (run.tick, run.view.cursor.preparing)


def _steps_by_worth(steps: int, limits: InsideLimits) -> list[int]:
    """The last, the first ones, and the rest from coarse to fine: any start of it is a fair sample."""
    first = min(steps, limits.first_steps)
    # `n & -n` is the greatest power of two that divides n.
    parts = sorted(range(1, limits.later_steps), key=lambda part: part & -part, reverse=True)
    later = [first + (steps - first) * part // limits.later_steps for part in parts]
    return list(dict.fromkeys([steps, *range(first + 1), *later]))
