"""`choice-against-search`, of an agent that finds a route once and then plays it wrongly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tickscope.arena.evidence.models import ShownOpenList
from tickscope.arena.finders.simulated import Path
from tickscope.arena.review import searches
from tickscope.arena.review.detectors.choice_against_search import KIND
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.rankings import is_one_search
from tickscope.engine import Action, Outcome

_LEAST_MOVES = 4  # Fewer might fit a misreading by chance.
_SURE_MOVES = 8  # Where it plays on without a route, its moves may never have come from one.
_SHOWN_MOVES = 6
_OPPOSITES = {Action.LEFT: Action.RIGHT, Action.UP: Action.DOWN}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}

_BACKWARDS = (
    "It plays the route backwards. "
    "A route that is collected from the goal back to the start must be reversed."
)
_BEHEADED = "It leaves out the route's first move. Does the walk back from the goal stop too soon?"
_MIRRORED = "It plays the opposite of some moves. Check how a step is turned into an action."


@dataclass(frozen=True)
class Turn:
    played: Action | None
    has_searched: bool
    route: Path = ()  # That its search ended on.
    view: str = ""


class RouteMisread:
    def observe(self, subject: Subject) -> Turn:
        played, view = subject.decision.action, searches.deciding_search(subject)
        steps = subject.simulations.steps
        if isinstance(view, ShownOpenList) and is_one_search(subject, view):
            taken = [each for each in view.entries if each.status in ("goal", "expanded")]
            if route := (taken[0].path if taken else view.best):
                return Turn(played, True, tuple(route), view.id)
        wins = [index for index, step in enumerate(steps) if step.outcome is Outcome.WIN]
        if wins and wins[0] >= len(steps) - len(subject.state.actions):  # It stopped at a win.
            won = searches.playout_to(steps, wins[0])
            return Turn(played, True, won.actions if won else ())
        return Turn(played, has_searched=len(steps) > len(subject.state.actions))

    def conclude(self, observations: Sequence[Observation[Turn]]) -> Iterator[Finding]:
        for index, search in enumerate(observations):
            route, moves = search.seen.route, moves_from(observations[index:])
            if len(moves) < _LEAST_MOVES or _is_start_of(route, moves):
                continue
            for cause, misread in _misreadings(route):
                plays_on = len(set(moves[len(misread) :])) > 1
                least = _SURE_MOVES if plays_on else _LEAST_MOVES
                if len(misread) >= least and _is_start_of(misread, moves):
                    yield _finding(search, moves, cause)
                    return


def moves_from(observations: Sequence[Observation[Turn]]) -> Path:
    """Those of the ticks that follow on one another, until the next search."""
    first, moves = observations[0], list[Action]()
    for each in observations:
        if each.tick != first.tick + len(moves) or (each.seen.has_searched and each is not first):
            break
        if each.seen.played is not None:
            moves.append(each.seen.played)
    return tuple(moves)


def _is_start_of(route: Path, moves: Path) -> bool:
    return all(planned == played for planned, played in zip(route, moves, strict=False))


def _misreadings(route: Path) -> Iterator[tuple[str, Path]]:
    yield _BACKWARDS, route[::-1]
    for last in _OPPOSITES:  # A search may stop one step short of its goal.
        yield _BACKWARDS, (last, *route[::-1])
    yield _BEHEADED, route[1:]
    for turned in ((Action.LEFT, Action.RIGHT), (Action.UP, Action.DOWN), _OPPOSITES):
        yield _MIRRORED, tuple(_OPPOSITES[each] if each in turned else each for each in route)


def _finding(search: Observation[Turn], moves: Path, cause: str) -> Finding:
    route = search.seen.route
    pairs = enumerate(zip(route, moves, strict=False))
    place = next(place for place, (planned, played) in pairs if planned != played)
    shown = slice(max(0, place + 1 - _SHOWN_MOVES), max(place + 1, _LEAST_MOVES))
    planned, played = (" ".join(each.name for each in path[shown]) for path in (route, moves))
    return Finding(
        kind=KIND,
        text=f"Its search found a route of {len(route)} moves, but from move {shown.start + 1} "
        f"it played {played}, where the route has {planned}.",
        cause=cause,
        sureness=0.84,
        tick=search.tick,
        preparing=search.preparing,
        view=search.seen.view,
        figures={"moves": len(route), "first_wrong_move": place + 1},
    )
