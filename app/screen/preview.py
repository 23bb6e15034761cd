"""Where some actions lead: in the futures that the agent simulated, or else in fresh samples."""

from collections.abc import Sequence

from tickscope.app.protocol.messages import Preview, ShownFuture
from tickscope.app.screen.board import show_board
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.futures import key_of, play_again
from tickscope.arena.evidence.models import Evidence, PathFutures
from tickscope.engine import Action, Game, Outcome, State

_SAMPLES = 6


def show_preview(
    state: State,
    game: Game,
    actions: Sequence[Action],
    evidence: Evidence | None,
    per_outcome: int | None = None,
) -> Preview:
    """The first future is the one whose route the panels draw. Those that look alike come once."""
    known = (evidence and evidence.futures.get(key_of(actions))) or PathFutures([], 0, 0)
    played = [play_again(state, actions, luck) for luck in known.lucks or [[]]]
    if not known.count:
        source = state.clone()
        samples = [source.copy() for _ in range(_SAMPLES)]
        played += [(sample, sample.route(actions)) for sample in samples]

    futures: list[ShownFuture] = []
    outcomes: list[Outcome | None] = []
    for end, route in played:
        if outcomes.count(end.outcome) == per_outcome:
            continue
        future = ShownFuture(plain.cells(route), show_board(end, game))
        if future not in futures:
            futures.append(future)
            outcomes.append(end.outcome)
    first, *others = ((end.sprites(), end.score) for end, _ in played)
    is_random = any(other != first for other in others)
    return Preview(state.tick, list(actions), futures, known.count, known.lost, is_random)
