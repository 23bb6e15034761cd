"""Reviewing the branch of a run that is in view."""

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.arena.review.diagnosis import ReviewedAgent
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
