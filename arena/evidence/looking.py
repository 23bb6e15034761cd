"""What it takes to look for an agent's own search in one decision."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import (
    TRIED_ID,
    Evidence,
    ShownRole,
    ShownTable,
    compress,
    decompress,
)
from tickscope.arena.finders.found import Clues, Role, Waited
from tickscope.arena.probing.probe import Probe
from tickscope.arena.specs import AgentSpec
from tickscope.engine import Action, SimulationContext, State, TriedTree

Corrections = Mapping[str, str]
"""The user's choices, by their role's key."""

_MAX_CHOICES = 12


@dataclass(frozen=True)
class Looking:
    spec: AgentSpec
    probe: Probe
    corrections: Corrections
    assumed: Mapping[str, Role] = field(default_factory=dict)  # As found at the decision's end.
    waited: Waited = field(default_factory=dict)

    def clues(
        self,
        state: State,
        context: SimulationContext,
        tried: TriedTree,
        action: Action | None,
        max_rows: int,
    ) -> Clues:
        given = {key: role.chosen for key, role in self.assumed.items()} | dict(self.corrections)
        clues = Clues(self.probe.read(), state, context, tried, action, given, max_rows)
        doubted = {key for key, role in self.assumed.items() if not role.is_sure}
        return replace(clues, waited=self.waited, is_inside=bool(self.assumed), doubted=doubted)

    def as_at_the_end(self, role: Role) -> Role:
        """A step that goes by the whole decision's choice is as sure of it, and has the same others."""
        whole = self.assumed.get(role.key)
        return whole if whole and whole.chosen == role.chosen else role


def show_role(role: Role, looking: Looking) -> ShownRole:
    role = looking.as_at_the_end(role)
    is_corrected = looking.corrections.get(role.key) == role.chosen
    return ShownRole(
        key=plain.text(role.key),
        name=role.name,
        chosen=plain.text(role.chosen),
        choices=[plain.text(choice) for choice in role.choices[:_MAX_CHOICES]],
        is_sure=is_corrected or role.is_sure,
        is_corrected=is_corrected,
    )


def without_found(compressed: bytes) -> bytes:
    """What was kept of a decision, less all that a correction may have made wrong."""
    evidence = decompress(compressed)
    if not (evidence and evidence.found):
        return compressed
    found = {each.id for each in evidence.found}
    evidence.views = [view for view in evidence.views if view.id not in found]
    evidence.marks = [marks for marks in evidence.marks if marks.title not in found]
    evidence.found, evidence.choice, evidence.found_leaders = [], None, None
    return compress(evidence)


def is_worth_another_look(evidence: Evidence, corrections: Corrections) -> bool:
    """Whether a thorough look might show another search than the one that was kept from play."""
    if not evidence.found:
        return all(view.id == TRIED_ID or isinstance(view, ShownTable) for view in evidence.views)
    roles = (role for each in evidence.found for role in each.roles)
    return any(corrections.get(role.key, role.chosen) != role.chosen for role in roles)
