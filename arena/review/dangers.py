"""The times that a search had a losing move and a safe one before it, and which it went for.

A loss counts only if it scored no more than the safe move, and if the agent's figures tell the two
apart: one that goes by the score alone, or is indifferent, is weak by design.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from tickscope.arena.evidence.models import (
    TRIED_ID,
    ShownNode,
    ShownOpenList,
    ShownPopulation,
    ShownTree,
)
from tickscope.arena.finders.accessors import is_close
from tickscope.arena.finders.simulated import Path, Tried
from tickscope.arena.review import searches
from tickscope.arena.review.detectors.detector import Subject
from tickscope.arena.review.rankings import agreement, leading_routes
from tickscope.arena.review.searches import HIGH, LOW, Member, Playout, at_end, number
from tickscope.engine import Action, Outcome

STOP = "stop"

# A weight is the part of a finding that one case makes.
_PROOF, _SIGN, _HALF_SIGN = 1.0, 0.34, 0.17

_MOSTLY, _SELDOM = 0.8, 0.4  # The shares of lost simulations of a losing move, and of a safe one.
_SAMPLE = 5  # Fewer simulations than this give no share.
_MANY = 10
_CHANCE = 0.01  # That a few simulations of a losing move would have looked so safe.
_LEAD = 1.2  # In visits. Equal moves differ by less.
_SPREAD = 0.25  # By which the share of lost plans rises, where selection favours them.
_MAX_DEPTH = 6


@dataclass(frozen=True)
class Danger:
    source: str  # The cases of one source are counted together.
    weight: float = 0.0  # 0 if the search did not go for the loss.
    text: str = ""
    view: str = ""
    path: Path = ()
    step: int | None = None
    figures: dict[str, float] = field(default_factory=dict)
    end: int = 0  # It holds only if the agent takes this end of its figures for the good one.
    end_played: int = 0  # The end that this decision's move came from.
    is_hint: bool = False  # It only bears out a case that is no hint.
    is_faced: bool = True  # Otherwise there was no danger, and it only tells `end_played`.


def dangers_of(subject: Subject) -> Iterator[Danger]:
    played, view = subject.decision.action, searches.deciding_search(subject)
    if isinstance(view, ShownTree):
        yield from _in_tree(subject, view)
    elif played is None:
        return
    elif isinstance(view, ShownPopulation):
        yield from _in_population(subject, view, played)
    elif isinstance(view, ShownOpenList) or not searches.searches_of(subject):
        yield from _at_the_stop(subject, view, played)
        if not view:
            yield from _in_ratings(subject, played)
            yield from _in_tried(subject, played)


def _is_worse(move: Tried, other: Tried) -> bool:
    """Whether one move loses and the other does not, with no points or wins to make up for it."""
    if not (move.count and other.count) or move.wins > other.wins:
        return False
    is_lost = move.deaths == move.count and not move.children
    is_risky = min(move.count, other.count) >= _SAMPLE and move.deaths >= _MOSTLY * move.count
    is_safe = other.deaths <= _SELDOM * other.count
    # Against a loss at once, any move that sometimes gets through is safe.
    is_apart = (is_lost and other.deaths < other.count) or (is_risky and is_safe)
    return is_apart and _scores_no_more(move, other)


def _scores_no_more(move: Tried, other: Tried) -> bool:
    return move.mean_score <= other.mean_score or is_close(move.mean_score, other.mean_score)


def _is_starved(safe: ShownNode, node: ShownNode, moves: Mapping[Action, Tried]) -> bool:
    """A search that seeks a loss leaves a safe move too few simulations for a share.

    So it goes by the binomial test, and only where the values show that this was why.
    """
    move, other = moves[node.action], moves[safe.action]
    value, safer_value = number(node.value), number(safe.value)
    if value is None or safer_value is None or value <= safer_value:
        return False
    if not safe.visits <= other.count < _SAMPLE or move.count < 2 * _MANY or move.wins:
        return False
    risk, count = move.deaths / move.count, other.count
    chance = sum(
        math.comb(count, deaths) * risk**deaths * (1 - risk) ** (count - deaths)
        for deaths in range(other.deaths + 1)
    )
    is_apart = risk >= _MOSTLY and other.deaths <= _SELDOM * count and chance < _CHANCE
    return is_apart and _scores_no_more(move, other)


def _losses(path: Path, move: Tried) -> str:
    *before, way = (action.name for action in path)
    if before:
        way = f"{way}, when played after {' then '.join(before)},"
    if move.count == 1:
        return f"{way} lost the game when it was simulated"
    return f"{way} lost in {move.deaths:,} of its {move.count:,} simulations"


def _first_loss(subject: Subject, move: Tried) -> int | None:
    """The step of the page in which the move first led to a loss, or was first simulated."""
    (_, playing), _, (_, lost) = subject.tried.tree.steps_at(move.index, 1)
    return searches.step_of_call(subject, [*lost, *playing][0]) if lost or playing else None


def _in_tree(subject: Subject, tree: ShownTree) -> Iterator[Danger]:
    """Odd and even depths are counted apart, since a sign may be flipped at every other one.

    With an opponent only the first level is sure to hold the agent's own moves.
    """
    if not searches.is_sure(subject, tree, "tree.action"):
        return
    depth = _MAX_DEPTH if subject.state.players == 1 else 1
    paths: list[Path] = []
    families: dict[Path, dict[Action, ShownNode]] = defaultdict(dict)
    parents = {node.parent for node in tree.nodes if node.visits}
    inner: set[Path] = set()
    for index, node in enumerate(tree.nodes):
        above = paths[node.parent] if node.parent >= 0 else None
        paths.append(() if above is None else (*above, node.action))
        if above is not None and len(above) < depth and node.visits:
            families[above][node.action] = node
            inner |= {paths[-1]} if index in parents else set()
    top = [(node.visits, number(node.value) or 0.0) for node in families[()].values()]
    for parity in (1, 0):  # The odd ones first, as they have the move that was played.
        yield Danger(f"tree {parity}", end_played=agreement(top), is_faced=False)
    for above, family in families.items():
        moves = subject.tried.after(above)
        for action in sorted(family.keys() & moves.keys()):
            # A kept node may owe its visits to earlier ticks, in which it was safe.
            # With an opponent, a few simulations may all have met one reply.
            few = _SAMPLE if subject.state.players == 1 else max(_SAMPLE, family[action].visits / 2)
            is_stale = (*above, action) in inner and moves[action].count < few
            if moves[action].deaths and not is_stale:
                yield from _among_siblings(subject, tree, (*above, action), family)


def _among_siblings(
    subject: Subject, tree: ShownTree, path: Path, family: Mapping[Action, ShownNode]
) -> Iterator[Danger]:
    """Their visits tell which is favoured, or where those are about even, their values."""
    moves = subject.tried.after(path[:-1])
    move, node = moves[path[-1]], family[path[-1]]
    safe = [
        each
        for action, each in family.items()
        if action in moves and (_is_worse(move, moves[action]) or _is_starved(each, node, moves))
    ]
    if not safe:
        return
    rival, source = max(safe, key=lambda each: each.visits), f"tree {len(path) % 2}"
    value, other = number(node.value), number(rival.value)
    losses = _losses(path, move)
    if _leads(rival, node):
        yield Danger(source)
    elif value is not None and other is not None and is_close(value, other):
        return
    elif _leads(node, rival):
        is_proof = path == (subject.decision.action,) and node.visits >= _MANY
        text = (
            f"{losses}, yet the search gave it {node.visits:,} visits, "
            f"and only {rival.visits:,} to the safer {rival.action.name}"
        )
        figures = {"lost": move.deaths, "visits": node.visits, "safer_visits": float(rival.visits)}
        weight = _PROOF if is_proof else _SIGN
        yield Danger(source, weight, text, tree.id, path, _first_loss(subject, move), figures)
    elif value is not None and other is not None and searches.is_sure(subject, tree, "tree.value"):
        end = HIGH if value > other else LOW
        text = (
            f"{losses}, yet its value of {value:.4g} was better than "
            f"the {other:.4g} of the safer {rival.action.name}"
        )
        figures = {"lost": move.deaths, "value": value, "safer_value": other}
        yield Danger(source, end=-end)
        if end == HIGH:  # For the low end, too few visits would be all that there is to go by.
            yield Danger(
                source, _HALF_SIGN, text, tree.id, path, _first_loss(subject, move), figures, end
            )


def _leads(node: ShownNode, other: ShownNode) -> bool:
    return node.visits >= max(_LEAD * other.visits, other.visits + 2)


def _in_population(subject: Subject, view: ShownPopulation, played: Action) -> Iterator[Danger]:
    members = searches.members_of(view, subject.tried)
    if not members or not searches.is_sure(subject, view, "population.actions"):
        return
    ends = {end: _at_very_end(members, end) for end in (HIGH, LOW)}
    opens = {end: any(each.genes[0] == played for each in ends[end]) for end in ends}
    yield Danger("population", end_played=opens[HIGH] - opens[LOW], is_faced=False)
    lost = [each for each in members if each.fate.is_lost]
    if not subject.tried.root.deaths:
        return
    playouts = searches.playouts_of(subject)
    least = min((each.fate.score for each in lost), default=0)
    length = min(len(each.genes) for each in members)
    safe = sum(
        each.outcome is not Outcome.LOSS and len(each.actions) >= length and each.score >= least
        for each in playouts
    )
    if safe < 2:
        return
    # With no elite, the plans that are left may be only the last mutants, and most mutants may lose.
    are_chosen = not searches.may_forget(members, playouts) or _losses_spread(
        playouts, len(members)
    )
    if len(lost) == len(members) and not are_chosen:
        return
    is_overrun = are_chosen and 2 * len(lost) > len(members)
    kept = searches.end_kept(members, subject, playouts)
    for end, best in ends.items():
        # To play the worst of a sound population is another fault.
        is_sought = is_overrun or (end == HIGH and kept != LOW) or kept == end
        is_ambiguous = opens[-end] and not all(each.fate.is_lost for each in ends[-end])
        is_followed = opens[end] and is_sought
        are_ahead = _are_losses_ahead(members, end)
        is_taken = is_followed and all(each.fate.is_lost for each in best)
        is_taken &= are_chosen or are_ahead
        if is_taken and (is_overrun or not is_ambiguous):
            is_proof = is_overrun and not is_ambiguous and safe >= _SAMPLE
            text = (
                f"the plan that it played lost the game when it was simulated, as did "
                f"{len(lost) - 1:,} of the other {len(members) - 1:,} that it kept, "
                if len(members) > 1
                else "the plan that it played lost the game when it was simulated, "
            ) + f"though {safe:,} simulations survived"
            figures = {"lost": len(lost), "plans": len(members), "survived": float(safe)}
            step = searches.step_of_call(subject, best[0].fate.first_call)
            weight = _PROOF if is_proof else _SIGN
            yield Danger("population", weight, text, view.id, (), step, figures, end)
        elif is_followed and are_ahead:
            # A plan that scores may outdo a loss which is still rated above mere survival.
            text = "its lost plans were fitter than one that survived"
            yield Danger("population", _HALF_SIGN, text, view.id, end=end, is_hint=True)
        elif not is_taken:
            yield Danger("population", end=end)


def _losses_spread(playouts: Sequence[Playout], size: int) -> bool:
    """Whether clearly more of the later plans lose than of the first generation."""
    first, later = (
        fmean(each.outcome is Outcome.LOSS for each in part)
        for part in (playouts[:size], playouts[len(playouts) // 2 :])
    )
    return later - first >= _SPREAD


def _at_very_end(members: Sequence[Member], end: int) -> list[Member]:
    """However slight the lead is near 0, since a sort goes by it: `Double.MIN_VALUE` is above 0."""
    extreme = end * max(end * each.fitness for each in members)
    return [each for each in members if math.isclose(each.fitness, extreme, rel_tol=1e-5)]


def _are_losses_ahead(members: Sequence[Member], end: int) -> bool:
    """Whether every lost plan is fitter than some safe one that scored as much."""
    lost = [each for each in members if each.fate.is_lost]
    safe = [each for each in members if each.fate.is_safe]
    return bool(lost) and all(
        any(
            end * plan.fitness > end * other.fitness and plan.fate.score <= other.fate.score
            for other in safe
        )
        for plan in lost
    )


def _at_the_stop(subject: Subject, view: ShownOpenList | None, played: Action) -> Iterator[Danger]:
    """A best-first search that ends on a lost state, and sets out for it."""
    if not subject.tried.root.deaths or not subject.simulations.is_whole:
        return
    route = next((each for each in _lost_routes(subject, view) if each[0] == played), None)
    if route is None:
        yield Danger(STOP)
        return
    moves = "its first move" if len(route) == 1 else f"{len(route):,} moves"
    text = (
        f"the search ended on a route that loses the game after {moves}, "
        f"and the agent set out on it with {played.name}"
    )
    shown, path = (view.id, ()) if view else (TRIED_ID, route)
    danger = Danger(STOP, _SIGN, text, shown, path, subject.steps or None, {"moves": len(route)})
    # Without its list, a search that stops at a goal beside a trap looks the same.
    yield (
        replace(danger, weight=2 * _SIGN) if len(route) == 1 else replace(danger, is_hint=not view)
    )


def _lost_routes(subject: Subject, view: ShownOpenList | None) -> Iterator[Path]:
    steps, tried = subject.simulations.steps, subject.tried
    goals = [each for each in view.entries if number(each.h) == 0] if view else []
    goals += [each for each in view.entries if each.status == "goal"] if view else []
    if tried.root.wins or any(not _is_lost(each.path or (), subject) for each in goals):
        return
    if view and view.totals.get("open"):
        last_taken, *nearest = leading_routes(subject, view) or [()]
        if _is_lost(last_taken, subject):
            yield last_taken
        if all(_is_lost(each, subject) for each in nearest):
            yield from nearest
    is_first_loss = tried.root.deaths == 1 and steps[-1].outcome is Outcome.LOSS
    if is_first_loss and (last := searches.playout_to(steps, len(steps) - 1)):
        yield last.actions


def _is_lost(route: Sequence[Action], subject: Subject) -> bool:
    fate = searches.fate_of(route, subject.tried)
    return bool(fate and fate.is_lost)


def _in_ratings(subject: Subject, played: Action) -> Iterator[Danger]:
    """Only the high end counts: to play the lowest of sound figures is another fault."""
    moves = subject.tried.after(())
    for name, column in searches.ratings_of(subject).items():
        if played not in at_end(column, HIGH):
            yield Danger(name)
            continue
        rated = [each for each in column if each in moves]
        safer = [
            each for each in rated if played in moves and _is_worse(moves[played], moves[each])
        ]
        lower = [each for each in safer if not is_close(column[each], column[played])]
        if lower:
            move, rival = moves[played], lower[0]
            text = (
                f"{_losses((played,), move)}, yet {name} was {column[played]:.4g} for it, "
                f"and only {column[rival]:.4g} for the safer {rival.name}"
            )
            figures = {"lost": move.deaths, "value": column[played], "safer_value": column[rival]}
            weight = _PROOF if move.deaths == move.count else _SIGN
            step = _first_loss(subject, move)
            yield Danger(name, weight, text, TRIED_ID, (played,), step, figures)


def _in_tried(subject: Subject, played: Action) -> Iterator[Danger]:
    """With no figures to go by, the search shows what it favours by where it simulates."""
    moves = subject.tried.after(())
    for action, move in moves.items():
        safe = [each.count for each in moves.values() if _is_worse(move, each)]
        if not safe:
            continue
        if move.count < max(_MANY, 2 * max(safe)) or action != played:
            yield Danger(TRIED_ID)
            continue
        text = (
            f"{_losses((action,), move)}, yet it was played, and simulated more than any safer move"
        )
        figures = {"lost": move.deaths, "simulations": float(move.count)}
        weight = _PROOF if move.deaths == move.count else _SIGN
        step = _first_loss(subject, move)
        yield Danger(TRIED_ID, weight, text, TRIED_ID, (action,), step, figures)
