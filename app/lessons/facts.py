"""The figures that a lesson may quote or make claims about. All are read off one frame."""

from collections import Counter
from itertools import pairwise

from tickscope.agents.astar.search import OPPOSITE
from tickscope.arena.evidence.plain import Json
from tickscope.engine import Action

Fact = bool | int | float | str | None
Facts = dict[str, Fact]

_OF_A_PLAYER = """
    tick score outcome action iterations calls most_visited cells spread
    simulation.steps simulation.reversals simulation.outcome
    search.open search.closed search.halved search.steps search.reached
    search.next.f search.next.g search.next.h
    plans.best plans.mean plans.first_best plans.length plans.different
    plans.kept plans.crossed plans.mutated
    knows.wins knows.scores knows.blocks knows.loses table.rows
""".split()  # noqa: SIM905 - a list would take a line for each.
_OF_AN_ACTION = ("visits", "value", "marked", "wins", "deaths", "ends", "quality", "bonus", "ucb")
_OWN = [*_OF_A_PLAYER, *(f"{action.name}.{name}" for action in Action for name in _OF_AN_ACTION)]

NAMES = frozenset(["seed", "iteration", *_OWN, *(f"rival.{name}" for name in _OWN)])


def facts_of(frame: Json, seed: int) -> Facts:
    """A fact that the frame says nothing about is left out."""
    facts: Facts = {"seed": seed, **_controller_facts(frame, frame["evidence"] or {})}
    if frame["moment"]:
        facts["iteration"] = frame["moment"]["step"]
    if frame["rival"]:
        rivals = _controller_facts(frame["rival"], frame["rival_evidence"] or {})
        facts |= {f"rival.{name}": fact for name, fact in rivals.items()}
    return facts


def _controller_facts(view: Json, evidence: Json) -> Facts:
    board, decision = view["board"], view["decision"]
    facts: Facts = {
        "tick": view["tick"],
        "score": board["score"],
        "outcome": board["outcome"] or "playing",
    }
    if decision:
        facts |= {"iterations": decision["iterations"], "calls": decision["calls"]}
    if decision and decision["action"] is not None:
        facts["action"] = Action(decision["action"]).name
    if choice := evidence.get("choice"):
        facts |= _choice_facts(choice["values"])
    if heat := evidence.get("heat"):
        facts |= _heat_facts(heat)
    if ghost := evidence.get("ghost"):
        facts |= _simulation_facts(ghost)
    for panel in reversed(evidence.get("panels", [])):  # The first of a kind has the last word.
        facts |= _PANEL_FACTS[panel["kind"]](panel)
    return facts


def _choice_facts(values: list[Json]) -> Facts:
    facts: Facts = {
        f"{Action(each['action']).name}.{name}": each[name]
        for each in values
        for name in ("visits", "value", "marked")
    }
    if visited := [each for each in values if each["visits"]]:
        facts["most_visited"] = Action(max(visited, key=lambda each: each["visits"])["action"]).name
    return facts


def _heat_facts(heat: list[list[int]]) -> Facts:
    """The spread is how many cells a simulated step lies from the middle of them all, on average."""
    total = sum(steps for _, _, steps, _ in heat)
    middle_column = sum(column * steps for column, _, steps, _ in heat) / total
    middle_row = sum(row * steps for _, row, steps, _ in heat) / total
    distances = sum(
        (abs(column - middle_column) + abs(row - middle_row)) * steps
        for column, row, steps, _ in heat
    )
    return {"cells": len(heat), "spread": distances / total}


def _simulation_facts(ghost: Json) -> Facts:
    actions = [Action(action) for action in ghost["actions"]]
    return {
        "simulation.steps": len(actions),
        "simulation.reversals": sum(OPPOSITE.get(one) is other for one, other in pairwise(actions)),
        "simulation.outcome": ghost["outcome"] or "playing",
    }


def _tree_facts(tree: Json) -> Facts:
    facts: Facts = {}
    for index, node in enumerate(tree["nodes"]):
        if node["parent"] != 0 or not node["visits"]:
            continue
        went_on = sum(child["visits"] for child in tree["nodes"] if child["parent"] == index)
        own: Facts = {
            "wins": node.get("wins", 0),
            "deaths": node.get("deaths", 0),
            "ends": round(100 * (node["visits"] - went_on) / node["visits"]),
        }
        terms = node.get("terms", {})
        if terms and all(isinstance(term, int | float) for term in terms.values()):
            own["quality"], own["bonus"] = terms.get("value"), terms.get("exploration")
            own["ucb"] = sum(terms.values())
        facts |= {f"{Action(node['action']).name}.{name}": fact for name, fact in own.items()}
    return facts


def _open_list_facts(search: Json) -> Facts:
    totals = search["totals"]
    facts: Facts = {
        "search.open": totals.get("open", 0),
        "search.halved": totals.get("halved", 0),
        "search.closed": len(search["closed"]),
        "search.steps": len(search["best"]),
        "search.reached": "goal" in totals,
    }
    if waiting := [entry for entry in search["entries"] if entry["status"] == "open"]:
        facts |= {f"search.next.{name}": waiting[0][name] for name in "fgh"}
    return facts


def _population_facts(population: Json) -> Facts:
    plans, history = population["individuals"], population["history"]
    origins = Counter(plan["origin"] for plan in plans)
    facts: Facts = {f"plans.{origin}": origins[origin] for origin in ("kept", "crossed", "mutated")}
    facts["plans.length"] = max((len(plan["genes"]) for plan in plans), default=0)
    facts["plans.different"] = len({tuple(plan["genes"]) for plan in plans})
    if history:
        _, facts["plans.best"], facts["plans.mean"] = history[-1]
        facts["plans.first_best"] = history[0][1]
    return facts


def _table_facts(table: Json) -> Facts:
    facts: Facts = {"table.rows": len(table["rows"])}
    if table["title"] == "Knowledge":
        for index, column in enumerate(table["columns"][1:], start=1):
            names = [str(row[0]) for row in table["rows"] if row[index]]
            facts[f"knows.{column.lower()}"] = " and ".join(names) or "nothing"
    return facts


_PANEL_FACTS = {
    "tree": _tree_facts,
    "open_list": _open_list_facts,
    "population": _population_facts,
    "table": _table_facts,
}
