"""The agents on offer, for the picker and its forms."""

import math

from tickscope.agents.parameters import Parameter
from tickscope.app.protocol.messages import AgentList, LoadProblem, ShownAgent, ShownParameter
from tickscope.app.roster import Roster
from tickscope.arena.evidence.plain import encodable, figure
from tickscope.arena.specs import AgentInfo


def show_agents(roster: Roster, *, is_host: bool) -> AgentList:
    failures = list(roster.problems.values()) if is_host else []
    return AgentList(
        agents=[show_agent(info) for info in roster.agents.values()],
        problems=[LoadProblem(encodable(f.message), encodable(f.traceback)) for f in failures],
    )


def show_agent(info: AgentInfo) -> ShownAgent:
    return ShownAgent(
        id=info.id,
        title=info.title,
        group=info.group,
        summary=info.summary,
        budget=info.budget,
        parameters=[_show_parameter(each) for each in info.parameters.values()],
        pseudocode=dict(info.pseudocode),
    )


def _show_parameter(parameter: Parameter) -> ShownParameter:
    default = parameter.default
    if isinstance(default, float) and not math.isfinite(default):
        default = str(figure(default))
    return ShownParameter(
        name=parameter.name,
        kind=parameter.kind,
        default=default,
        low=figure(parameter.low),
        high=figure(parameter.high),
        choices=list(parameter.choices),
        about=parameter.about,
    )
