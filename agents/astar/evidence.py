"""What A* shows of a decision."""

from collections.abc import Sequence

from tickscope.agents.astar.search import Node, Search
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.views import ActionValue, ActionValues, Cell, OpenEntry, OpenList
from tickscope.engine import Action, Sprite


def pursuit_values(
    search: Search, actions: Sequence[Action], knowledge: KnowledgeBase
) -> ActionValues:
    below: dict[Action, list[Node]] = {action: [] for action in actions}
    for node in search.nodes[1:]:
        below[node.path[0]].append(node)
    values = [_value(action, nodes) for action, nodes in below.items()]

    sprite = search.target.sprite
    goal = f"the {sprite.type}, which {'wins' if sprite.itype in knowledge.winning else 'scores'}"
    best = search.best
    if best is None:
        reason = f"as no safe move leads towards {goal}"
    elif search.reached:
        reason = f"the first of {best.g} steps to {goal}" if best.g > 1 else f"which reaches {goal}"
    else:
        trouble = "no route was found" if search.finished else "the budget ran out"
        reason = f"which gets within {best.h:.3g} cells of {goal}: {trouble}"
    plan = best.path if best else ()
    return ActionValues(values, reason, plan, value_name="least h", visits_name="nodes")


def wandering_values(
    actions: Sequence[Action], refused: Sequence[Action], choice: Action | None
) -> ActionValues:
    values = [
        ActionValue(action, marked=action in refused, note="unsafe" * (action in refused))
        for action in actions
    ]
    reason = "a random safe move, as it knows of nothing worth reaching yet"
    if len(refused) == len(actions):
        reason = "as every move is unsafe"
    return ActionValues(values, reason if choice is not None else "")


def probe_list(probe: Search | None) -> OpenList:
    if probe is None:
        return OpenList([], note="The Explorer has not sent out a probe.")
    return open_list(probe, "The Explorer is probing")


def open_list(search: Search, purpose: str) -> OpenList:
    waiting = [node for _, _, node in sorted(search.open)]
    settled = sorted(
        (node for node in search.nodes[1:] if node.fate != "open"),
        key=lambda node: (node.fate != "goal", -node.changed_at),
    )
    entries = [
        OpenEntry(
            node.path,
            node.g,
            node.h,
            _cell(node.avatar, search),
            node.fate,
            f=search.priority(node),
            fresh=node.changed_at == search.expansions,
        )
        for node in (*waiting, *settled)
    ]
    if search.reached:
        progress = "reached"
    else:
        progress = "no route: the open list is empty" if search.finished else "not reached yet"
    return OpenList(
        entries,
        closed={_cell(node.avatar, search) for node in search.nodes if node.fate == "expanded"},
        target=_cell(search.target.sprite, search),
        best=search.best.path if search.best else (),
        note=f"{purpose} the {search.target.sprite.type}: {progress}, after {search.expansions:,} expansions.",
    )


def _value(action: Action, nodes: list[Node]) -> ActionValue:
    if not nodes:
        return ActionValue(action, visits=0, note="leads nowhere new")
    if nodes[0].fate in ("unsafe", "lost"):
        return ActionValue(action, visits=1, marked=True, note="unsafe")
    return ActionValue(action, min(node.h for node in nodes), len(nodes))


def _cell(sprite: Sprite, search: Search) -> Cell:
    return sprite.x / search.block_size, sprite.y / search.block_size
