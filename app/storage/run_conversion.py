"""Between a run's document and view, and their stored forms."""

from tickscope.app.protocol.listings import RunSummary, SeatSummary
from tickscope.app.runs.document import BreakHit, RunDocument, Superseded
from tickscope.app.runs.run import Run
from tickscope.app.runs.view import Adviser, Inquiry, RunView
from tickscope.app.storage import run_format as stored
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.recording import Recording
from tickscope.arena.recording_conversion import (
    ControllerNumbers,
    Item,
    item,
    restore_controller,
    restore_decision,
    restore_history,
    restore_move,
    store_controller,
    store_decision,
    store_without_moves,
)
from tickscope.arena.recording_format import StoredMove


def store_document(document: RunDocument, numbers: ControllerNumbers) -> stored.StoredDocument:
    superseded = [
        stored.StoredSuperseded.model_validate(
            {
                "controller": numbers.of(controller),
                "tick": old.tick,
                "decision": store_decision(old.decision),
            }
        )
        for controller, old in document.superseded.items()
    ]
    recording = store_without_moves(document.recording, numbers)
    recording.branch = recording.seat = (
        0  # Looking at another branch or seat changes only the view.
    )
    return stored.StoredDocument(
        recording=recording,
        game_id=document.game_id,
        level_number=document.level_number,
        remarks=document.remarks,
        breaks=document.breaks,
        break_hits=_store_break_hits(document),
        superseded=superseded,
        pins=document.pins,
        is_private=document.is_private,
    )


def _store_break_hits(document: RunDocument) -> list[stored.StoredBreakHit]:
    hits = []
    for hit in document.break_hits.values():
        for number, branch in enumerate(document.recording.branches):
            if hit.is_on(branch):
                hits.append(stored.StoredBreakHit(branch=number, tick=hit.tick, reason=hit.reason))
                break
    return hits


def restore_document(
    run_id: str, saved: stored.StoredDocument
) -> tuple[RunDocument, ControllerNumbers]:
    """Its recording must have had its moves put back."""
    recording, numbers = restore_history(saved.recording, Recording)
    document = RunDocument(
        recording, saved.game_id, saved.level_number, saved.remarks, run_id, saved.breaks
    )
    document.pins = saved.pins
    document.is_private = saved.is_private
    for hit in saved.break_hits:
        move = item(item(recording.branches, hit.branch, "branch").moves, hit.tick - 1, "move")
        document.break_hits[move] = BreakHit(hit.tick, move, hit.reason)
    for old in saved.superseded:
        decision = restore_decision(old.decision)
        assert decision is not None
        controller = item(numbers.controllers, old.controller, "controller")
        document.superseded[controller] = Superseded(old.tick, decision)
    return document, numbers


def store_view(run: Run) -> stored.StoredView:
    view, number_of = run.view, run.recording.branches.index
    adviser = inquiry = None
    if view.adviser:
        controller, shadow = view.adviser.controller, view.adviser.shadow
        before = [action for joint in shadow.moves[: controller.since] for action in joint.actions]
        adviser = stored.StoredAdviser(
            controller=store_controller(controller), actions_before=before
        )
    if view.inquiry:
        fields = vars(view.inquiry) | {"branch": number_of(view.inquiry.branch)}
        inquiry = stored.StoredInquiry.model_validate(fields)
    return stored.StoredView(
        branch=number_of(run.branch),
        seat=run.seat,
        cursor=view.cursor,
        speed=view.speed,
        stopped_by=view.stopped_by,
        rival=number_of(view.rival) if view.rival else None,
        adviser=adviser,
        inquiry=inquiry,
    )


def restore_view(
    saved: stored.StoredView, recording: Recording, advice: list[StoredMove]
) -> RunView:
    branches = recording.branches
    recording.branch = item(branches, saved.branch, "branch")
    recording.seat = item(list(recording.seats), saved.seat, "seat")
    view = RunView(saved.cursor, saved.speed, saved.stopped_by)
    if saved.rival is not None:
        view.rival = item(branches, saved.rival, "branch")
    if saved.adviser:
        controller = restore_controller(saved.adviser.controller)
        moves = [Move(action) for action in saved.adviser.actions_before]
        players = recording.game.players
        for index, move in enumerate(advice):
            is_its_own = index % players == controller.seat
            moves.append(restore_move(move, controller if is_its_own else None))
        ticks = [JointMove(*each) for each in in_ticks(moves, players)]
        view.adviser = Adviser.after(ticks, controller, players)
    if asked := saved.inquiry:
        branch = item(branches, asked.branch, "branch")
        view.inquiry = Inquiry(**{**vars(asked), "branch": branch})
    return view


def in_ticks(moves: list[Item], players: int) -> list[list[Item]]:
    """Moves are stored one after another, with each seat's in turn."""
    return [moves[first : first + players] for first in range(0, len(moves), players)]


def summary_of(run: Run) -> RunSummary:
    recording, moves = run.recording, [move for joint in run.branch.moves for move in joint]
    controllers = dict.fromkeys([*(move.controller for move in moves), *run.branch.controllers])
    return RunSummary(
        game=recording.game.name,
        level=run.document.level_number,
        seed=recording.seed,
        agents=list(dict.fromkeys(each.title for each in controllers if each)),
        ticks=recording.ticks,
        outcome=recording.outcome,
        gave_up=recording.gave_up,
        score=recording.score,
        branches=len(recording.branches),
        bookmarks=len(recording.bookmarks),
        forced_moves=sum(move.forced for move in moves),
        seats=[
            SeatSummary(_titles_in(run, seat), outcome, score)
            for seat, (outcome, score) in enumerate(
                zip(recording.outcomes, recording.scores, strict=True)
            )
        ],
    )


def _titles_in(run: Run, seat: int) -> list[str]:
    players = [
        *(move.controller for move in run.branch.moves_of(seat)),
        run.branch.controllers[seat],
    ]
    is_alone = run.recording.game.players == 1
    return list(dict.fromkeys(each.title if is_alone else each.label for each in players if each))
