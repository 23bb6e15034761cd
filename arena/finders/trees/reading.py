"""One guess at an agent's tree: a root, the roles of its nodes' figures, and how well that fits."""

import math
from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from statistics import fmean

from tickscope.agents.views import Reply, Tree, TreeNode
from tickscope.arena.finders.accessors import choose_role, is_number, is_whole
from tickscope.arena.finders.action_codes import Code
from tickscope.arena.finders.found import NOTHING, Role
from tickscope.arena.finders.simulated import Path, Simulated
from tickscope.arena.finders.trees.roles import (
    CLEAR_VISITS,
    FAINT_VISITS,
    Column,
    Mean,
    Sample,
    labellings,
    paths_by,
    score_paths,
    score_value,
    score_visits,
)
from tickscope.arena.finders.trees.shapes import Branch, Linked, Shape
from tickscope.arena.finders.trees.turns import FirstMoves, takes_turns
from tickscope.arena.probing.values import Ref
from tickscope.engine import Action

_VISIT_WORDS = ("visit", "count", "play", "sim")
_VALUE_WORDS = ("tot", "sum", "mean", "aver", "avg", "val", "reward", "score", "win")
_FAINT_VALUE = 0.45
_ONLY_FIGURE = 0.07
_EXACT = 0.93
_MAX_CHECKED = 40
_ENDING = 1000  # More than any difference in score.
_POOR_FIT = 0.35  # Below it, the simulations say nothing about which action is which.


@dataclass(frozen=True)
class Knowns:
    """What every guess goes by."""

    simulated: Simulated
    codes: Sequence[Code]
    given: Mapping[str, str]
    action: int | None  # The one that was chosen.
    first_moves: FirstMoves


class TreeReading:
    def __init__(self, shape: Shape, root: Branch, knowns: Knowns, start: Path = ()) -> None:
        """With a `start`, the root is the node that those actions lead to."""
        self.shape, self.root, self.start = shape, root, start
        self._knowns = knowns
        self._read_visits()
        readers = self.sample.readers
        reader = readers.get(knowns.given.get("tree.visits", "")) or readers.get(
            self.visits_role.chosen
        )
        if reader and reader.slots and isinstance(shape, Linked) and root.node:
            self.shape, self.root = shape.with_slots(reader.slots), replace(root, children=None)
            self._read_visits()
        self._read_actions()
        self.takes_turns = not start and takes_turns(
            self.sample, self.paths, self.visits, knowns.simulated, knowns.first_moves
        )

    def _read_visits(self) -> None:
        branches = self.shape.sample(self.root)
        sample = self.sample = Sample(branches, self.shape.readers(branches))
        scores = {
            name: score_visits(sample, column, self._knowns.simulated)
            for name, column in sample.numbers.items()
        }
        # A total whose every result was 1 is equal to the visits, and then only its type tells.
        for name, column in sample.numbers.items():
            scores[name] -= 0.001 * any(type(each) is float for each in column)
        results = {name: tuple(column) for name, column in sample.numbers.items()}
        # Wins add up just as visits do, but there are never more of them.
        counts = sorted(
            (name for name in scores if scores[name] >= FAINT_VISITS),
            key=lambda name: -scores[name],
        )
        for name in counts[1:]:
            scores[name] -= 0.15 * _is_below(results[name], results[counts[0]])
        role = self._choose("visits", scores, results, FAINT_VISITS - 0.01, _VISIT_WORDS)
        self._counters = {name for name, score in scores.items() if score >= CLEAR_VISITS}
        self.visits_score = scores.get(role.chosen, 0.0)
        is_given = self._knowns.given.get(role.key) == role.chosen
        is_clear = is_given or self.visits_score >= CLEAR_VISITS - 0.15
        self.visits_role = replace(role, is_sure=role.is_sure and is_clear)
        self.visits = sample.numbers.get(role.chosen) or [None] * len(branches)

    def _read_actions(self) -> None:
        sample, simulated = self.sample, self._knowns.simulated
        self._labellings = labellings(sample, self._knowns.codes)
        results = {
            name: tuple(paths)
            for name, labelling in self._labellings.items()
            if (paths := paths_by(sample, labelling.read, self.start))
        }
        fit_of = {
            each: score_paths(sample, each, self.visits, simulated)
            for each in set(results.values())
        }
        is_checked = max(fit_of.values(), default=0) >= _POOR_FIT
        scores = {
            name: 1
            + self._labellings[name].prior
            + (fit_of[each] if is_checked or fit_of[each] < 0 else 0)
            for name, each in results.items()
        }
        role = self._choose("action", scores, results, 0.85, ("act", "move"))
        self.paths = results.get(role.chosen, (self.start,))
        self.fit = fit_of.get(self.paths, 0.0)
        is_plain = role.chosen in scores and self._labellings[role.chosen].prior > 0.1
        is_settled = is_plain or is_checked or role.key in self._knowns.given or not sample.families
        self.action_role = replace(role, is_sure=role.is_sure and is_settled)

    def _choose(
        self,
        name: str,
        scores: Mapping[str, float],
        results: Mapping[str, Hashable],
        enough: float,
        hints: Sequence[str],
    ) -> Role:
        given = self._knowns.given
        # Where nothing behaves just as it should, small differences say little.
        is_exact = name == "action" or max(scores.values(), default=0) > _EXACT
        key = f"tree.{name}"
        return choose_role(
            key,
            name,
            scores,
            given,
            enough=enough,
            margin=0.03 if is_exact else 0.15,
            hints=hints,
            results=results,
        )

    @cached_property
    def _means(self) -> dict[str, Mean]:
        means = {}
        for name in self.sample.numbers:
            if name != self.visits_role.chosen:
                means[f"{name} / {self.visits_role.chosen}"] = Mean(name, is_total=True)
                means[name] = Mean(name, is_total=False)
        return means

    @cached_property
    def value_role(self) -> Role:
        sample, simulated = self.sample, self._knowns.simulated
        scores, results = {}, {}
        for name, mean in self._means.items():
            scores[name] = score_value(sample, mean, self.visits, simulated)
            if mean.figure in self._counters and self._is_whole_by_type(mean.figure):
                scores[name] = min(scores[name], 0.69)  # It may be wins, or a second count.
            if _nesting(mean.figure) > _nesting(self.visits_role.chosen):
                scores[name] -= 0.25  # A node's statistics are kept together.
            values = map(mean.of, sample.numbers[mean.figure], self.visits)
            if scores[name] >= _FAINT_VALUE - _ONLY_FIGURE:
                results[name] = tuple(f"{each or 0:.5g}" for each in values)
        # A count of defeats adds up as well as a total does, but is highest where the games went worst.
        leans = {name: self._lean(self._means[name]) for name in scores if scores[name] >= 0.68}
        for name, lean in leans.items():
            if lean < min(0, max(leans.values())) and self._is_tally(self._means[name].figure):
                scores[name] -= 0.15
        possible = [name for name in scores if scores[name] > 0.1]
        if possible and len({self._means[name].figure for name in possible}) == 1:
            # It is the only figure, and all that is in doubt is whether it is a total.
            scores[max(possible, key=scores.__getitem__)] += _ONLY_FIGURE
        role = self._choose("value", scores, results, _FAINT_VALUE, _VALUE_WORDS)
        is_clear = role.key in self._knowns.given or scores.get(role.chosen, 0) >= 0.68
        return replace(role, is_sure=role.is_sure and is_clear)

    def _lean(self, mean: Mean) -> float:
        """Above 0 if it is higher where the simulations ended better, and for the chosen action."""
        means = map(mean.of, self.sample.numbers[mean.figure], self.visits)
        rows = [
            (path, value, tried.mean_score + _ENDING * (tried.wins - tried.deaths) / tried.count)
            for path, value, count in zip(self.paths, means, self.visits, strict=False)
            if count
            and value is not None
            and (tried := self._knowns.simulated.at(path))
            and tried.count
        ]
        signs = [
            math.copysign(1, (first - second) * (firsts_game - seconds_game))
            for (_, first, firsts_game), (_, second, seconds_game) in combinations(rows, 2)
            if first != second and firsts_game != seconds_game
        ]
        lean = fmean(signs or [0])
        top: dict[int | None, float] = {path[0]: value for path, value, _ in rows if len(path) == 1}
        if (played := top.get(self._knowns.action)) is not None:
            lean += 0.3 * ((played == max(top.values())) - (played == min(top.values())))
        return lean

    def _is_tally(self, figure: str) -> bool:
        """Whether it may count some of the visits."""
        pairs = zip(self.sample.numbers[figure], self.visits, strict=True)
        return all(is_whole(each) and 0 <= each <= (count or 0) for each, count in pairs if each)

    def _is_whole_by_type(self, figure: str) -> bool:
        return not any(type(each) is float for each in self.sample.numbers[figure])

    @property
    def counts(self) -> dict[Path, float]:
        """The visits of the paths of the sample."""
        counts: dict[Path, float] = {}
        for path, count in zip(self.paths, self.visits, strict=False):
            counts[path] = counts.get(path, 0) + (count or 0)
        return counts

    def shortfall(self) -> float:
        """How many of this decision's simulations the busiest nodes have no visits for.

        A tree that begins where it is taken to has none, however many it has kept from earlier ticks.
        """
        simulated, missing = self._knowns.simulated, 0.0
        waiting = deque([(self.root, self.start)])
        for _ in range(_MAX_CHECKED):
            if not waiting:
                break
            branch, path = waiting.popleft()
            children = {self._action(child): child for child in self.shape.children(branch)}
            for action in simulated.after(path) if children else ():
                child = children.get(action)
                visits = child and self._number(self.visits_role.chosen, child)
                # One that ended here may have been a mere test of the action's safety.
                going_on = sum(each.count for each in simulated.after((*path, action)).values())
                due = going_on - len(path)  # The rollout of each node above may have gone this way.
                missing += max(0, due - (visits or 0))
                if child and due > 1:
                    waiting.append((child, (*path, action)))
        return missing

    @property
    def root_visits(self) -> float:
        below = sum(self.visits[child] or 0 for child in self.sample.families.get(0, ()))
        return max(below, self.visits[0] or 0)

    @property
    def root_action(self) -> Action | None:
        """That which once led to the root, if nodes keep theirs."""
        return self._action(self.root) if self.keeps_actions else None

    @property
    def keeps_actions(self) -> bool:
        labelling = self._labellings.get(self.action_role.chosen)
        is_direct = isinstance(self.shape, Linked) and not self.shape.edge.steps
        return is_direct and labelling is not None and labelling.is_in_node

    @property
    def node_ids(self) -> set[int]:
        """Of the sample, less the root."""
        return {each.node.id for each in self.sample.branches[1:] if isinstance(each.node, Ref)}

    @property
    def holds_new_states(self) -> bool:
        """Whether most nodes have the state that their path led to in this decision.

        A search that makes all of a node's children at once has far more simulations than visits.
        """
        for values in self.sample.values.values():
            states = (each.state if isinstance(each, Ref) else None for each in values)
            pairs = zip(states, self.paths, strict=False)
            count = sum(bool(state and path and state.path == path) for state, path in pairs)
            if count > len(values) / 2:
                return True
        return False

    @property
    def is_search_by_visits(self) -> bool:
        """A best-first search's nodes have children too, but neither visits nor rollouts."""
        if NOTHING in (self.visits_role.chosen, self.action_role.chosen):
            return False
        nodes = [each.node for each in self.sample.branches[1:] if isinstance(each.node, Ref)]
        if len(self.node_ids) < 0.6 * len(nodes):
            return False  # It is a graph, such as that of a level's cells.
        if self.visits_score >= CLEAR_VISITS:
            return True
        simulated = self._knowns.simulated
        if not simulated.root.count:
            return self.visits_score >= 0.6
        root = self.root.node
        if self._adds_up:
            return True
        if isinstance(self.shape, Linked) and isinstance(root, Ref) and self.shape.parent_of(root):
            return False
        leaves = [
            simulated.at(path)
            for branch, path in zip(self.sample.branches, self.paths, strict=True)
            if not self.shape.children(branch)
        ]
        reached = [leaf for leaf in leaves if leaf]
        return sum(bool(leaf.children) for leaf in reached) > len(reached) / 2  # It has rollouts.

    @property
    def _adds_up(self) -> bool:
        """Roughly, where the tree branches. No cost or heuristic does."""
        forks = [
            (self.visits[parent] or 0, [self.visits[child] or 0 for child in children])
            for parent, children in self.sample.families.items()
            if len(children) > 1
            and self.visits[parent] != 1  # All its children may be made at once.
        ]
        good = sum(
            own
            for own, below in forks
            if own >= max(below) and abs(own - sum(below)) <= len(below) - 1 + own / 4
        )
        return good > max(0.7 * sum(own for own, _ in forks), 5)

    def view(self, title: str, note: str) -> Tree:
        """The nodes of the view are pairs of a branch and its path."""
        if self.takes_turns:
            note = f"Each node sums those that its own moves lead to, over all replies. {note}"
            return Tree(([self.root], ()), self._describe_tick, note=note, title=title)
        if not self.start:
            return Tree((self.root, ()), self._describe, note=note, title=title)
        kept = self._describe((self.root, self.start))
        top = TreeNode(None, kept.visits, kept.value, [(self.root, self.start)])
        return Tree(None, lambda own: self._describe(own) if own else top, note=note, title=title)

    def _describe(self, own: tuple[Branch, Path]) -> TreeNode:
        branch, path = own
        visits, value = self._figures(branch)
        children = [
            (child, (*path, action))
            for child in self.shape.children(branch)
            if (action := self._action(child)) is not None
        ]
        return self._node(path, visits, value, children)

    def _describe_tick(self, own: tuple[list[Branch], Path]) -> TreeNode:
        """Of a tree that takes turns: all the branches that the agent's own moves lead to, as one."""
        branches, path = own
        moves = self._by_action(self._below(branches) if path else branches)
        children = [(group, (*path, action)) for action, group in moves.items()]
        node = self._node(path, *self._pooled(branches), children)
        if not path:  # The root's own total is often the opponent's.
            node.value = self._pooled(self._below(branches))[1]
        replies = self._by_action([branch for group in moves.values() for branch in group])
        node.replies = [
            Reply(action, round(self._pooled(group)[0])) for action, group in replies.items()
        ]
        return node

    def _below(self, branches: Sequence[Branch]) -> list[Branch]:
        return [child for branch in branches for child in self.shape.children(branch)]

    def _by_action(self, parents: Sequence[Branch]) -> dict[Action, list[Branch]]:
        """Their children."""
        groups = defaultdict(list)
        for child in self._below(parents):
            if (action := self._action(child)) is not None:
                groups[action].append(child)
        return groups

    def _pooled(self, branches: Sequence[Branch]) -> tuple[float, float | None]:
        """Their visits, and their mean by those."""
        figures = [self._figures(branch) for branch in branches]
        count = sum(each for each, _ in figures)
        totals = [each * figure for each, figure in figures if each and figure is not None]
        return count, sum(totals) / count if totals else None

    def _node(
        self, path: Path, visits: float, value: float | None, children: Sequence[object]
    ) -> TreeNode:
        node = TreeNode(path[-1] if path else None, round(visits), value, children)
        if tried := self._knowns.simulated.at(path):
            # Rollouts and other trees went this way too, so there may be more of these than visits.
            node.deaths = min(tried.deaths, node.visits)
            node.wins = min(tried.wins, node.visits - node.deaths)
            node.marked = tried.lost_here
        return node

    def _figures(self, branch: Branch) -> tuple[float, float | None]:
        """Its visits and its mean. Where those are on the edges, the root's are of its children."""
        visits = self._number(self.visits_role.chosen, branch)
        mean = self._means.get(self.value_role.chosen)
        value = mean.of(self._number(mean.figure, branch), visits) if mean else None
        if branch is self.root and (visits is None or value is None):
            count, value = self._pooled(self.shape.children(branch))
            visits = count if visits is None else visits
        if visits is None or not math.isfinite(visits):
            visits = 0
        return visits, 0.0 if mean and value is None and not visits else value

    def _number(self, name: str, branch: Branch) -> float | None:
        reader = self.sample.readers.get(name)
        value = reader.read(branch) if reader else None
        return value if is_number(value) else None

    def _action(self, branch: Branch) -> Action | None:
        labelling = self._labellings.get(self.action_role.chosen)
        return labelling.read(branch) if labelling else None


def _is_below(first: Column, second: Column) -> bool:
    return first != second and all(
        (own or 0) <= (other or 0) for own, other in zip(first, second, strict=True)
    )


def _nesting(name: str) -> int:
    return name.count(".") + name.count("[")
