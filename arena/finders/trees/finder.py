"""The finder of trees: which of the nodes that an agent holds is the root of this decision's search."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from tickscope.arena.finders.accessors import choose_role
from tickscope.arena.finders.action_codes import codes_of
from tickscope.arena.finders.found import NOTHING, Clues, Found, Role, dismissed
from tickscope.arena.finders.loops import iteration_loop
from tickscope.arena.finders.simulated import Path, Simulated, likeness, overlap
from tickscope.arena.finders.trees.reading import Knowns, TreeReading
from tickscope.arena.finders.trees.shapes import (
    Branch,
    Linked,
    Shape,
    entries_of,
    linked_shape,
    shape_named,
    sibling_shape,
)
from tickscope.arena.finders.trees.tables import (
    BY_PATH,
    Tables,
    is_keyed_by_path,
    linked_tables,
    path_tables,
)
from tickscope.arena.finders.walking import Reached, look_up, variables
from tickscope.arena.probing.values import Ref
from tickscope.engine import Action

_VARIABLE = "tree.variable"
_CHILDREN = "tree.children"
_MAX_GUESSES = 8
_MAX_SHOWN = 6
_MAX_CLIMB = 64


@dataclass(frozen=True)
class _Place:
    """Where there may be a tree, or several."""

    name: str
    shape: Shape
    roots: Sequence[Branch]
    holder: Literal["field", "local", "descendant"] = "field"  # What has this name.

    @property
    def has_parent(self) -> bool:
        shape, node = self.shape, self.roots[0].node
        return isinstance(shape, Linked) and isinstance(node, Ref) and bool(shape.parent_of(node))

    @property
    def prior(self) -> float:
        """A local with a parent is some node on the way. A field with one may be a root that was kept."""
        if self.has_parent:
            return {"field": 0.0, "local": -0.6, "descendant": 0.0}[self.holder]
        return {"field": 0.3, "local": 0.2, "descendant": 0.1}[self.holder]


@dataclass(frozen=True)
class _Guess:
    place: _Place
    trees: Sequence[TreeReading]
    simulated: Simulated

    @cached_property
    def _counts(self) -> tuple[dict[Path, float], dict[Path, float]]:
        """The visits and the simulations of the top two levels."""
        start = self.trees[0].start
        own: dict[Path, float] = {}
        for tree in self.trees:
            for path, count in tree.counts.items():
                if 0 < len(path) - len(start) <= 2:
                    own[path] = own.get(path, 0) + count
        tried: dict[Path, float] = {}
        for action, first in self.simulated.after(start).items():
            tried[(*start, action)] = first.count
            for second_action, second in self.simulated.after((*start, action)).items():
                if second.count > 1:  # One may be the rollout of the node above.
                    path = (*start, action, second_action)
                    tried[path] = second.count - (own.get(path, 0) < second.count)
        return own, tried

    @property
    def coverage(self) -> float:
        """The share of the simulations that it accounts for. A kept tree has more visits besides."""
        own, tried = self._counts
        return overlap(own, tried) / sum(tried.values()) if tried else 0.0

    @property
    def likeness(self) -> float:
        return likeness(*self._counts)

    @property
    def score(self) -> float:
        if self.trees[0].start:
            return -0.1 if self.place.has_parent else 0.6  # Any whole tree that fits is better.
        if not self.simulated.root.count:
            return self.place.prior + 1 - 1 / (1 + self.trees[0].root_visits)
        return self.coverage + 0.3 * self.likeness + self.place.prior


def find_trees(clues: Clues) -> Iterator[Found]:
    chosen = clues.given.get(_VARIABLE, NOTHING)
    reached = look_up(clues.reading, chosen) if chosen != NOTHING else None
    places = list(_places([reached, *clues.reached] if reached else clues.reached, clues))
    if not places:
        return
    simulated = Simulated(clues.tried, clues.state.actions)
    context = clues.context
    first_moves = context.first_moves(context.step_count) if clues.state.players > 1 else {}
    knowns = Knowns(simulated, codes_of(clues), clues.given, clues.action, first_moves)
    best: dict[str, _Guess] = {}
    for guess in _guesses(places, chosen, clues, knowns):
        if guess.place.name not in best or guess.score > best[guess.place.name].score:
            best[guess.place.name] = guess
    if not best:
        return
    scores = {name: guess.score for name, guess in best.items()}
    role = choose_role(_VARIABLE, "variable", scores, clues.given, enough=-1, margin=0.03)
    others = (place.name for place in places if place.prior > 0.1)
    role = replace(role, choices=list(dict.fromkeys([*role.choices, *others])))
    yield from (
        [dismissed(role)] if role.chosen == NOTHING else _show(best[role.chosen], role, clues)
    )


def _places(reached: Sequence[Reached], clues: Clues) -> Iterator[_Place]:
    nodes: dict[int, tuple[Reached, Linked]] = {}
    inside: set[int] = set()
    by_path: list[Reached] = []
    expected = clues.given.get(_CHILDREN, "")
    for each in reached:
        ref = each.ref
        is_given = each.name == clues.given.get(_VARIABLE)
        if each.holder and each.holder.ref.id in inside:
            inside.add(ref.id)
        elif ref.id in inside:
            continue
        elif is_keyed_by_path(ref) or (is_given and expected == BY_PATH):
            by_path.append(each)
            inside.add(ref.id)
        elif shape := linked_shape(ref) or sibling_shape(ref):
            nodes[ref.id] = each, shape
            inside.add(ref.id)
        elif is_given and (shape := shape_named(expected, ref)):
            yield _Place(each.name, shape, [_root(ref)])
    yield from _linked_places(list(nodes.values()), clues)
    outside = [each for each in reached if each.ref.id not in inside]
    yield from _places_in_tables(by_path, outside, clues)


def _places_in_tables(
    by_path: Sequence[Reached], others: Sequence[Reached], clues: Clues
) -> Iterator[_Place]:
    expected = clues.given.get(_CHILDREN, "")
    if by_path and (tables := path_tables(by_path)):
        yield _Place(by_path[0].name, tables, [tables.root()])
    elif expected or clues.context.step_count:
        for each in (*by_path, *others):
            for tables in linked_tables(each, clues.reached, expected):
                yield _Place(each.name, tables, [tables.root()])


def _root(node: object) -> Branch:
    return Branch(None, None, None, node if isinstance(node, Ref) else None)


def _linked_places(nodes: Sequence[tuple[Reached, Linked]], clues: Clues) -> Iterator[_Place]:
    collections: set[int] = set()
    for each, shape in nodes:
        holder = each.holder
        if holder and holder.ref.kind != "object" and holder.ref.id not in collections:
            collections.add(holder.ref.id)
            yield from _places_in_collection(holder, shape)
        yield _Place(each.name, shape, [_root(each.ref)], "field" if _is_lasting(each) else "local")

    # By the end of a decision, the root may be known only as an ancestor of some node.
    known = {each.ref.id for each, _ in nodes}
    in_fields = {each.ref.id for each, _ in nodes if _is_lasting(each)}
    shapes = {each.ref.type_name: shape for each, shape in nodes}
    for each in [*(each for each, _ in nodes), *variables(clues.reading)]:
        if kind := shapes.get(each.ref.type_name):
            line = _ancestors(each.ref, kind)
            is_below_field = any(node.id in in_fields for node in (each.ref, *line))
            for ancestor in line[:1] if _is_lasting(each) else () if is_below_field else line[-1:]:
                if ancestor.id not in known:
                    known.add(ancestor.id)
                    yield _Place(each.name, kind, [_root(ancestor)], "descendant")


def _is_lasting(each: Reached) -> bool:
    """Whether fields alone lead to it. One of a list's items is as good as any other."""
    return each.frame is None and re.search(r"\[[^\"]", each.path) is None


def _places_in_collection(holder: Reached, shape: Linked) -> Iterator[_Place]:
    """It may hold several trees, or the children of a root that is no object."""
    members = [item for _, item in entries_of(holder.ref) if isinstance(item, Ref)]
    if len(members) < 2 or len({each.type_name for each in members}) > 1:
        return
    roots = [_root(each) for each in members]
    below = {
        each.node.id
        for root in roots
        for each in shape.children(root)
        if isinstance(each.node, Ref)
    }
    if any(shape.parent_of(each) or each.id in below for each in members):
        return
    yield _Place(holder.name, shape, roots)
    if not shape.edge.steps:
        top = _root(None)
        top.children = shape.branches_in(holder.ref, top)
        yield _Place(holder.name, shape, [top])


def _ancestors(node: Ref, shape: Linked) -> list[Ref]:
    line: list[Ref] = []
    while len(line) < _MAX_CLIMB and (parent := shape.parent_of(line[-1] if line else node)):
        line.append(parent)
    return line


def _guesses(places: list[_Place], chosen: str, clues: Clues, knowns: Knowns) -> Iterator[_Guess]:
    """The places that hold a tree of this decision, less those that are parts of another."""
    kept: list[_Guess] = []
    parts: set[int] = set()
    tries: Counter[str] = Counter()
    for place in _likeliest_first(places, chosen):
        is_given = place.name == chosen
        if place.prior < 0 and kept:
            continue
        is_part = any(isinstance(each.node, Ref) and each.node.id in parts for each in place.roots)
        is_settled = any(guess.coverage > 0.97 and guess.likeness > 0.8 for guess in kept)
        if not is_given and (is_part or is_settled or tries[place.shape.name] >= _MAX_GUESSES):
            continue
        tries[place.shape.name] += 1
        trees = [TreeReading(place.shape, root, knowns) for root in place.roots]
        guess = _Guess(place, trees, knowns.simulated)
        guess = _moved_on(guess, clues, knowns) or guess
        # Inside a decision, the root may go by another name than it had at the end.
        is_expected = clues.action is None and clues.given.get(_CHILDREN) == place.shape.name
        if not (is_given or is_expected or guess.trees[0].is_search_by_visits):
            tries[place.shape.name] += 2
        elif is_given or _is_of_this_decision(guess, clues):
            kept.append(guess)
            if len(trees) > 1:
                parts |= {each.node.id for each in place.roots if isinstance(each.node, Ref)}
            if guess.coverage > 0.8 and place.prior > 0.1 and place.roots[0].node:
                parts |= {each for tree in trees for each in tree.node_ids}
    return iter(kept)


def _likeliest_first(places: Sequence[_Place], chosen: str) -> list[_Place]:
    """By cheap signs of a root: it is nobody's child, and has many descendants."""
    tops = [_top_of(place) for place in places]
    children = {each.node.id for top in tops for each in top if isinstance(each.node, Ref)}

    def rank(index: int) -> tuple[bool, bool, int]:
        place = places[index]
        node = place.roots[0].node
        is_child = place.prior < 0 or (isinstance(node, Ref) and node.id in children)
        return place.name != chosen, is_child, -len(tops[index])

    return [places[index] for index in sorted(range(len(places)), key=rank)]


def _top_of(place: _Place) -> list[Branch]:
    """Some of the first three levels below a real root."""
    top: list[Branch] = []
    for root in place.roots:
        level = [root] if root.node or not isinstance(place.shape, Linked) else []
        for _ in range(3):
            level = [child for branch in level[:6] for child in place.shape.children(branch)]
            top += level
    return top


def _moved_on(guess: _Guess, clues: Clues, knowns: Knowns) -> _Guess | None:
    """An agent that keeps its tree may already have made the chosen child its root."""
    tree = guess.trees[0]
    if (
        clues.action is None
        or not guess.coverage
        or len(guess.trees) > 1
        or guess.place.holder != "field"
    ):
        return None
    played = Action(clues.action)
    if guess.likeness > 0.98 or (tree.keeps_actions and tree.root_action != played):
        return None
    child = TreeReading(tree.shape, tree.root, knowns, (played,))
    moved = replace(guess, trees=[child])
    if lead := _lead_of_states(tree, clues.state.tick, played):
        return moved if lead > 0 else None
    as_whole, as_branch = tree.shortfall(), child.shortfall()
    if tree.keeps_actions and played not in (clues.state.last_action, Action.NIL):
        return moved if as_whole or moved.likeness > guess.likeness - 0.1 else None
    if not as_whole:
        return None
    # A search that prunes or decays its nodes may be a visit or two short.
    if not as_branch and moved.coverage and (as_whole > 3 or child.fit > tree.fit - 0.3):
        return moved

    # Its visits are not simply its simulations.
    if guess.likeness > 0.9:
        return None
    is_better = moved.likeness > guess.likeness + 0.05 or child.fit > tree.fit + 0.15
    if is_better and moved.coverage > 0.85 and guess.coverage < 0.99:
        return moved
    # A root may have more visits than simulations, from earlier ticks, but not also far fewer.
    has_more = guess.likeness < guess.coverage - 0.05
    is_misplaced = guess.coverage < 0.9 and (has_more or child.fit > tree.fit)
    return moved if is_misplaced and moved.coverage > 0.99 else None


def _lead_of_states(tree: TreeReading, tick: int, played: Action) -> int:
    """Above 0 if the states in the top nodes come after the played action, and below if they do not."""
    lead = 0
    children = tree.sample.families.get(0, []) if len(tree.paths) > 1 else []
    for values in tree.sample.values.values():
        seen = [each.state if isinstance(each, Ref) else None for each in values]
        # Not if every node has this tick's state, to begin its simulations from.
        ticks = [state.tick if state else None for state in seen]
        if ticks[0] == tick and tick not in ticks[1:]:
            return -1
        for child in children:
            state, action = seen[child], tree.paths[child][0]
            if state is None or action == played:
                continue
            if state.path:
                lead += (state.path[0] == played) - (state.path[0] == action)
            elif state.path is None:  # It is from an earlier decision.
                lead += (state.tick == tick + 2) - (state.tick == tick + 1)
    return lead


def _is_of_this_decision(guess: _Guess, clues: Clues) -> bool:
    """A tree that is left from an earlier tick does not begin at this state."""
    tree = guess.trees[0]
    if isinstance(tree.shape, Tables) and tree.shape.name != BY_PATH:
        # Many lists look like links, and the first node may be the root of an earlier tick.
        return guess.likeness > 0.75 and tree.fit > 0.6
    if not isinstance(tree.root.node, Ref):
        return tree.fit > 0.7 if isinstance(tree.shape, Linked) else guess.coverage > 0.3
    if tree.holds_new_states:
        return True
    is_handled = any(
        isinstance(value, Ref) and value.type_name == tree.root.node.type_name
        for frame in clues.reading.frames
        for value in frame.variables.values()
    )
    # It may have a model of its own, but then it keeps no states.
    if not guess.simulated.root.count:
        states = (value for values in tree.sample.values.values() for value in values)
        return is_handled and not any(
            isinstance(each, Ref) and each.kind == "state" for each in states
        )
    is_in_use = is_handled and (guess.place.holder == "field" or guess.coverage > 0.2)
    return is_in_use or tree.fit > 0.55 or guess.coverage > 0.6


def _show(guess: _Guess, variable: Role, clues: Clues) -> Iterator[Found]:
    trees = guess.trees
    visits = sum(tree.root_visits for tree in trees)
    estimates = [visits, guess.simulated.root.count, len(clues.context.simulation_ends())]
    site = iteration_loop(clues.reading, estimates)
    first = trees[0]
    is_chosen_child = not first.keeps_actions or first.root_action == clues.action
    may_have_moved = bool(first.start) or (is_chosen_child and guess.likeness < 0.9)
    for number, tree in enumerate(trees[:_MAX_SHOWN], start=1):
        title, note = "Tree", "Wins, losses and marks are from this decision's simulations."
        if len(trees) > 1:
            title, note = f"Tree {number}", f"One of {len(trees)} trees. {note}"
        if tree.start:
            note = f"The agent has kept only the branch that it played. {note}"
        children = Role(_CHILDREN, "children", tree.shape.name, [tree.shape.name])
        roles = [variable, tree.visits_role, tree.value_role, tree.action_role, children]
        is_whole = len(trees) == 1 and not tree.start
        yield Found(tree.view(title, note), roles, site, "iteration", is_whole, may_have_moved)
