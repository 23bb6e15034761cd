"""What it takes to look for an agent's own search in one decision."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import ShownRole
from tickscope.arena.finders.found import Role
from tickscope.arena.probing.probe import Probe

Corrections = Mapping[str, str]
"""The user's choices, by their role's key."""

_MAX_CHOICES = 12


@dataclass(frozen=True)
class Looking:
    probe: Probe
    corrections: Corrections
    assumed: Mapping[str, str] = field(default_factory=dict)  # As found at the decision's end.


def show_role(role: Role, corrections: Corrections) -> ShownRole:
    is_corrected = corrections.get(role.key) == role.chosen
    return ShownRole(
        key=plain.text(role.key),
        name=role.name,
        chosen=plain.text(role.chosen),
        choices=[plain.text(choice) for choice in role.choices[:_MAX_CHOICES]],
        is_sure=role.is_sure or is_corrected,
        is_corrected=is_corrected,
    )
