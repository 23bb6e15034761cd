"""A frame: the tick in view, with all else that the page shows of its run."""

import math

from msgspec.structs import asdict, replace

from tickscope.app.protocol import messages
from tickscope.app.runs.run import Run
from tickscope.app.screen.board import show_arrival, show_board
from tickscope.app.screen.secrets import withheld_types
from tickscope.arena.driver import Decision
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.choice import show_values
from tickscope.arena.evidence.models import (
    Evidence,
    ShownOpenList,
    ShownTable,
    decompress,
    without_futures,
)
from tickscope.arena.history import Branch, counted_score, final_score, parting_tick
from tickscope.arena.moves import Controller
from tickscope.arena.recording import Recording


def show_frame(run: Run) -> messages.Frame:
    recording, branch, view, runtime = run.recording, run.branch, run.view, run.runtime
    cursor, decision = view.cursor, run.decision
    whole, detail = runtime.whole_of(decision), runtime.detail_of(decision)
    hits = sorted(run.document.break_hits.values(), key=lambda hit: hit.tick)
    progress = runtime.progress
    revealed = run.revealed_tick
    shown = _show_tick(
        recording, branch, run.tick, _revealed_decision(run), evidence_in_view(run), revealed
    )
    withheld, rival = withheld_types(run), _show_rival(run)
    for each in filter(None, (shown, rival)):
        _withhold(each, withheld)
    return messages.Frame(
        **asdict(shown),
        clock=cursor.tick,
        preparing=cursor.preparing,
        has_preparation=run.has_preparation(run.tick),
        preparation_output=_preparation_output(run),
        branch=recording.branches.index(branch),
        branches=[_show_branch(recording, each) for each in recording.branches],
        first_controllers=[_show_optional(each) for each in branch.controllers_at(0)],
        person=run.person,
        withheld=withheld,
        lags=revealed < run.tick and not cursor.preparing,
        bookmarks=show_bookmarks(recording, branch),
        breaks=run.document.breaks,
        break_hits=[messages.ShownBreakHit(h.tick, h.reason) for h in hits if h.is_on(branch)],
        stopped_by=run.stopped_by,
        playing=runtime.playing,
        speed=view.speed,
        target_tick=runtime.target_tick,
        thinking=run.is_thinking,
        is_cancelled=runtime.is_cancelled,
        catching_up=(progress.done, progress.total) if progress else None,
        failure=_show_failure(run),
        remarks=run.remarks,
        save_failure=runtime.save_failure,
        over_quota=runtime.over_quota,
        superseded=_show_superseded(run),
        rival=rival,
        adviser=_show_adviser(run),
        inquiry=_show_inquiry(run),
        moment=detail.cursor.moment if detail and detail.evidence and cursor.moment else None,
        wanted_moment=cursor.moment,
        has_full_evidence=bool(whole and whole.evidence),
        is_outdated=bool(detail and detail.is_outdated),
        detail_remark=detail.remark if detail else "",
        pins=run.document.pins,
        no_numbers=_without_numbers(run),
        has_variables=run.may_read(
            run.controller or branch.controller_at(max(0, run.tick - 1), run.seat)
        ),
    )


def _withhold(shown: messages.ShownTick, types: list[int]) -> None:
    board, arrival = shown.board, shown.arrival
    board.sprites = [sprite for sprite in board.sprites if sprite.itype not in types]
    arrival.fired = [each for each in arrival.fired if {each.first, each.second}.isdisjoint(types)]


def show_bookmarks(recording: Recording, branch: Branch) -> list[messages.ShownBookmark]:
    return [
        messages.ShownBookmark(
            tick=each.tick,
            note=each.note,
            branch=recording.branches.index(each.branch),
            here=each.branch.moves[: each.tick] == branch.moves[: each.tick],
        )
        for each in sorted(recording.bookmarks, key=lambda each: each.tick)
    ]


def _without_numbers(run: Run) -> list[str]:
    read = run.decision.variables if run.decision else {}
    tested = (
        each.variable for each in run.document.breaks if each.variable and each.seat == run.seat
    )
    return [name for name in tested if name in read and read[name] is None]


def _preparation_output(run: Run) -> str:
    controller, tick = run.controller, run.tick
    if controller is None or controller.preparation is None:
        return ""
    takes_over = tick == 0 or run.branch.controller_at(tick - 1, run.seat) is not controller
    return controller.preparation.output if takes_over else ""


def advisers_evidence(run: Run) -> Evidence | None:
    return _kept_evidence(run.advice_at(run.tick))


def evidence_in_view(run: Run) -> Evidence | None:
    """The fullest that there is so far."""
    whole, detail = run.runtime.whole_of(run.decision), run.runtime.detail_of(run.decision)
    is_inside = run.view.cursor.moment is not None
    if detail and detail.evidence and (detail.cursor.moment is not None) == is_inside:
        return detail.evidence
    return (whole and whole.evidence) or _kept_evidence(_revealed_decision(run))


def _revealed_decision(run: Run) -> Decision | None:
    move = run.branch.move_at(run.revealed_tick, run.seat)
    return run.decision or (move.decision if move else None)


def _kept_evidence(decision: Decision | None) -> Evidence | None:
    return decompress(decision.evidence) if decision else None


def _show_tick(
    recording: Recording,
    branch: Branch,
    tick: int,
    decision: Decision | None,
    evidence: Evidence | None,
    revealed_tick: int,
) -> messages.ShownTick:
    move = branch.move_at(revealed_tick, recording.seat)
    seats = []
    for seat, controller in enumerate(branch.controllers_at(tick)):
        own = branch.move_at(revealed_tick, seat)
        found = (
            evidence if seat == recording.seat else _kept_evidence(own.decision if own else None)
        )
        action, gave_up = (own.action, own.gave_up) if own else (None, False)
        bare = messages.ShownSeat(_show_optional(controller), action, gave_up, [], None)
        seats.append(with_evidence(bare, found))
    return messages.ShownTick(
        tick=tick,
        board=show_board(recording.state_at(tick, branch), recording.game),
        arrival=show_arrival(recording, branch, tick),
        controller=_show_optional(branch.controller_at(tick, recording.seat)),
        action=move.action if move else None,
        gave_up=bool(move and move.gave_up),
        decision=_show_decision(decision),
        evidence=evidence and without_futures(evidence),
        seats=seats,
    )


def with_evidence(seat: messages.ShownSeat, evidence: Evidence | None) -> messages.ShownSeat:
    """Its plan is the best path of its first search if that is an open list, or else its choice's."""
    if evidence is None:
        return seat
    search = next((view for view in evidence.views if not isinstance(view, ShownTable)), None)
    best = search.route if isinstance(search, ShownOpenList) else []
    plan = best or (evidence.choice.route if evidence.choice else [])
    return replace(seat, plan=plan, expected=evidence.expected)


def _show_controller(controller: Controller) -> messages.ShownController:
    parameters = {
        name: str(value) if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in controller.parameters.items()
    }
    budget = str(controller.budget)
    return messages.ShownController(
        controller.agent, controller.title, controller.label, parameters, budget
    )


def _show_optional(controller: Controller | None) -> messages.ShownController | None:
    return _show_controller(controller) if controller else None


def _show_decision(decision: Decision | None) -> messages.ShownDecision | None:
    if decision is None:
        return None
    return messages.ShownDecision(
        id=decision.id,
        action=decision.action,
        gave_up=decision.gave_up,
        reason=decision.reason,
        values=show_values(decision.values),
        value_name=decision.value_name,
        visits_name=decision.visits_name,
        iterations=decision.iterations,
        calls=decision.calls,
        milliseconds=round(decision.milliseconds, 2),  # As it is stored.
        overran=decision.overran,
        output=decision.output,
    )


def _show_branch(recording: Recording, branch: Branch) -> messages.ShownBranch:
    last = recording.state_at(len(branch.moves), branch)
    players = branch.controllers_at(branch.fork)
    nobody = "You" if any(players) else "No agent"
    first_moves = branch.moves[branch.fork] if branch.fork < len(branch.moves) else ()
    forced = [(seat, move.action) for seat, move in enumerate(first_moves) if move.forced]
    forced_seat, forced_action = forced[0] if forced else (0, None)
    names = [
        (each.label if len(players) > 1 else each.title) if each else nobody for each in players
    ]
    return messages.ShownBranch(
        parent=recording.branches.index(branch.parent) if branch.parent else None,
        fork=branch.fork,
        title=" v ".join(names),
        forced=forced_action,
        forced_seat=forced_seat,
        ticks=len(branch.moves),
        outcome=last.outcome,
        gave_up=last.gave_up,
        score=final_score(last),
        outcomes=list(last.outcomes),
        scores=list(map(counted_score, last.scores, last.outcomes)),
    )


def _show_failure(run: Run) -> messages.ShownFailure | None:
    for branch in run.branches_in_view:
        failure = run.failure_on(branch)
        if failure and failure.tick <= run.view.cursor.tick:
            return messages.ShownFailure(
                message=plain.encodable(failure.cause.account),
                traceback=plain.encodable(failure.cause.traceback),
                output=failure.cause.output,
                tick=failure.failed_at,
                title=failure.controller.title,
                seat=failure.controller.seat,
                is_rivals=branch is run.view.rival,
            )
    return None


def _show_superseded(run: Run) -> messages.ShownDecision | None:
    old = run.document.superseded.get(run.controller) if run.controller else None
    if old is None or old.tick != run.tick or run.view.cursor.preparing:
        return None
    return _show_decision(old.decision)


def _show_rival(run: Run) -> messages.ShownRival | None:
    rival = run.view.rival
    if rival is None:
        return None
    tick = min(run.view.cursor.tick, len(rival.moves))
    decision = rival.moves[tick][run.seat].decision if tick < len(rival.moves) else None
    return messages.ShownRival(
        **asdict(_show_tick(run.recording, rival, tick, decision, _kept_evidence(decision), tick)),
        branch=run.recording.branches.index(rival),
        parting=parting_tick(run.branch, rival),
    )


def _show_adviser(run: Run) -> messages.ShownAdviser | None:
    adviser, advice = run.view.adviser, run.advice_at(run.tick)
    if adviser is None or adviser.controller.seat != run.seat:
        return None
    evidence = _kept_evidence(advice)
    return messages.ShownAdviser(
        controller=_show_controller(adviser.controller),
        decision=_show_decision(advice),
        problem=plain.text(adviser.failure.account) if adviser.failure else "",
        evidence=evidence and without_futures(evidence),
    )


def _show_inquiry(run: Run) -> messages.ShownInquiry | None:
    asked = run.inquiry
    if asked is None or asked.branch is not run.branch:
        return None
    if asked.kind == "luck" and asked.tick != run.tick:
        return None
    return messages.ShownInquiry(
        asked.kind, asked.is_open, asked.problem, asked.chosen, asked.rescue
    )
