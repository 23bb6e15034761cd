"""Which of a node's figures are its visits, its value and its action, judged on a sample of a tree."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tickscope.arena.finders.accessors import is_close, is_number, is_whole
from tickscope.arena.finders.action_codes import Code, as_action
from tickscope.arena.finders.simulated import Path, Simulated, likeness
from tickscope.arena.finders.trees.shapes import Branch, Reader, entries_of
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

Column = Sequence[float | None]
"""One figure of each branch of a sample."""

ActionReader = Callable[[Branch], Action | None]

CLEAR_VISITS = 0.75  # From this score on, a figure is visits beyond doubt.
FAINT_VISITS = 0.38


class Sample:
    """Some branches of a tree, the root first, and all that can be read of them."""

    def __init__(self, branches: Sequence[Branch], readers: Mapping[str, Reader]) -> None:
        self.branches = branches
        self.readers = dict(readers)
        index_of = {branch: index for index, branch in enumerate(branches)}
        self.families: dict[int, list[int]] = {}
        for index, branch in enumerate(branches[1:], start=1):
            assert branch.parent
            self.families.setdefault(index_of[branch.parent], []).append(index)
        self.values = {name: list(map(reader.read, branches)) for name, reader in readers.items()}
        for name in [name for name, values in self.values.items() if _are_results(values)]:
            for label, reader in _readers_of_results(name, readers[name]):
                self.readers[label] = reader
                self.values[label] = list(map(reader.read, branches))
        for name in [name for name, values in self.values.items() if _are_outcomes(values)]:
            label = f"(wins - losses in {name})"
            self.readers[label] = _reader_of_outcomes(readers[name])
            self.values[label] = list(map(self.readers[label].read, branches))
        self.numbers: dict[str, Column] = {
            name: [value if is_number(value) else None for value in values]
            for name, values in self.values.items()
            if any(map(is_number, values))
        }

    def is_label(self, column: Column) -> bool:
        """Whether it tells where a node is, as a depth, an index or a serial number does."""
        broods = [[column[child] for child in each] for each in self.families.values()]
        steps = {
            (column[child] or 0) - (column[parent] or 0)
            for parent, children in self.families.items()
            for child in children
        }
        heights = [
            (column[parent] or 0) - max(column[child] or 0 for child in children)
            for parent, children in self.families.items()
            if sum(bool(column[child]) for child in children) > 1
        ]
        if len(heights) > 2 and set(heights) == {1}:
            return True
        is_branching = any(len(brood) > 1 for brood in broods)
        if steps and all(map(is_whole, steps)) and all(step > 0 for step in steps):
            top = column[0]  # A negative total grows downwards too, and a root may be left out.
            return top is not None and (
                top > 0 or (top == 0 and (len(broods) > 1 or len(steps) == 1))
            )
        if is_branching and len(broods) > 1 and len(steps) == 1 and 0 not in steps:
            return True
        return (
            len(broods) > 2
            and is_branching
            and all(
                len(set(brood)) == len(brood) and all(each in range(7) for each in brood)
                for brood in broods
            )
            and min(steps) < 0 < max(steps)
        )


def _are_results(values: Sequence[Value]) -> bool:
    """Whether each node has a list of all its results, in place of their count and total."""
    lists = [each for each in values if isinstance(each, Ref) and each.kind == "sequence"]
    sizes = {each.size for each in lists}
    return (
        any(sizes)
        and (len(sizes) > 1 or sizes == {1})
        and all(is_number(first) for each in lists for first in each.items(1))
    )


def _readers_of_results(name: str, results: Reader) -> Iterator[tuple[str, Reader]]:
    def count(branch: Branch) -> Value:
        found = results.read(branch)
        return found.size if isinstance(found, Ref) else None

    def total(branch: Branch) -> Value:
        found = results.read(branch)
        return sum(filter(is_number, found.items())) if isinstance(found, Ref) else None

    yield f"len({name})", Reader(count, results.slots)
    yield f"sum({name})", Reader(total, results.slots)


def _are_outcomes(values: Sequence[Value]) -> bool:
    """Whether each node has a map that counts its results of 1, 0 and -1."""
    entries = [
        entry
        for each in values
        if isinstance(each, Ref) and each.kind == "map"
        for entry in entries_of(each)
    ]
    return bool(entries) and all(
        is_number(key) and key in (-1, 0, 1) and is_whole(count) for key, count in entries
    )


def _reader_of_outcomes(outcomes: Reader) -> Reader:
    def lead(branch: Branch) -> Value:
        entries = entries_of(outcomes.read(branch))
        return sum(key * count for key, count in entries if is_number(key) and is_number(count))

    return Reader(lead)


def score_visits(sample: Sample, column: Column, simulated: Simulated) -> float:
    """Visits are whole, add up along the tree, and at the top are the simulations of each action."""
    known = [each for each in column if each is not None]
    if not all(0 <= each < 1e9 for each in known) or len(known) < len(column) / 3:
        return 0.0
    is_setting = len(set(known)) == 1 and known[0] not in (0, 1) and column[0] is not None
    if is_setting or not sample.families or sample.is_label(column):
        return 0.0
    own = sorted((column[child] or 0 for child in sample.families[0]), reverse=True)
    tried = sorted((each.count for each in simulated.after(()).values()), reverse=True)
    shared = sum(map(min, own, tried))
    coverage = shared / sum(tried) if tried else 0.0
    agreement = shared / (sum(own) + sum(tried) - shared) if tried else 0.0
    if len(set(known)) == 1 and not (agreement == 1 and column[0] is None):
        return FAINT_VISITS + 0.04 * known[0] if known[0] in (0, 1) else 0.0  # Never backed up.

    marks = [
        _mark_for_adding_up(visits, [column[child] or 0 for child in children], parent == 0)
        for parent, children in sample.families.items()
        if (visits := column[parent]) is not None
    ]
    adding_up = sum(marks) / len(marks) if marks else agreement
    whole = sum(map(is_whole, known)) / len(known)
    score = 0.35 * adding_up + 0.2 * coverage + 0.1 * agreement + 0.25 * whole + 0.1 * (1 in known)
    score += 0.05 * (agreement == 1)
    has_new_nodes = any(0 < each <= 2 for each in known)
    return score if adding_up > (0.2 if has_new_nodes else 0.5) or agreement > 0.8 else score / 2


def _mark_for_adding_up(visits: float, children: Sequence[float], is_root: bool) -> float:
    """A node has one visit of its own, from when it was made."""
    own = round(visits - sum(children), 6)
    if visits == 0:
        return 0.0
    if own == 1 or (own == 0 and is_root):
        return 1.0
    if own >= 0:
        return 0.8 if own < 1 else 0.6
    if own > -visits / 4 or (visits > max(children) and own > -len(children)):
        return 0.6
    return 0.3 if visits >= max(children) else 0.0


@dataclass(frozen=True)
class Mean:
    """A way to a node's mean value."""

    figure: str
    is_total: bool

    def of(self, figure: float | None, visits: float | None) -> float | None:
        if figure is None or not self.is_total:
            return figure
        return figure / visits if visits else 0.0


def score_value(sample: Sample, mean: Mean, visits: Column, simulated: Simulated) -> float:
    """A node's mean is that of its children, weighted by their visits, but for its own few results."""
    column = sample.numbers[mean.figure]
    figures = [each for each in column if each is not None]
    if len(set(figures)) == 1:
        return _score_constant(figures[0], mean, simulated) + 0.02 * (type(figures[0]) is float)
    means = [
        mean.of(figure, count) if count else None
        for figure, count in zip(column, visits, strict=True)
    ]
    known = [each for each in means if each is not None]
    if not known or not all(abs(each) < 1e150 for each in known) or sample.is_label(column):
        return 0.0
    is_float = any(type(each) is float for each in figures)
    if column == visits:  # Every result was 1, or it is a second count.
        return (0.69 + 0.04 * is_float) * mean.is_total
    if _are_squares(sample, column, visits):
        return 0.3

    variety = 0.04 * len(set(known)) / len(known) + 0.02 * is_float
    consistency = _consistency(sample, means, visits, is_float)
    if consistency is None:  # The figures are on the edges of one level.
        return 0.6 + variety + 0.01 * mean.is_total
    exact, near = consistency
    if not mean.is_total and _is_extreme(sample, means):
        variety -= 0.1
    if exact >= 0.75:
        return 0.64 + 0.2 * exact + 0.1 * near + variety
    if mean.is_total and is_float and near > 0.7:  # It is discounted, perhaps.
        return 0.55 + 0.2 * near + variety
    return 0.4 + 0.2 * near + variety + (0.04 if is_float else -0.12)


def _consistency(
    sample: Sample, means: Column, visits: Column, is_float: bool
) -> tuple[float, float] | None:
    """The share of nodes whose mean can come of their children's, and how near to that they are."""
    known = [each for each in means if each is not None]
    low, high = min(known), max(known)
    weight = exact = near = 0.0
    for parent, children in sample.families.items():
        count, value = visits[parent] or 0, means[parent]
        below = sum(visits[child] or 0 for child in children)
        if value is None or not below:
            continue
        total = sum((visits[child] or 0) * (means[child] or 0) for child in children)
        own = count - below
        least, most = total + own * (2 * low - high), total + own * (2 * high - low)
        weight += count
        if own >= 0 and (least <= value * count <= most or is_close(least, value * count)):
            # With many results of a node's own, any small count would fit.
            exact += count if is_float or own <= max(1, count / 3) else count / 2
        size = max(abs(value), abs(total / below))
        near += count * (max(0, 1 - abs(value - total / below) / size) if size else 1)
    return (exact / weight, near / weight) if weight else None


def _score_constant(figure: float, mean: Mean, simulated: Simulated) -> float:
    """Until something happens in a game, all values are alike, and look like any setting."""
    root = simulated.root
    scores = {each.mean_score for each in simulated.after(()).values()}
    is_eventless = not (root.wins or root.deaths) and len(scores) <= 1
    if figure == 0:
        return (0.7 if is_eventless else 0.47) - 0.005 * (not mean.is_total)
    if mean.is_total or not is_eventless:
        return 0.1
    return 0.7 if figure == root.mean_score else 0.56 if figure in (0.5, 1) else 0.5


def _is_extreme(sample: Sample, means: Column) -> bool:
    """Whether it is the best result below a node, or the worst."""
    differences = [
        own - below
        for parent, children in sample.families.items()
        for child in children
        if (own := means[parent]) is not None and (below := means[child]) is not None
    ]
    return any(differences) and (min(differences) >= 0 or max(differences) <= 0)


def _are_squares(sample: Sample, column: Column, visits: Column) -> bool:
    """Some selection rules keep the sum of the results' squares too."""
    once = [index for index, count in enumerate(visits) if count == 1]
    return any(
        all(is_close(column[at] or 0, (other[at] or 0) * (other[at] or 0)) for at in once)
        and any(column[at] != other[at] for at in once)
        for other in sample.numbers.values()
        if other is not column and len(set(other)) > 1
    )


@dataclass(frozen=True)
class Labelling:
    """A way to each branch's action."""

    read: ActionReader
    prior: float
    is_in_node: bool = False  # The root may then have one too, from when it was a child.


def labellings(sample: Sample, codes: Sequence[Code]) -> dict[str, Labelling]:
    """All that give each of a node's children another action."""
    sources = {name: (reader.read, sample.values[name]) for name, reader in sample.readers.items()}
    sources["its key or index"] = (
        lambda branch: branch.key,
        [each.key for each in sample.branches],
    )
    found: dict[str, Labelling] = {}
    for name, (read, values) in sources.items():
        is_field = name in sample.readers
        is_in_node = is_field and not sample.readers[name].slots
        first = values[1] if len(values) > 1 else None
        if isinstance(first, Ref):
            if _last_action(first) is not None:
                label = f"the way to {name}" if first.kind == "state" else f"the last of {name}"
                found[label] = Labelling(_chain(read, _last_action), 0.15)
        elif as_action(first) is not None:
            found[name] = Labelling(_chain(read, as_action), 0.3, is_in_node)
        elif (is_whole(first) or isinstance(first, str)) and _tells_apart(sample, values):
            for code in codes:
                prior = 0.04 * code.is_likely + 0.04 * is_field
                found[f"{name} in {code.name}"] = Labelling(_chain(read, code), prior, is_in_node)
    return found


def _chain(
    read: Callable[[Branch], Value], decode: Callable[[Value], Action | None]
) -> ActionReader:
    return lambda branch: decode(read(branch))


def _last_action(value: Value) -> Action | None:
    """Of a path, or of the way to a state."""
    if not isinstance(value, Ref):
        return None
    if value.kind == "state":
        if (seen := value.state) and seen.path:
            return seen.path[-1]
        state = value.held_state()
        return state.last_action if state else None
    return as_action(value.items()[-1]) if value.kind == "sequence" and value.size else None


def _tells_apart(sample: Sample, labels: Sequence[object]) -> bool:
    """Nearly always, since a faulty search may expand an action twice."""
    distinct = sum(len({labels[child] for child in each}) for each in sample.families.values())
    return distinct >= 0.9 * (len(labels) - 1)


def paths_by(sample: Sample, read: ActionReader, start: Path = ()) -> list[Path] | None:
    """The path of each branch, unless one has no action."""
    paths = [start] * len(sample.branches)
    for parent, children in sample.families.items():
        for child in children:
            action = read(sample.branches[child])
            if action is None:
                return None
            paths[child] = (*paths[parent], action)
    return paths


def score_paths(
    sample: Sample, paths: Sequence[Path], visits: Column, simulated: Simulated
) -> float:
    """How well the visits of these paths agree with their simulations."""
    own = {path: count for path, count in zip(paths[1:], visits[1:], strict=True) if count}
    own = own or dict.fromkeys(paths[1:], 1)
    tried = {path: found.count for path in own if (found := simulated.at(path))}
    # A rollout may have gone a node's way before the node was made.
    equal = sum(0 <= count - own[path] < len(path) for path, count in tried.items())
    fit = 0.4 * likeness(own, tried) + 0.3 * (len(tried) + equal) / max(1, len(own))
    return fit if _tells_apart(sample, paths) and math.isfinite(fit) else fit - 0.5
