"""The two longer questions: was this choice luck, and could that death have been avoided?"""

from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.app.runs.view import Inquiry
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.arena.evidence import plain
from tickscope.arena.failures import AgentError, Failure
from tickscope.arena.host import GameSoFar

LUCK_TRIALS = 100


async def continue_inquiry(
    run: Run, roster: Roster, worker: WorkerClient, inquiry: Inquiry
) -> None:
    """Make one more trial of the decision, or the whole search for a rescue."""
    branch = inquiry.branch

    def is_wanted() -> bool:
        return run.inquiry is inquiry and inquiry.is_open

    try:
        if inquiry.kind == "luck":
            controller = branch.controller_at(inquiry.tick, run.seat)
            if controller is None or controller.preparation is None:
                raise AgentError(Failure("No agent has made a decision at this tick."))
            request = roster.request(run.recording, branch, inquiry.tick, controller)
            luck = len(inquiry.chosen) + 1
            decision = await worker.call(lambda host: host.decide(request, luck), is_wanted)
            inquiry.chosen.append(None if decision.gave_up else decision.action)
            inquiry.is_open = luck < LUCK_TRIALS
        else:
            lost = GameSoFar.of(run.recording, branch, len(branch.moves))
            rescue = await worker.call(lambda host: host.find_rescue(lost), is_wanted)
            inquiry.rescue, inquiry.is_open = rescue, False
            if rescue.tick is not None and run.branch is branch:
                run.go_to(rescue.tick)
    except AgentError as error:
        inquiry.problem, inquiry.is_open = plain.text(error.failure.account), False
    run.changed()
