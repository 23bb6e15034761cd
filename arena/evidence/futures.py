"""The futures that a search really had. Each is kept as its luck, from which it is played again."""

from collections.abc import Sequence

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import Cell, Luck, PathFutures
from tickscope.engine import Action, SimulationContext, State, TriedTree

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def key_of(path: Sequence[Action]) -> str:
    return bytes(path).translate(_DIGITS).decode()


def play_again(state: State, path: Sequence[Action], luck: Luck) -> tuple[State, list[Cell]]:
    """Where a path leads with some luck, and the avatar's route. With no luck, in one fixed sample."""
    if not luck:
        future = sample_of(state)
        return future, future.route(path)
    future, route, played = state.clone(), [], 0
    for start, *draw in luck:
        if start > played:
            route += future.route(path[played:start])
        future._set_luck(*draw)
        played = start
    return future, route + future.route(path[played:])


def sample_of(state: State) -> State:
    """A copy whose luck is not the real game's, but is the same each time, so that drawings hold still."""
    return state.clone().copy()


class Futures:
    """Finds a decision's simulations of each path that is shown, and keeps a few of each outcome."""

    def __init__(
        self, state: State, context: SimulationContext, step_count: int, per_outcome: int
    ) -> None:
        self.state = state
        self.tried = TriedTree(context, step_count)
        self.kept: dict[str, PathFutures] = {}
        self._context = context
        self._per_outcome = per_outcome

    def keep(self, path: Sequence[Action], *, is_plan: bool = False) -> PathFutures:
        """A plan's futures include those that ended on the way. A node's are those that got to it."""
        key = key_of(path)
        found = None if is_plan else self.kept.get(key)
        if found is None:
            found = self.kept[key] = self._find(path, is_plan)
        return found

    def route(self, path: Sequence[Action], *, is_plan: bool = False) -> list[Cell]:
        """In a future that was not lost, if there was one."""
        return plain.cells(self._places(path, is_plan))

    def end(self, path: Sequence[Action]) -> Cell | None:
        places = self._places(path, is_plan=False)
        return plain.cell(places[-1]) if places else None

    def _places(self, path: Sequence[Action], is_plan: bool) -> list[Cell]:
        lucks = self.keep(path, is_plan=is_plan).lucks
        return play_again(self.state, path, lucks[0] if lucks else [])[1]

    def _find(self, path: Sequence[Action], is_plan: bool) -> PathFutures:
        nodes, limit = self.tried.nodes_along(path), self._per_outcome
        if not nodes:
            return PathFutures([], 0, 0)
        (playing, going_on), (wins, won), (losses, lost) = self.tried.steps_at(nodes[-1], limit)
        if len(nodes) < len(path) and playing:
            if not (is_plan and wins + losses):
                # Only its start was simulated. That luck goes on, in a future that nobody had.
                return PathFutures([self._context.luck_on_the_way(going_on[0])], 0, 0)
            playing, going_on = 0, []
        for node in reversed(nodes[:-1]) if is_plan else ():
            _, (early_wins, won_early), (early_losses, lost_early) = self.tried.steps_at(
                node, limit
            )
            wins, won = wins + early_wins, won + won_early
            losses, lost = losses + early_losses, lost + lost_early
        steps = [*won[:limit], *going_on, *lost[:limit]]
        lucks = [self._context.luck_on_the_way(step) for step in steps]
        return PathFutures(lucks, playing + wins + losses, losses)
