"""The agents on offer, for the picker and its forms."""

from dataclasses import asdict

from tickscope.app.roster import Roster
from tickscope.arena.evidence.plain import Json, figure
from tickscope.arena.specs import AgentInfo


def agents_json(roster: Roster, *, is_host: bool) -> Json:
    return {
        "type": "agents",
        "agents": [agent_json(info) for info in roster.agents.values()],
        "problems": [asdict(failure) for failure in roster.problems.values()] if is_host else [],
    }


def agent_json(info: AgentInfo) -> Json:
    parameters = [asdict(each) for each in info.parameters.values()]
    for each in parameters:
        each |= {key: figure(each[key]) for key in ("low", "high")}
        if each["kind"] == "float" and isinstance(figure(each["default"]), str):
            each["default"] = figure(each["default"])
    return {
        "id": info.id,
        "title": info.title,
        "group": info.group,
        "summary": info.summary,
        "budget": info.budget,
        "parameters": parameters,
        "pseudocode": info.pseudocode,
    }
