"""Which moves a search's own figures favour, for each kind of search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from tickscope.arena.evidence.models import ShownNode, ShownOpenList, ShownPopulation, ShownTree
from tickscope.arena.finders.accessors import is_close
from tickscope.arena.finders.simulated import Path
from tickscope.arena.review import searches
from tickscope.arena.review.detectors.detector import Subject
from tickscope.arena.review.searches import HIGH, LOW, Member, Playout, at_end, number
from tickscope.engine import Action, Outcome

OPEN_LIST = "open list"
WORST, LAST_MOVE, SECOND_MOVE = "worst", "last move", "second move"

# Children of equal worth differ by a visit or two, so a lead is one that is beyond that.
_LEAD_VISITS, _LEAD_SHARE = 2, 1.08
_DOUBTED_LEAD_SHARE = 2  # Where the finder may have taken the wrong field.


@dataclass(frozen=True)
class Side:
    """What the figures say, if one end of their range is taken for the good one."""

    favoured: frozenset[Action]
    is_clear: bool  # That the move played is behind, by any rule that a sound agent could have.
    slips: Mapping[str, frozenset[Action]]  # What the agent would play, with each of these slips.
    example: str = ""  # The figures of a favoured move, and of the one played.


@dataclass(frozen=True)
class Ranking:
    name: str  # The same from tick to tick.
    view: str
    sides: Mapping[int, Side]  # By the end.
    end_searched: int = 0  # The end that the search's effort goes to, if that shows.
    end_rewarded: int = 0  # The end that the game's own outcomes and scores agree with.
    other_rules: Mapping[str, frozenset[Action]] = field(default_factory=dict)  # Sound, but rare.


def rankings_of(subject: Subject, played: Action) -> list[Ranking]:
    match searches.deciding_search(subject):
        case ShownTree() as tree:
            return list(_of_tree(subject, tree, played))
        case ShownPopulation() as population:
            return list(_of_population(subject, population, played))
        case ShownOpenList() as open_list:
            return list(_of_open_list(subject, open_list, played))
    return [] if searches.searches_of(subject) else list(_of_ratings(subject, played))


def _of_tree(subject: Subject, tree: ShownTree, played: Action) -> Iterator[Ranking]:
    """The most visited child and the one of best value are both favoured."""
    children = {node.action: node for node in tree.nodes if node.parent == 0 and node.visits}
    if len(children) < 2 or not subject.decision.calls:
        return
    if not searches.is_sure(subject, tree, "tree.variable", "tree.action"):
        return
    is_sure = searches.is_sure(subject, tree, "tree.visits", "tree.value")
    visits = {action: float(node.visits) for action, node in children.items()}
    values = {action: number(node.value) for action, node in children.items()}
    known = {action: value for action, value in values.items() if value is not None}
    if len(known) < len(values):
        is_sure, known = False, visits
    own = visits.get(played, 0)
    share = _LEAD_SHARE if is_sure else _DOUBTED_LEAD_SHARE
    leaders = [each for each in visits if visits[each] >= max(own + _LEAD_VISITS, own * share)]

    def side(end: int) -> Side:
        best = at_end(known, end)
        ahead = [each for each in leaders if not own or _beats(known[each], known[played], end)]
        favoured = best | at_end(visits, HIGH)
        leader = max(ahead or favoured, key=visits.__getitem__)
        example = f"{_figures(leader, children)}, and {_figures(played, children)}"
        slips = {WORST: at_end(visits, LOW), f"{WORST} value": at_end(known, -end)}
        return Side(favoured, bool(ahead), slips, example)

    lean = agreement((visits[each], known[each]) for each in visits)
    yield Ranking("tree", tree.id, {end: side(end) for end in (HIGH, LOW)}, end_searched=lean)


def _figures(action: Action, children: Mapping[Action, ShownNode]) -> str:
    if action not in children:
        return f"{action.name} had no visits"
    node = children[action]
    value = "" if number(node.value) is None else f" and a value of {number(node.value):.4g}"
    return f"{action.name} had {node.visits:,} {'visit' if node.visits == 1 else 'visits'}{value}"


def _of_population(subject: Subject, view: ShownPopulation, played: Action) -> Iterator[Ranking]:
    members = searches.members_of(view, subject.tried)
    keys = ("population.variable", "population.fitness", "population.actions")
    if len(members) < 2 or not searches.is_sure(subject, view, *keys):
        return
    playouts = searches.playouts_of(subject)
    by_opening: dict[Action, list[float]] = {}
    for each in members:
        by_opening.setdefault(each.genes[0], []).append(each.fitness)
    may_forget = searches.may_forget(members, playouts)

    def side(end: int) -> Side:
        best, worst = searches.members_at(members, end), searches.members_at(members, -end)
        slips = {WORST: frozenset(each.genes[0] for each in worst)}
        slips |= _slips_of_plans([each.genes for each in best])
        is_clear = not may_forget or _is_outplayed(played, best[0], playouts)
        own = [end * fitness for fitness in by_opening.get(played, ())]
        rival = f"the best with {played.name} had {end * max(own):.4g}" if own else ""
        example = (
            f"the best plan began with {best[0].genes[0].name} and had a fitness of "
            f"{best[0].fitness:.4g}, and {rival or f'none began with {played.name}'}"
        )
        return Side(frozenset(each.genes[0] for each in best), is_clear, slips, example)

    means = {action: sum(each) / len(each) for action, each in by_opening.items()}
    votes = {action: float(len(each)) for action, each in by_opening.items()}
    rules = {"vote": at_end(votes, HIGH)}
    if len(by_opening) > 1:
        rules["mean"] = at_end(means, HIGH)
    results = [((each.fate.is_safe, each.fate.score), each.fitness) for each in members]
    yield Ranking(
        "population",
        view.id,
        {end: side(end) for end in (HIGH, LOW)},
        end_searched=searches.end_kept(members, subject, playouts),
        end_rewarded=agreement(results[:: len(results) // 30 + 1]),
        other_rules=rules,
    )


def _is_outplayed(played: Action, best: Member, playouts: Sequence[Playout]) -> bool:
    """Whether the best plan did better in the game than any simulation of the move played."""
    rivals = (each for each in playouts if each.actions[0] == played)
    return best.fate.is_safe and all(
        each.outcome is Outcome.LOSS or (each.outcome is None and each.score < best.fate.score)
        for each in rivals
    )


def _of_open_list(subject: Subject, view: ShownOpenList, played: Action) -> Iterator[Ranking]:
    """A route to the goal is clear. Short of one, agents go by various entries."""
    if not is_one_search(subject, view):
        return
    goals = [tuple(each.path) for each in view.entries if each.status == "goal" and each.path]
    goals += [tuple(view.best)] if _reaches_target(subject, view) and not goals else []
    if not goals and played is Action.NIL and subject.simulations.uses_kept_states:
        return  # It stands still while it carries one search on over several ticks.
    routes = goals or leading_routes(subject, view)
    if view.best and not goals and not subject.evidence.was_found(view.id):
        routes = [*routes, tuple(view.best)]  # Its own view may name another as the best so far.
    if routes:
        example = f"its best route began with {routes[0][0].name}"
        side = Side(
            frozenset(each[0] for each in routes), bool(goals), _slips_of_plans(routes), example
        )
        yield Ranking(OPEN_LIST, view.id, {HIGH: side}, end_searched=HIGH)


def is_one_search(subject: Subject, view: ShownOpenList) -> bool:
    """Whether it is of this decision, and not only the last of several, as to each of some targets."""
    if subject.evidence.was_found(view.id):
        return (view.taken or 0) >= subject.steps - 1 and subject.steps > 0
    if view.taken is not None and 4 * view.taken < subject.decision.iterations:
        return False  # Some turns of its loop may have skipped an entry, but not so many.
    return subject.decision.calls + subject.decision.iterations > 0 or _reaches_target(
        subject, view
    )


def _reaches_target(subject: Subject, view: ShownOpenList) -> bool:
    """From where the avatar now stands, which a route that is left from an earlier tick does not."""
    column, row = subject.state.avatar.cell
    for action in view.best:  # On a grid of its own, each move is a step of one cell.
        column, row = column + action.step[0], row + action.step[1]
    return bool(view.best) and view.target in ((column, row), *view.route[-1:])


def leading_routes(subject: Subject, view: ShownOpenList) -> list[Path]:
    """That of the entry taken last, and those of the entries that are nearest by h."""
    entries = [each for each in view.entries if each.path]
    if not subject.evidence.was_found(view.id):
        # The agent itself calls these lost, so it knows not to go there.
        entries = [each for each in entries if each.status != "lost"]
    taken = [each for each in entries if each.status != "open"]
    lowest = min((h for each in entries if (h := number(each.h)) is not None), default=None)
    nearest = [each for each in entries if lowest is not None and number(each.h) == lowest]
    return [tuple(each.path or ()) for each in (*taken[:1], *nearest)]


def _slips_of_plans(plans: Sequence[Path]) -> dict[str, frozenset[Action]]:
    return {
        LAST_MOVE: frozenset(plan[-1] for plan in plans),
        SECOND_MOVE: frozenset(plan[:2][-1] for plan in plans),
    }


def _of_ratings(subject: Subject, played: Action) -> Iterator[Ranking]:
    """Any of these figures may be only a part of what it goes by, so none is clear."""
    tried, choice = subject.tried.after(()), subject.evidence.choice
    if choice and choice.plan[:1] == [played]:
        return
    results = {
        action: ((each.wins - each.deaths) / each.count, each.mean_score)
        for action, each in tried.items()
        if each.count
    }
    for name, column in searches.ratings_of(subject).items():
        best = at_end(column, HIGH)
        if played not in column:
            continue
        example = (
            f"{name} was {column[min(best)]:.4g} for {min(best).name}, "
            f"and {column[played]:.4g} for {played.name}"
        )
        side = Side(best, False, {WORST: at_end(column, LOW)}, example)
        lean = agreement((results[each], column[each]) for each in column if each in results)
        yield Ranking(name, "", {HIGH: side}, end_rewarded=lean)


def _beats(figure: float, other: float, end: int) -> bool:
    return end * figure > end * other and not is_close(figure, other)


def agreement(pairs: Iterable[tuple[float | tuple[float, float], float]]) -> int:
    """HIGH if the second of a pair mostly rises with the first, LOW if it falls, and otherwise 0."""
    rising = falling = 0
    for (lesser, figure), (greater, other) in combinations(sorted(pairs), 2):
        if lesser != greater:
            rising += _beats(other, figure, HIGH)
            falling += _beats(other, figure, LOW)
    return HIGH if rising > 4 * falling else LOW if falling > 4 * rising else 0
