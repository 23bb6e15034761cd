"""What the textbook searches show of a decision."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from math import inf

from tickscope.agents.textbook.search import (
    BestFirstSearch,
    GreedySearch,
    IterativeDeepeningAStar,
    Node,
)
from tickscope.agents.views import Cell, Marks, OpenEntry, OpenList
from tickscope.engine import Action

_LISTED = 300


def waiting(search: BestFirstSearch) -> list[Node]:
    """The first of the open nodes, in the order in which they will be taken."""
    live = (entry for entry in search.queue if search.open.get(entry[-1].key) is entry[-1])
    return [entry[-1] for entry in nsmallest(_LISTED, live)]


def open_list(
    search: BestFirstSearch, plan: Sequence[Action], *, is_earlier: bool = False
) -> OpenList:
    """The paths of an earlier tick's search do not begin where the avatar is, so they are left out."""
    settled = [search.goal, *search.recent] if search.goal else search.recent
    entries = [
        OpenEntry(
            None if is_earlier else node.path(),
            node.g,
            node.h if search.uses_h else None,
            node.cell,
            node.status,
            f=node.g + node.h if search.uses_h else None,
            fresh=not is_earlier and search.current in (node, node.parent),
        )
        for node in (*waiting(search), *settled)
    ]
    target = search.heuristic.target(search.start) if search.uses_h else None
    return OpenList(
        entries,
        closed=search.closed,
        target=search.goal.cell if search.goal else target,
        best=plan or (search.goal.path() if search.goal and not is_earlier else ()),
        note=("The search of an earlier tick. " if is_earlier else "") + _progress(search),
        taken=search.taken,
        waiting=len(search.open),
    )


def _progress(search: BestFirstSearch) -> str:
    if search.goal:
        result = f"Found a route of length {search.goal.g:,}"
    elif search.is_full:
        result = "Stopped at its limit on memory"
    else:
        result = "No route wins" if search.is_over else "No route yet"
    note = f"{result}. Nodes expanded: {search.taken:,}."
    if isinstance(search, IterativeDeepeningAStar):
        note += f" Pass {search.passes:,} goes as far as f = {search.bound:g}."
    if isinstance(search, GreedySearch):
        note += " Its own search ran out of memory. This one is greedy, and its route may be long."
    if search.uses_h and not search.heuristic.is_h:
        note += " h is 0, as this game's rules may allow a win sooner than any distance says."
    return note


def learned_h(by_cell: Mapping[Cell, float]) -> Marks:
    finite = [h for h in by_cell.values() if h < inf]
    low, high = min(finite, default=0), max(finite, default=0)
    shades = {cell: min(1, (h - low) / (high - low or 1)) for cell, h in by_cell.items()}
    labels = {cell: f"{h:.4g}" if h < inf else "∞" for cell, h in by_cell.items()}
    return Marks("Learned h", shades, labels=labels, scale=(low, high))
