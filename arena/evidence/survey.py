"""What a whole decision shows of the agent's own search: its fields, and what its steps are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tickscope.arena.evidence.models import OwnSteps
from tickscope.arena.evidence.summary import Summary
from tickscope.arena.finders.found import Role
from tickscope.arena.probing.probe import Probe, Reading, Site


@dataclass(frozen=True)
class Survey:
    """The decision's moments go by this, since its first steps have too little to tell."""

    roles: Mapping[str, Role] = field(default_factory=dict)  # By their key.
    step_site: Site | None = None
    # With no steps of its own: a site that comes round after each simulation, and when those end.
    simulation_site: Site | None = None
    simulation_ends: tuple[int, ...] = ()


def take_survey(summary: Summary, probe: Probe, iterations: int) -> Survey:
    """This also tells the evidence what it is stepped through by."""
    roles = {role.key: role for found in summary.found for role in found.roles}
    for found in summary.found:
        if site := found.step_site:
            count = probe.read().sites[site].steps
            if site.kind == "loop" and iterations and abs(count - iterations) <= 1:
                summary.evidence.iteration_name = found.step_name
                break  # It is the budget's own loop, which may have phases too.
            summary.evidence.own_steps = OwnSteps(count, found.step_name)
            return Survey(roles, site)
    return Survey(roles)


def with_simulations(survey: Survey, reading: Reading, ends: list[int]) -> Survey:
    """The outermost loop that turns as often as it simulates. Failing that, the one that comes nearest."""
    counts = {site: count.steps for site, count in reading.sites.items() if count.calls}
    often_enough = [site for site in counts if counts[site] >= len(ends) - 1]
    if often_enough:
        site: Site | None = min(often_enough, key=counts.__getitem__)
    else:
        site = max(counts, key=counts.__getitem__, default=None)
    return replace(survey, simulation_site=site, simulation_ends=tuple(ends))
