"""Reviewing the branch of a run that is in view, for the seat in view."""

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.arena.history import AgentVersion, KeptReview
from tickscope.arena.moves import Controller
from tickscope.arena.review.diagnosis import ReviewedAgent
from tickscope.arena.review.models import Review
from tickscope.arena.review.reviewer import Reviewer
from tickscope.arena.specs import AgentInfo
from tickscope.arena.workers.worker import WorkerLimits


def reviewer_for(run: Run, roster: Roster, limits: WorkerLimits | None = None) -> Reviewer:
    corrections = run.runtime.corrections
    agents = {
        controller: ReviewedAgent(info.spec, corrections.of(info), roster.has_changed(controller))
        for controller, info in _agents_at_hand(run, roster).items()
    }
    return Reviewer(run.recording, run.branch, agents, limits)


def blank_review(run: Run, roster: Roster) -> KeptReview:
    """What a review that starts now is of. It has found nothing yet."""
    agents = {
        controller.agent: AgentVersion(info.source_hash, dict(run.runtime.corrections.of(info)))
        for controller, info in _agents_at_hand(run, roster).items()
    }
    moves = list(run.branch.moves)
    review = Review(len(moves), findings=[], notes=[], mistakes=[], chances=[], progress=0)
    return KeptReview(review, run.branch, moves, agents, seat=run.seat)


def _agents_at_hand(run: Run, roster: Roster) -> dict[Controller, AgentInfo]:
    controllers = dict.fromkeys(move.controller for move in run.recording.moves if move.controller)
    return {each: info for each in controllers if (info := roster.agent_of(each))}
