"""`repeated-expansion`: a search expands the same position again and again."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tickscope.arena.evidence.models import ShownOpenList
from tickscope.arena.finders.open_lists.log import SearchLog, Take
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.open_lists import open_list_in, step_of_take
from tickscope.arena.review.positions import Path, Positions
from tickscope.engine import Action

_LEAST_EXPANSIONS = 12  # A smaller search has had little chance to repeat itself.
_LEAST_REPEATS = 8
_LEAST_TIMES = 3  # Of one position. A key with one flag too many gives two.
_MOST_NEIGHBOURS = 8  # So many entries for one position need no repeat.
_LEAST_SHARE = 0.05  # Of the expansions. A search that checks for repeats has none at all.
_GLARING_SHARE = 0.5  # One such decision is enough.
_LEAST_DECISIONS = 0.25  # Otherwise this share of them must show it.
_MOST_UNBRANCHED = 0.1  # The share of expansions that may have tried a single action.
_DEEP_STACK = 100  # Entries. A depth-first search with a limit has a few for each level.

_CAUSE = (
    "The closed set is never filled or never asked, or its keys never match: they hold the tick, "
    "the cost or the path, or they are objects that are compared by identity. In Python use "
    "state.key(). In Java give the key's class both equals and hashCode."
)


class Expansion(NamedTuple):
    position: Hashable
    cost: float | None  # A cheaper way to a position is a reason to expand it again.
    take: int | None  # Its index among the takes.
    path: Path | None


@dataclass(frozen=True)
class Repeats:
    expansions: int
    repeats: int
    most: int  # How often one position was expanded.
    step: int | None  # Where that one was first expanded again.
    view: str
    is_faulty: bool


class RepeatedExpansion:
    def observe(self, subject: Subject) -> Repeats | None:
        view, log = open_list_in(subject.evidence), subject.search_log
        if view is None or view.order == "calls" or _is_depth_limited(log):
            return None
        expansions = _expansions(subject, view)
        if len(expansions) < _LEAST_EXPANSIONS:
            return None
        repeats = list(_repeats(expansions))
        if not repeats or _is_keyed_by_first_move(expansions):
            return Repeats(len(expansions), 0, 1, None, view.id, is_faulty=False)
        [(position, again)] = Counter(each.position for each in repeats).most_common(1)
        index = next(each.take for each in repeats if each.position == position)
        step = None if index is None else step_of_take(index, log, subject.evidence, subject.steps)
        # With no costs to go by, some repeats may have been cheaper ways.
        has_costs = all(each.cost is not None for each in repeats)
        least = max(
            _LEAST_REPEATS, len(expansions) * (_LEAST_SHARE if has_costs else _GLARING_SHARE)
        )
        times = _MOST_NEIGHBOURS + 1 if _may_take_after_expanding(log) else _LEAST_TIMES
        is_faulty = len(repeats) >= least and again + 1 >= times
        return Repeats(len(expansions), len(repeats), again + 1, step, view.id, is_faulty)

    def conclude(self, observations: Sequence[Observation[Repeats]]) -> Iterator[Finding]:
        faulty = [each for each in observations if each.seen.is_faulty]
        if not faulty:
            return
        worst = max(faulty, key=lambda each: each.seen.repeats / each.seen.expansions)
        seen = worst.seen
        share = seen.repeats / seen.expansions
        if share >= _GLARING_SHARE or len(faulty) >= _LEAST_DECISIONS * len(observations):
            yield Finding(
                kind="repeated-expansion",
                text=(
                    f"{seen.repeats:,} of one search's {seen.expansions:,} expansions were of a "
                    f"position that it had already expanded, and one position was expanded "
                    f"{seen.most:,} times."
                ),
                cause=_CAUSE,
                sureness=0.8 + 0.15 * share,
                tick=worst.tick,
                preparing=worst.preparing,
                step=seen.step,
                view=seen.view,
                figures={"repeats": seen.repeats, "expansions": seen.expansions, "most": seen.most},
            )


def _is_depth_limited(log: SearchLog | None) -> bool:
    """Such a search saves memory by keeping no closed set. One that runs in circles fills its stack."""
    return log is not None and log.is_stack and log.waiting < _DEEP_STACK


def _may_take_after_expanding(log: SearchLog | None) -> bool:
    """Others then wait at its first take, and a stale entry can pass for one that was expanded."""
    return log is not None and bool(log.takes) and not (log.has_states or log.takes[0].is_alone)


def _is_keyed_by_first_move(expansions: Sequence[Expansion]) -> bool:
    """A search may keep apart the ways that begin with different moves, to rate each of those."""
    if any(each.path is None for each in expansions):
        return False
    keyed = [each._replace(position=(each.position, (each.path or ())[:1])) for each in expansions]
    return not any(_repeats(keyed))


def _repeats(expansions: Sequence[Expansion]) -> Iterator[Expansion]:
    least: dict[Hashable, float | None] = {}
    for each in expansions:
        before = least.get(each.position)
        is_cheaper = before is not None and each.cost is not None and each.cost < before - 1e-9
        if each.position in least and not is_cheaper:
            yield each
        else:
            least[each.position] = each.cost


def _expansions(subject: Subject, view: ShownOpenList) -> list[Expansion]:
    log, positions = subject.search_log, Positions(subject.state, subject.simulations)
    if log is None:
        return _of_view(view, positions)
    takes = _one_search(log)
    simulated = {
        index: steps for index, take in takes.items() if (steps := _steps_of(take, positions))
    }
    if log.has_states or 2 * len(simulated) > len(takes):
        # Entries that share one state, each with its own next action, are one expansion.
        firsts = {steps[0]: index for index, steps in reversed(simulated.items())}
        chosen = [(simulated[index], takes[index].cost, index) for index in sorted(firsts.values())]
        return _of_steps(chosen, positions)
    return _on_own_grid(takes, log)


def _one_search(log: SearchLog) -> dict[int, Take]:
    """The expanded entries of its longest run. A list may be used for one search after another."""
    runs: list[dict[int, Take]] = [{}]
    for index, take in enumerate(log.takes):
        if take.is_alone and take.parent is None:
            runs.append({})
        if take.is_expanded:
            runs[-1][index] = take
    return max(runs, key=len)


def _steps_of(take: Take, positions: Positions) -> Sequence[int]:
    if take.step is not None:
        return [take.step] if take.step in positions.continued else []
    return positions.steps_by_path.get(take.path, []) if take.path is not None else []


def _of_view(view: ShownOpenList, positions: Positions) -> list[Expansion]:
    """All that lies on the way to an entry has been expanded, if an expansion adds just one move."""
    paths = {tuple(entry.path) for entry in view.entries if entry.path}
    expanded = {path[:length] for path in paths for length in range(len(path))}
    simulated = positions.steps_by_path
    in_order = sorted(expanded & simulated.keys(), key=lambda path: simulated[path][0])
    branches = Counter(path[:-1] for path in simulated if path)
    if sum(branches[path] < 2 for path in in_order) > _MOST_UNBRANCHED * len(in_order):
        return []
    return _of_steps([(simulated[path], len(path), None) for path in in_order], positions)


def _of_steps(
    expanded: Sequence[tuple[Sequence[int], float | None, int | None]], positions: Positions
) -> list[Expansion]:
    """A path that has led to different positions, by different luck, is like no other."""
    after = positions.after({step for steps, _, _ in expanded for step in steps})
    expansions = []
    for steps, cost, index in expanded:
        is_one = len({after[step] for step in steps}) == 1
        path = positions.paths[steps[0]]
        position = after[steps[0]] if is_one else steps[0]
        expansions.append(Expansion(position, len(path) if cost is None else cost, index, path))
    return expansions


def _on_own_grid(takes: dict[int, Take], log: SearchLog) -> list[Expansion]:
    """If it may wait in a cell, it plans in time, and the same cell at a later time is another position."""
    may_wait = any(
        Action.NIL in (take.path or ())
        or (take.parent is not None and log.takes[take.parent].cell == take.cell)
        for take in log.takes
    )
    return [
        Expansion((take.contents, take.cost if may_wait else None), take.cost, index, take.path)
        for index, take in takes.items()
        if take.cell
    ]
