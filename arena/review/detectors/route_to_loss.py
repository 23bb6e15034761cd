"""`loss-preferred`, of an agent that plans once: it stops at a lost game, and follows the route there."""

from collections.abc import Iterator, Sequence

from tickscope.arena.evidence.models import TRIED_ID
from tickscope.arena.review import searches
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.loss_preferred import KIND, TAKEN_FOR_GOAL
from tickscope.arena.review.detectors.route_misread import Turn, moves_from
from tickscope.arena.review.models import Finding
from tickscope.engine import Outcome

_LEAST_MOVES = 2  # A single fatal move may be a guess.


class RouteToLoss:
    def observe(self, subject: Subject) -> Turn:
        steps, root = subject.simulations.steps, subject.tried.root
        has_stopped = root.deaths == 1 < root.count and steps[-1].outcome is Outcome.LOSS
        lost = searches.playout_to(steps, len(steps) - 1) if has_stopped else None
        return Turn(subject.decision.action, bool(steps), lost.actions if lost else ())

    def conclude(self, observations: Sequence[Observation[Turn]]) -> Iterator[Finding]:
        for index, search in enumerate(observations):
            route = search.seen.route
            if (
                len(route) >= _LEAST_MOVES
                and moves_from(observations[index:])[: len(route)] == route
            ):
                yield Finding(
                    kind=KIND,
                    text=f"The search stopped at the first lost game that it simulated, "
                    f"and the agent played all {len(route)} moves of the route to it.",
                    cause=TAKEN_FOR_GOAL,
                    sureness=0.9,
                    tick=search.tick,
                    preparing=search.preparing,
                    view=TRIED_ID,
                    path=list(route),
                    figures={"moves": len(route)},
                )
                return
