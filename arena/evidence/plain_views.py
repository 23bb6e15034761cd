"""A decision's views as `tickscope inspect --json` gives them: nested, and with actions by name."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from tickscope.arena.evidence import models
from tickscope.engine import Action

Plain = dict[str, Any]


def plain_views(evidence: models.Evidence) -> list[Plain]:
    views = {view.id: _heading(view) | _content(view) for view in evidence.views}
    views |= {marks.title: {"kind": "marks", **asdict(marks)} for marks in evidence.marks}
    for found in evidence.found:
        views[found.id]["found"] = {
            role.name: {"chosen": role.chosen, "choices": role.choices, "is_sure": role.is_sure}
            for role in found.roles
        }
    return [*views.values(), *([_expected(evidence.expected)] if evidence.expected else [])]


def _expected(expected: models.Expectation) -> Plain:
    heading = {"kind": "expected", "title": "Expected of the opponent"}
    return heading | asdict(expected) | {"replies": _replies(expected.replies)}


def _replies(replies: list[models.ShownReply]) -> list[Plain]:
    return [asdict(each) | {"action": each.action.name} for each in replies]


def _heading(view: models.ShownView) -> Plain:
    """What an agent simulated is no tree of its own, so it has a kind of its own."""
    kind = "tried" if view.id == models.TRIED_ID else view.__struct_config__.tag
    return {"kind": kind, "title": view.title, "note": view.note}


def _content(view: models.ShownView) -> Plain:
    match view:
        case models.ShownTree():
            return {"root": _nested(view.nodes)}
        case models.ShownOpenList():
            return _open_list(view)
        case models.ShownPopulation():
            return {"individuals": list(map(_individual, view.individuals)), "size": view.size}
        case models.ShownTable():
            rows = [list(map(_table_cell, row)) for row in view.rows]
            return {"columns": view.columns, "rows": rows}


def _nested(nodes: list[models.ShownNode]) -> Plain:
    plain: list[Plain] = []
    for node in nodes:
        plain.append(asdict(node) | {"action": node.action.name, "children": []})
        if replies := plain[-1].pop("replies"):
            plain[-1]["replies"] = _replies(replies)
        parent = plain[-1].pop("parent")
        if parent >= 0:
            plain[parent]["children"].append(plain[-1])
    del plain[0]["action"]
    return plain[0]


def _open_list(view: models.ShownOpenList) -> Plain:
    entries = [asdict(each) | {"path": each.path and _names(each.path)} for each in view.entries]
    return {
        "taken": view.taken,
        "order": view.order,
        "size": view.totals.get("open", 0),
        "entries": [entry for entry in entries if entry["status"] == "open"],
        "left": [entry for entry in entries if entry["status"] != "open"],
        "closed": view.closed,
        "best": _names(view.best),
    }


def _individual(individual: models.ShownIndividual) -> Plain:
    parents = list(map(_names, individual.parents))
    return asdict(individual) | {"genes": _names(individual.genes), "parents": parents}


def _table_cell(cell: models.TableCell) -> object:
    return cell.action.name if isinstance(cell, models.ActionCell) else cell


def _names(actions: Iterable[Action]) -> list[str]:
    return [action.name for action in actions]
