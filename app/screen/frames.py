"""A frame: the state before the action of the tick in view, with the decision made on it."""

import json
from dataclasses import asdict

from tickscope.app.runs.command_handler import has_preparation
from tickscope.app.runs.run import Run
from tickscope.app.screen.board import arrival_json, board_json
from tickscope.arena.driver import Decision
from tickscope.arena.evidence.choice import values_json
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import unpack
from tickscope.arena.history import Branch, Controller, final_score, parting_tick
from tickscope.arena.recording import Recording


def encode(message: Json, **packed: bytes) -> str:
    """The message as JSON. Evidence is JSON already, and is spliced in without being parsed."""
    text = json.dumps(message, separators=(",", ":"), allow_nan=False)
    return (
        text[:-1]
        + "".join(f',"{name}":{unpack(evidence)}' for name, evidence in packed.items())
        + "}"
    )


def frame_json(run: Run) -> Json:
    recording, branch, tick = run.recording, run.branch, run.tick
    failure = next(filter(None, (_failure_json(run, each) for each in run.branches_in_view)), None)
    return {
        "type": "frame",
        **tick_json(recording, branch, tick),
        "clock": run.view.cursor.tick,
        "decision": decision_json(run.decision),
        "preparing": run.view.cursor.preparing,
        "has_preparation": has_preparation(run, tick),
        "branch": recording.branches.index(branch),
        "branches": [branch_json(recording, each) for each in recording.branches],
        "bookmarks": bookmarks_json(recording, branch),
        "break_hits": _break_hits(run),
        "playing": run.runtime.playing,
        "speed": run.view.speed,
        "goal": run.runtime.goal,
        "thinking": is_thinking(run),
        "held": run.runtime.held,
        "progress": asdict(run.runtime.progress) if run.runtime.progress else None,
        "breaks": [condition.model_dump() for condition in run.document.breaks],
        "stopped_by": run.view.stopped_by,
        "failure": failure,
        "remarks": run.remarks,
        "storage_problem": run.runtime.save_failure or run.runtime.over_quota,
        "first_controller": controller_json(branch.controller_at(0)),
        "superseded": _superseded_json(run),
        "rival": _rival_json(run),
        "adviser": _adviser_json(run),
        "inquiry": _inquiry_json(run),
        **_detail_json(run),
    }


def evidence_of(run: Run) -> dict[str, bytes]:
    """The fullest evidence at hand: for the decision in view, the adviser's and the rival's."""
    decision, detail = run.decision, run.runtime.detail
    evidence = decision.evidence if decision else b""
    if whole := run.runtime.whole_of(decision):
        evidence = whole.evidence or evidence
    if (
        detail
        and detail.decision is decision
        and bool(detail.cursor.moment) == bool(run.view.cursor.moment)
    ):
        evidence = detail.evidence or evidence
    advice = run.advice_at(run.tick)
    rivals = _decision_at(run.view.rival, run.view.cursor.tick) if run.view.rival else None
    return {
        "evidence": evidence,
        "adviser_evidence": advice.evidence if advice else b"",
        "rival_evidence": rivals.evidence if rivals else b"",
    }


def is_thinking(run: Run) -> bool:
    return not run.runtime.held and any(
        run.awaits_decision(branch, run.view.cursor.tick) for branch in run.branches_in_view
    )


def tick_json(recording: Recording, branch: Branch, tick: int) -> Json:
    move = branch.moves[tick] if tick < len(branch.moves) else None
    return {
        "tick": tick,
        "board": board_json(recording.state_at(tick, branch), recording.game),
        "arrival": arrival_json(recording, branch, tick),
        "controller": controller_json(branch.controller_at(tick)),
        "action": move.action if move else None,
        "decision": decision_json(move.decision if move else None),
    }


def controller_json(controller: Controller | None) -> Json | None:
    if controller is None:
        return None
    parameters = {
        name: value if _is_plain(value) else str(value)
        for name, value in controller.parameters.items()
    }
    return {
        "agent": controller.agent,
        "title": controller.title,
        "parameters": parameters,
        "budget": str(controller.budget),
    }


def decision_json(decision: Decision | None) -> Json | None:
    if decision is None:
        return None
    return {
        "id": decision.id,
        "action": decision.action,
        "reason": decision.reason,
        "values": values_json(decision.values),
        "value_name": decision.value_name,
        "visits_name": decision.visits_name,
        "iterations": decision.iterations,
        "calls": decision.calls,
        "milliseconds": round(decision.milliseconds, 1),
        "overran": decision.overran,
        "output": decision.output,
    }


def branch_json(recording: Recording, branch: Branch) -> Json:
    last = recording.state_at(len(branch.moves), branch)
    first_own = branch.moves[branch.fork] if branch.fork < len(branch.moves) else None
    controller = branch.controller_at(branch.fork)
    return {
        "parent": recording.branches.index(branch.parent) if branch.parent else None,
        "fork": branch.fork,
        "title": controller.title if controller else "No agent",
        "forced": first_own.action if first_own and first_own.forced else None,
        "ticks": len(branch.moves),
        "outcome": last.outcome,
        "score": final_score(last),
    }


def bookmarks_json(recording: Recording, branch: Branch) -> list[Json]:
    return [
        {
            "tick": mark.tick,
            "note": mark.note,
            "branch": recording.branches.index(mark.branch),
            "here": mark.tick <= len(branch.moves)
            and mark.branch.moves[: mark.tick] == branch.moves[: mark.tick],
        }
        for mark in sorted(recording.bookmarks, key=lambda mark: mark.tick)
    ]


def _is_plain(value: object) -> bool:
    return not isinstance(value, float) or abs(value) < float("inf")


def _decision_at(branch: Branch, tick: int) -> Decision | None:
    return branch.moves[tick].decision if tick < len(branch.moves) else None


def _break_hits(run: Run) -> list[Json]:
    hits = sorted(run.document.break_hits.values(), key=lambda hit: hit.tick)
    return [{"tick": hit.tick, "reason": hit.reason} for hit in hits if hit.is_on(run.branch)]


def _failure_json(run: Run, branch: Branch) -> Json | None:
    failure = run.failure_on(branch)
    if failure is None or failure.tick > run.view.cursor.tick:
        return None
    title = failure.controller.title if failure.controller else ""
    return asdict(failure.cause) | {
        "tick": failure.tick,
        "title": title,
        "is_rivals": branch is run.view.rival,
    }


def _superseded_json(run: Run) -> Json | None:
    old = run.document.superseded.get(run.controller) if run.controller else None
    return (
        decision_json(old.decision)
        if old and old.tick == run.tick and not run.view.cursor.preparing
        else None
    )


def _rival_json(run: Run) -> Json | None:
    if run.view.rival is None:
        return None
    return tick_json(
        run.recording, run.view.rival, min(run.view.cursor.tick, len(run.view.rival.moves))
    ) | {
        "branch": run.recording.branches.index(run.view.rival),
        "parting": parting_tick(run.branch, run.view.rival),
    }


def _adviser_json(run: Run) -> Json | None:
    if run.view.adviser is None:
        return None
    return {
        "controller": controller_json(run.view.adviser.controller),
        "decision": decision_json(run.advice_at(run.tick)),
        "problem": run.view.adviser.failure.message if run.view.adviser.failure else "",
    }


def _inquiry_json(run: Run) -> Json | None:
    inquiry = run.view.inquiry
    if (
        inquiry is None
        or inquiry.branch is not run.branch
        or (inquiry.kind == "luck" and inquiry.tick != run.tick)
    ):
        return None
    return {"kind": inquiry.kind, "is_open": inquiry.is_open, **inquiry.findings}


def _detail_json(run: Run) -> Json:
    """`moment` is the one that the evidence shows, which may lag behind the one asked for."""
    decision, detail = run.decision, run.runtime.detail
    whole = run.runtime.whole_of(decision)
    if detail is None or detail.decision is not decision:
        detail = whole
    moment = detail.cursor.moment if detail and detail.evidence and run.view.cursor.moment else None
    return {
        "moment": asdict(moment) if moment else None,
        "wanted_moment": asdict(run.view.cursor.moment) if run.view.cursor.moment else None,
        "is_whole": bool(whole and whole.evidence),
        "is_outdated": bool(detail and detail.is_outdated),
        "detail_remark": detail.remark if detail else "",
    }
