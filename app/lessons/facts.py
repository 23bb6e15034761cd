"""The figures that a lesson may quote or make claims about. All are read off one frame."""

from collections import Counter
from itertools import pairwise

from tickscope.agents.astar.search import OPPOSITE
from tickscope.app.protocol.lesson_place import Facts
from tickscope.app.protocol.messages import Frame, ShownTick
from tickscope.arena.evidence import models
from tickscope.engine import Action

_OF_AN_AGENT = """
    tick score outcome action iterations calls most_visited cells spread
    simulation.steps simulation.reversals simulation.outcome
    search.open search.closed search.halved search.steps search.reached search.taken
    search.next.f search.next.g search.next.h
    plans.best plans.mean plans.first_best plans.length plans.different
    plans.kept plans.crossed plans.mutated
    knows.wins knows.scores knows.blocks knows.loses table.rows
    opponent.score opponent.outcome opponent.action expected.action
""".split()  # noqa: SIM905 - a list would take a line for each.
_OF_AN_ACTION = """
    visits value marked wins deaths ends revisits ended ended_share quality bonus ucb
""".split()  # noqa: SIM905
_OWN = [
    *_OF_AN_AGENT,
    *(f"{action.name}.{name}" for action in Action for name in _OF_AN_ACTION),
    *(f"expected.{action.name}.{name}" for action in Action for name in ("share", "value")),
]

NAMES = frozenset(["seed", "iteration", *_OWN, *(f"rival.{name}" for name in _OWN)])


def facts_of(frame: Frame, seed: int) -> Facts:
    """A fact that the frame says nothing about is left out."""
    facts: Facts = {"seed": seed, **_tick_facts(frame)}
    if frame.moment:
        facts["iteration"] = frame.moment.step
    if frame.rival:
        facts |= {f"rival.{name}": fact for name, fact in _tick_facts(frame.rival).items()}
    return facts


def _tick_facts(shown: ShownTick) -> Facts:
    board, decision = shown.board, shown.decision
    facts: Facts = {"tick": shown.tick, "score": board.score, "outcome": board.outcome or "playing"}
    if decision:
        facts |= {"iterations": decision.iterations, "calls": decision.calls}
    if decision and decision.action is not None:
        facts["action"] = decision.action.name
    if len(board.players) > 1:
        facts |= _opponent_facts(shown, 1 - board.seat)
    return facts | (_evidence_facts(shown.evidence) if shown.evidence else {})


def _opponent_facts(shown: ShownTick, seat: int) -> Facts:
    player, action = shown.board.players[seat], shown.seats[seat].action
    facts: Facts = {"opponent.score": player.score, "opponent.outcome": player.outcome or "playing"}
    if action is not None:
        facts["opponent.action"] = action.name
    return facts


def _evidence_facts(evidence: models.Evidence) -> Facts:
    facts = _choice_facts(evidence.choice.values) if evidence.choice else {}
    if evidence.heat:
        facts |= _heat_facts(evidence.heat)
    if evidence.expected:
        facts |= _expectation_facts(evidence.expected)
    if evidence.simulation:
        facts |= _simulation_facts(evidence.simulation)
    for view in reversed(evidence.views):  # The first of a kind has the last word.
        match view:
            case models.ShownTree():
                facts |= _tree_facts(view)
            case models.ShownOpenList():
                facts |= _open_list_facts(view)
            case models.ShownPopulation():
                facts |= _population_facts(view)
            case models.ShownTable():
                facts |= _table_facts(view)
    return facts


def _choice_facts(values: list[models.ShownValue]) -> Facts:
    facts: Facts = {
        f"{each.action.name}.{name}": getattr(each, name)
        for each in values
        for name in ("visits", "value", "marked")
    }
    if visited := [each for each in values if each.visits]:
        facts["most_visited"] = max(visited, key=lambda each: each.visits or 0).action.name
    return facts


def _expectation_facts(expected: models.Expectation) -> Facts:
    total = sum(reply.visits for reply in expected.replies)
    if not total:
        return {}
    facts: Facts = {f"expected.{action.name}.share": 0 for action in Action}
    for reply in expected.replies:
        facts[f"expected.{reply.action.name}.share"] = round(100 * reply.visits / total)
        facts[f"expected.{reply.action.name}.value"] = reply.value
    if expected.is_prediction:
        facts["expected.action"] = expected.replies[0].action.name
    return facts


def _heat_facts(heat: list[tuple[int, int, int, int]]) -> Facts:
    """The spread is how many cells a simulated step lies from the middle of them all, on average."""
    total = sum(steps for _, _, steps, _ in heat)
    middle_column = sum(column * steps for column, _, steps, _ in heat) / total
    middle_row = sum(row * steps for _, row, steps, _ in heat) / total
    distances = sum(
        (abs(column - middle_column) + abs(row - middle_row)) * steps
        for column, row, steps, _ in heat
    )
    return {"cells": len(heat), "spread": distances / total}


def _simulation_facts(simulation: models.ShownSimulation) -> Facts:
    actions = simulation.actions
    return {
        "simulation.steps": len(actions),
        "simulation.reversals": sum(OPPOSITE.get(one) is other for one, other in pairwise(actions)),
        "simulation.outcome": simulation.outcome or "playing",
    }


def _tree_facts(tree: models.ShownTree) -> Facts:
    facts: Facts = {}
    for index, node in enumerate(tree.nodes):
        if node.parent != 0 or not node.visits:
            continue
        went_on = sum(child.visits for child in tree.nodes if child.parent == index)
        ends = round(100 * (node.visits - went_on) / node.visits)
        own: Facts = {"wins": node.wins, "deaths": node.deaths, "ends": ends}
        # The first visit always stops at the node. A later one does only if the game has ended.
        revisits = node.visits - 1
        own |= {"revisits": revisits, "ended": revisits - went_on}
        if revisits:
            own["ended_share"] = round(100 * (revisits - went_on) / revisits)
        finite = [term for term in node.terms.values() if isinstance(term, float)]
        if finite and len(finite) == len(node.terms):
            own["quality"], own["bonus"] = node.terms.get("value"), node.terms.get("exploration")
            own["ucb"] = sum(finite)
        facts |= {f"{node.action.name}.{name}": fact for name, fact in own.items()}
    return facts


def _open_list_facts(search: models.ShownOpenList) -> Facts:
    facts: Facts = {
        "search.open": search.totals.get("open", 0),
        "search.halved": search.totals.get("halved", 0),
        "search.closed": len(search.closed),
        "search.taken": search.taken,
        "search.steps": len(search.best),
        "search.reached": "goal" in search.totals,
    }
    if waiting := [entry for entry in search.entries if entry.status == "open"]:
        facts |= {f"search.next.{name}": getattr(waiting[0], name) for name in "fgh"}
    return facts


def _population_facts(population: models.ShownPopulation) -> Facts:
    plans, history = population.individuals, population.history
    origins = Counter(plan.origin for plan in plans)
    facts: Facts = {f"plans.{origin}": origins[origin] for origin in ("kept", "crossed", "mutated")}
    facts["plans.length"] = max((len(plan.genes) for plan in plans), default=0)
    facts["plans.different"] = len({tuple(plan.genes) for plan in plans})
    if history:
        _, facts["plans.best"], facts["plans.mean"] = history[-1]
        facts["plans.first_best"] = history[0][1]
    return facts


def _table_facts(table: models.ShownTable) -> Facts:
    """A column such as Wins lists the rows that are ticked in it."""
    facts: Facts = {"table.rows": len(table.rows)}
    for index, column in enumerate(table.columns):
        if (name := f"knows.{column.lower()}") in NAMES:
            ticked = [str(row[0]) for row in table.rows if any(row[index : index + 1])]
            facts[name] = " and ".join(ticked) or "nothing"
    return facts
