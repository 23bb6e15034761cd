"""All that a page needs to show a run with no server. static/offline/connection.js plays it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

import msgspec

from tickscope.app.protocol.offline import KeptMoment, OfflineRun, OfflineSeat, OfflineTick
from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.app.screen.agents import show_agent
from tickscope.app.screen.frames import evidence_in_view, show_frame, with_evidence
from tickscope.app.screen.preview import show_preview
from tickscope.app.screen.review import show_review
from tickscope.app.screen.scene import show_run
from tickscope.app.screen.timeline import Timeline
from tickscope.arena.evidence.models import (
    Evidence,
    ShownOpenList,
    ShownPopulation,
    ShownTree,
    without_futures,
)
from tickscope.engine import Action

_MAX_PATHS = 150


@dataclass(frozen=True)
class Extras:
    """What a page holds of one decision, beyond what the run has kept of it."""

    evidence: Evidence | None = None
    has_full_evidence: bool = False
    remark: str = ""
    moments: list[KeptMoment] = field(default_factory=list)
    paths: list[tuple[Action, ...]] = field(default_factory=list)  # Whose boards it must hold.


def offline_run(
    run: Run, roster: Roster, extras_at: Callable[[Run], Extras], *, one_tick: bool = False
) -> OfflineRun:
    """The branches in view. This takes the run to every tick and seat, and asks for its extras.

    With `one_tick`, it holds only the tick at the cursor.
    """
    recording, start, home = run.recording, min(run.tick, last_tick(run)), run.seat
    wanted = [start] if one_tick else range(last_tick(run) + 1)
    ticks: list[list[OfflineTick]] = [[] for _ in recording.seats]
    for tick in wanted:
        kept = [_seen_from(run, seat, tick, extras_at) for seat in recording.seats]
        seats = [each.frame.seats[seat] for seat, each in enumerate(kept)]
        for own, each in zip(ticks, kept, strict=True):
            each.frame.seats = seats
            # As JSON, 2,000 ticks take far less memory. `Raw` is written out as it is.
            own.append(cast(OfflineTick, msgspec.Raw(msgspec.json.encode(each))))
    views = [_offline_seat(run, roster, seat, own) for seat, own in enumerate(ticks)]
    run.view_from(home)

    shown = show_run(run)
    shown.id, shown.game, shown.levels, shown.offline = "", None, [], True
    shown.level = run.document.level_number
    playing = {controller.agent for controller in recording.controllers}
    return OfflineRun(
        **msgspec.structs.asdict(views.pop(home)),
        run=shown,
        agents=[show_agent(info) for info in roster.agents.values() if info.id in playing],
        start=wanted.index(start),
        other_seats=views,
    )


def _offline_seat(run: Run, roster: Roster, seat: int, ticks: list[OfflineTick]) -> OfflineSeat:
    run.view_from(seat)
    recording, rival = run.recording, run.view.rival
    return OfflineSeat(
        seat=seat,
        timeline=Timeline().update(recording, run.branch, run.document.pins).entries,
        rival_timeline=Timeline().update(recording, rival).entries if rival else [],
        ticks=ticks,
        review=show_review(run, roster),
    )


def _seen_from(run: Run, seat: int, tick: int, extras_at: Callable[[Run], Extras]) -> OfflineTick:
    run.view_from(seat)
    preparation = None
    if run.has_preparation(tick):
        run.go_to(tick, preparing=True)
        preparation = _offline_tick(run, extras_at(run))
    run.go_to(tick)
    return msgspec.structs.replace(_offline_tick(run, extras_at(run)), preparation=preparation)


def last_tick(run: Run) -> int:
    """An unfinished branch ends on its last decision."""
    ends = (len(each.moves) - (not run.recording.has_ended(each)) for each in run.branches_in_view)
    return max(0, *ends)


def _offline_tick(run: Run, extras: Extras) -> OfflineTick:
    frame = show_frame(run)
    source = extras.evidence or evidence_in_view(run)
    frame.evidence = source and without_futures(source)
    frame.has_full_evidence, frame.detail_remark, frame.thinking = (
        extras.has_full_evidence,
        extras.remark,
        False,
    )
    frame.has_variables, frame.person = False, None
    frame.seats[run.seat] = with_evidence(frame.seats[run.seat], source)
    frame.kept_steps = len({moment.step for moment in extras.moments})
    for evidence in filter(None, (frame.evidence, *(each.evidence for each in extras.moments))):
        evidence.error = ""  # A traceback, with the exporter's folders in it.
        evidence.futures = {}

    state, game = run.state, run.recording.game
    paths: list[tuple[Action, ...]] = [(action,) for action in (Action.NIL, *state.actions)]
    if extras.has_full_evidence and frame.evidence:
        paths += extras.paths + _likely_paths(frame.evidence)
    previews = [
        show_preview(state, game, path, source, per_outcome=1) for path in dict.fromkeys(paths)
    ]
    # A step as a whole comes after its phases.
    moments = sorted(extras.moments, key=lambda each: (each.step, each.phase is None, each.phase))
    return OfflineTick(frame, [] if state.outcome else previews, moments)


def _likely_paths(evidence: Evidence) -> list[tuple[Action, ...]]:
    """The nodes, entries and individuals that a reader is likeliest to click on."""
    paths: list[tuple[Action, ...]] = []
    for view in evidence.views:
        match view:
            case ShownOpenList():
                paths += (tuple(entry.path) for entry in view.entries if entry.path)
            case ShownPopulation():
                paths += (tuple(individual.genes) for individual in view.individuals)
            case ShownTree():  # Its most visited nodes come first.
                ways: list[tuple[Action, ...]] = []
                for node in view.nodes:
                    ways.append((*ways[node.parent], node.action) if ways else ())
                paths += ways
    return list(dict.fromkeys(filter(None, paths)))[:_MAX_PATHS]
