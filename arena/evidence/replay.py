"""Making a recorded decision again, and telling whether it has come out the same."""

from dataclasses import dataclass

from tickscope.agents import Limit
from tickscope.agents.budget import Watcher
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence.looking import Corrections
from tickscope.arena.evidence.models import decompress
from tickscope.arena.evidence.showing import BRIEF, Depth
from tickscope.arena.evidence.summary import Summary, conclude
from tickscope.arena.evidence.watchers import unheard
from tickscope.arena.probing.probe import Attention, Probe
from tickscope.arena.specs import AgentSpec
from tickscope.engine import State


@dataclass(frozen=True)
class Replay:
    """An agent just before a recorded decision. It can decide once, since that changes the agent."""

    spec: AgentSpec
    driver: Driver
    state: State
    budget: Limit
    recorded: Decision
    depth: Depth
    corrections: Corrections
    attention: Attention

    def decide(self, watcher: Watcher | None, probe: Probe | None) -> Decision:
        return self.driver.decide(
            self.state,
            self.budget,
            preparing=self.recorded.action is None,
            counts=self.recorded.counts,
            record=True,
            watcher=watcher,
            probe=probe,
        )

    def repeats(self, decision: Decision, summary: Summary) -> bool:
        """The same choice and figures can come of another search, so the signatures must match too."""
        if not decision.repeats(self.recorded):
            return False
        kept = decompress(self.recorded.evidence)
        if kept is None:
            return True
        if self.depth != BRIEF:
            with unheard():
                summary = conclude(decision, self.driver, self.state, BRIEF)
        return summary.evidence.signature == kept.signature
