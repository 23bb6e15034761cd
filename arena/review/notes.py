"""Traits of an agent's play that may cost it the game, but are no faults in its code."""

from collections.abc import Iterator, Mapping

from tickscope.arena.history import History
from tickscope.arena.review.endings import longest_stay
from tickscope.arena.review.horizons import Horizon
from tickscope.arena.review.models import Note
from tickscope.engine import Action, Outcome

_CIRCLING_TICKS = 40
_BLIND_SHARE = 0.5
_LEAST_DECISIONS = 6  # For a share to mean anything.


def notes_on_moves(history: History) -> Iterator[Note]:
    moves = history.moves
    late = [tick for tick, move in enumerate(moves) if move.decision and move.decision.overran]
    if late:
        text = (
            f"{len(late):,} of {len(moves):,} decisions went more than a quarter over the budget. "
            "In an experiment, as in the competition, the first of them would lose the game."
        )
        yield Note("late", text, late[0])

    if history.outcome is Outcome.WIN:  # Staying put is how some games are won.
        return
    stay = longest_stay(history, history.branch)
    length = stay.last - stay.first
    if length < _CIRCLING_TICKS:
        return
    is_waiting = all(move.action is Action.NIL for move in moves[stay.first : stay.last])
    doing = f"kept to {stay.cells} cells"
    if stay.cells == 1:
        doing = "waited in one cell" if is_waiting else "never left one cell"
    text = f"From tick {stay.first:,}, for {length:,} ticks, the avatar {doing} and gained nothing."
    yield Note("circling", text, stay.first)


def notes_on_horizons(history: History, horizons: Mapping[int, Horizon | None]) -> Iterator[Note]:
    """`horizons` are those of the examined decisions, by tick."""
    blind = {
        tick: each.ticks for tick, each in horizons.items() if each and not each.has_gain_in_sight
    }
    is_mostly_blind = len(blind) > max(_LEAST_DECISIONS, _BLIND_SHARE * len(horizons))
    if is_mostly_blind and history.outcome is not Outcome.WIN:
        depth = max(blind.values())
        text = (
            f"In {len(blind)} of {len(horizons)} examined decisions, no simulation scored or won. "
            f"They looked at most {depth:,} {'tick' if depth == 1 else 'ticks'} ahead, "
            "so only a heuristic or chance could lead the agent on."
        )
        yield Note("short-horizon", text, min(blind))
