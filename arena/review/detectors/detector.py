"""What a detector is given, and what it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from tickscope.agents import Limit
from tickscope.arena.driver import Decision
from tickscope.arena.evidence.models import Evidence
from tickscope.arena.finders.found import Found
from tickscope.arena.finders.open_lists.log import SearchLog
from tickscope.arena.finders.ratings import Ratings
from tickscope.arena.finders.simulated import Simulated
from tickscope.arena.probing.probe import Site, SiteCount
from tickscope.arena.review.models import Finding
from tickscope.arena.review.simulations import Simulations
from tickscope.engine import State

Seen = TypeVar("Seen")


@dataclass(frozen=True)
class Subject:
    """One decision that has just been made again, in the agent's own process."""

    state: State  # The real one that it was made on. Clone it before advancing.
    decision: Decision
    evidence: Evidence  # Its views are the agent's own or found, whole up to a high limit.
    found: Sequence[Found]
    simulations: Simulations
    steps: int  # By which the page goes through it.
    after_step: Callable[[int], Evidence]  # It makes the decision once more, so it is costly.
    budget: Limit  # That of an ordinary tick.
    sites: Mapping[Site, SiteCount]  # How often its loops turned. Empty for a built-in agent.
    tried: Simulated  # The simulations, merged by their actions.
    ratings: Ratings  # Its variables that hold a number for each action.
    search_log: SearchLog | None = None  # Of the open list among its variables.


@dataclass(frozen=True)
class Observation(Generic[Seen]):
    tick: int
    preparing: bool
    seen: Seen


class Detector(Protocol[Seen]):
    def observe(self, subject: Subject) -> Seen | None:
        """Plain data on one decision, or None if it has nothing to tell either way."""

    def conclude(self, observations: Sequence[Observation[Seen]]) -> Iterable[Finding]:
        """From one agent's decisions so far, by tick. One decision alone may be chance."""
