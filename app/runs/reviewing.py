"""Reviewing the branch of a run that is in view."""

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.arena.history import AgentVersion, KeptReview
from tickscope.arena.review.diagnosis import ReviewedAgent
from tickscope.arena.review.models import Review
from tickscope.arena.review.reviewer import Reviewer
from tickscope.arena.workers.worker import WorkerLimits


def reviewer_for(run: Run, roster: Roster, limits: WorkerLimits | None = None) -> Reviewer:
    agents = {}
    for controller in dict.fromkeys(move.controller for move in run.branch.moves):
        if controller and (info := roster.agent_of(controller)):
            corrections = run.runtime.corrections.of(info)
            agents[controller] = ReviewedAgent(
                info.spec, corrections, roster.has_changed(controller)
            )
    return Reviewer(run.recording, run.branch, agents, limits)


def blank_review(run: Run, roster: Roster) -> KeptReview:
    """What a review that starts now is of. It has found nothing yet."""
    agents = {}
    for controller in dict.fromkeys(move.controller for move in run.branch.moves):
        if controller and (info := roster.agent_of(controller)):
            corrections = dict(run.runtime.corrections.of(info))
            agents[controller.agent] = AgentVersion(info.source_hash, corrections)
    moves = list(run.branch.moves)
    review = Review(len(moves), findings=[], notes=[], mistakes=[], chances=[], progress=0)
    return KeptReview(review, run.branch, moves, agents)
