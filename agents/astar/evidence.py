"""What A* shows of a decision."""

from collections.abc import Sequence

from tickscope.agents.astar.search import Node, Search
from tickscope.agents.views import ActionValue, ActionValues, Cell, OpenEntry, OpenList
from tickscope.engine import Action, Sprite


def pursuit_values(search: Search, actions: Sequence[Action], *, decided: bool) -> ActionValues:
    below: dict[Action, list[Node]] = {action: [] for action in actions}
    for node in search.nodes[1:]:
        below[node.path[0]].append(node)
    values = [_value(action, nodes, search) for action, nodes in below.items()]
    reason = _reason(search) if decided else ""
    plan = search.best.path if search.best else ()
    return ActionValues(values, reason, plan, value_name="least h", visits_name="nodes")


def probe_list(probe: Search | None) -> OpenList:
    if probe is None:
        return OpenList([], note="The Explorer has not sent out a probe.")
    return open_list(probe, "The Explorer is probing")


def open_list(search: Search, purpose: str) -> OpenList:
    waiting = [node for _, _, node in sorted(search.open)]
    settled = sorted(
        (node for node in search.nodes if node.status != "open"),
        key=lambda node: (node.status != "goal", -node.changed_at),
    )
    entries = [
        OpenEntry(
            node.path,
            node.g,
            node.h,
            _cell(node.avatar, search),
            node.status,
            f=search.priority(node),
            fresh=node.changed_at == search.expansions,
        )
        for node in (*waiting, *settled)
    ]
    if search.reached:
        progress = "reached"
    else:
        progress = "no route: the open list is empty" if search.finished else "not reached yet"
    effort = "1 expansion" if search.expansions == 1 else f"{search.expansions:,} expansions"
    note = f"{purpose} the {search.target.sprite.type}: {progress}, after {effort}."
    if search.target.moves:
        note += " It may move: the ring is where it is now."
    return OpenList(
        entries,
        closed={_cell(node.avatar, search) for node in search.nodes if node.status == "expanded"},
        target=_target_cell(search),
        best=search.best.path if search.best else (),
        note=note,
        taken=search.expansions,
    )


def _target_cell(search: Search) -> Cell | None:
    """Where the sprite that the best path leads to is now. One that is yet to appear has no cell."""
    target = search.target
    wanted = target.sprite_in(search.best_state) if search.best else target.sprite.id
    for sprite in search.start.sprites():
        if sprite.id == wanted:
            return _cell(sprite, search)
    return None


def _reason(search: Search) -> str:
    sprite, known = search.target.sprite, search.knowledge
    goal = f"the {sprite.type}, which {'wins' if sprite.itype in known.winning else 'gives points'}"
    best = search.best
    if best is None:
        return f"as it has no safe move towards {goal}"
    if not search.reached:
        trouble = "no route was found" if search.finished else "the budget ran out"
        distance = "1 cell" if best.h == 1 else f"{best.h:.3g} cells"
        return f"to get within {distance} of {goal}: {trouble}"
    return f"the first of {best.g} steps to {goal}" if best.g > 1 else f"to reach {goal}"


def _value(action: Action, nodes: list[Node], search: Search) -> ActionValue:
    if not nodes:
        # The first expansion stops as soon as one action reaches the target.
        cut_short = len(search.nodes) == 1 or (search.reached and search.expansions == 1)
        return ActionValue(action, visits=0, note="" if cut_short else "nothing new")
    if nodes[0].status == "unsafe":
        return ActionValue(action, visits=1, marked=True, note="unsafe")
    if nodes[0].status == "lost":
        note = "loses" if nodes[0].is_defeat else "the target is gone"
        return ActionValue(action, visits=1, marked=nodes[0].is_defeat, note=note)
    return ActionValue(action, min(node.h for node in nodes), len(nodes))


def _cell(sprite: Sprite, search: Search) -> Cell:
    return sprite.x / search.block_size, sprite.y / search.block_size
