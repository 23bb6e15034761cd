"""Why a game was lost, worked out by replaying it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tickscope.arena.history import Branch, History
from tickscope.arena.moves import Move
from tickscope.engine import Action, Game, Outcome, Sprite, State
from tickscope.engine.limits import STOPPED_AT_SPRITE_CAP
from tickscope.engine.tick_results import Execution

LossKind = Literal[
    "killed",
    "lost-alive",
    "beaten",
    "outscored",
    "both-lost",
    "out-of-time",
    "stuck",
    "late",
    "gave-up",
    "crashed",
]
"""A crash leaves no mark in a history, so only whoever ran the agent can give that kind."""

BOTH_LOST = "Both players lost. "  # In the text of any such loss.
STUCK_CELLS = 6  # The most that a stuck avatar visits.
STUCK_SHARE = 0.25  # Of the game's ticks: how long it must stay there, within the bounds below.
STUCK_TICKS = (20, 100)
LATE_TICKS = 50  # How many of the last moves are searched for late ones.


@dataclass(frozen=True)
class Loss:
    kind: LossKind
    text: str  # A plain sentence or two.
    tick: int  # The first that shows it: the one after a fatal move, or the first of being stuck.
    line: int | None = None  # Of the rule or termination that is to blame.
    rule: str = ""  # The text of that line.


class Stay(NamedTuple):
    """Ticks in which the avatar kept to a few cells, and gained nothing."""

    first: int
    last: int
    cells: int


def why_lost(history: History, branch: Branch | None = None) -> Loss | None:
    """For the history's current seat. None for a game that is won or has not ended."""
    branch = branch or history.branch
    end = len(branch.moves)
    last = history.state_at(end, branch)
    if last.outcome is not Outcome.LOSS:
        return None
    if last.gave_up:
        if branch.moves[-1][history.seat].gave_up:
            return Loss("gave-up", f"The player gave up at tick {end - 1:,}.", end)
        text = f"{BOTH_LOST}The other gave up at tick {end - 1:,}."
        return Loss("both-lost", text, end)

    if _is_outscored(history.game, last):
        text = (
            f"The other player had more points at the end, {max(last.scores):,} to {last.score:,}."
        )
        if not last.avatar.alive:
            text += f" The avatar had been dead since tick {_death(history, branch).tick:,}."
        loss = Loss("outscored", text, end)
    elif not last.avatar.alive:
        loss = _death(history, branch)
    elif is_out_of_time(history.game, last):
        loss = _stuck(history, branch) or Loss("out-of-time", "Time ran out.", end)
    else:
        loss = _termination(history.game, last)
    if last.players > 1 and Outcome.WIN not in last.outcomes:
        loss = replace(loss, text=BOTH_LOST + loss.text)
    return _lateness(history, branch, loss) or loss


def _is_outscored(game: Game, last: State) -> bool:
    if last.ending is None or Outcome.WIN not in last.outcomes:
        return False
    termination = game.description.endings[last.ending].termination
    return bool(getattr(termination, "count_score", False)) and last.score < max(last.scores)


def _termination(game: Game, last: State) -> Loss:
    """A loss with the avatar alive, and time left."""
    if last.ending is None:
        return Loss("both-lost", STOPPED_AT_SPRITE_CAP, last.tick)
    line, rule = _quote_ending(game, last)
    if Outcome.WIN in last.outcomes:
        text = f"The other player won first, by line {line}: {rule}"
        return Loss("beaten", text, last.tick, line, rule)
    text = f"The avatar was alive, but the game was ended by line {line}: {rule}"
    return Loss("both-lost" if last.players > 1 else "lost-alive", text, last.tick, line, rule)


def longest_stay(history: History, branch: Branch) -> Stay:
    return max(_stays(history, branch), key=lambda stay: stay.last - stay.first)


def fatal_execution(executions: Sequence[Execution], after: State) -> Execution | None:
    """Which of a tick's executions killed the avatar, given that it began the tick alive."""
    if after.avatar.alive:
        return None
    return next((each for each in executions if each.avatar_dead), None)


def _death(history: History, branch: Branch) -> Loss:
    # A game with no termination on the avatar goes on without it.
    tick = len(branch.moves)
    state = history.state_at(tick - 1, branch)
    while tick > 1 and not state.avatar.alive:
        tick -= 1
        state = history.state_at(tick - 1, branch)

    avatars = state.avatars
    fatal = fatal_execution(branch.moves[tick - 1].trace(state), state)
    if fatal is None:
        return Loss("killed", "The avatar died, though no rule killed it.", tick)
    description = history.game.description
    line = description.rules[fatal.rule].line
    rule = _quote(history.game, line)
    own = avatars[history.seat]
    met = fatal.first_type if fatal.second_id == own.id else fatal.second_type
    meeting = ""
    if met >= 0:
        whose = "the other player's " if _is_of_opponent(history, avatars, met) else ""
        meeting = f" on meeting {whose}{description.types[met].name}"
    text = f"The avatar was killed{meeting}, by line {line}: {rule}"
    return Loss("killed", text, tick, line, rule)


def _is_of_opponent(history: History, avatars: Sequence[Sprite], itype: int) -> bool:
    """Whether only the other player's avatar is of this type, or shoots it."""
    types = history.game.description.types
    owners = [
        seat
        for seat, avatar in enumerate(avatars)
        if itype in (avatar.itype, *_shot_by(types[avatar.itype].behaviour))
    ]
    return bool(owners) and history.seat not in owners


def _shot_by(avatar: object) -> Sequence[int]:
    shot = getattr(avatar, "stype", ())
    return [shot] if isinstance(shot, int) else shot


def is_out_of_time(game: Game, last: State) -> bool:
    if last.ending is None:
        return last.tick > last.max_ticks
    return game.description.endings[last.ending].is_timeout


def _stuck(history: History, branch: Branch) -> Loss | None:
    end = len(branch.moves)
    shortest, longest = STUCK_TICKS
    needed = min(max(shortest, STUCK_SHARE * end), longest)

    *_, stay = _stays(history, branch)
    if end - stay.first < needed:
        return None
    place = "in one cell" if stay.cells == 1 else f"within {stay.cells} cells"
    period = f"its last {end - stay.first:,} ticks" if stay.first else "the whole game"
    text = f"For {period} the avatar stayed {place} and gained nothing."
    return Loss("stuck", f"Time ran out. {text}", stay.first)


def _stays(history: History, branch: Branch) -> Iterator[Stay]:
    """The longest that ends at each tick."""
    state = history.state_at(0, branch)
    avatar = state.avatar
    route, visits, first = [avatar.cell], Counter([avatar.cell]), 0
    yield Stay(0, 0, 1)
    for tick, move in enumerate(branch.moves, start=1):
        before, score = avatar, state.score
        move.apply_to(state)
        avatar = state.avatar
        if state.score > score or _has_gained(before, avatar):
            visits, first = Counter(), tick
        route.append(avatar.cell)
        visits[avatar.cell] += 1
        while len(visits) > STUCK_CELLS:
            visits -= Counter([route[first]])
            first += 1
        yield Stay(first, tick, len(visits))


def _has_gained(before: Sprite, after: Sprite) -> bool:
    """A resource, or a new form."""
    amounts = after.resources.items()
    has_more = any(amount > before.resources.get(name, 0) for name, amount in amounts)
    return has_more or after.itype != before.itype


def _lateness(history: History, branch: Branch, loss: Loss) -> Loss | None:
    """The loss again, if it is the doing of late moves and not of the agent's choices."""
    is_on_time = loss.kind in ("out-of-time", "stuck")
    end = len(branch.moves) if is_on_time else loss.tick
    recent = range(max(0, end - LATE_TICKS), end)
    late = [tick for tick in recent if _was_too_late(branch.moves[tick][history.seat])]
    if 2 * len(late) > len(recent):
        text = f"NIL was played for {len(late)} of the last {len(recent)} moves, which came late."
        return Loss("late", f"{text} {loss.text}", loss.tick)
    if is_on_time or end - 1 not in late:
        return None

    decision = branch.moves[end - 1][history.seat].decision
    assert decision is not None
    assert decision.action is not None
    state = history.state_at(end - 1, branch)
    branch.moves[end - 1].with_move(history.seat, Move(decision.action)).apply_to(state)
    if state.outcome is Outcome.LOSS or not (state.outcome or state.avatar.alive):
        return None
    text = f"{decision.action.name} came late at tick {end - 1:,}, so NIL was played, and lost."
    return Loss("late", f"{text} {loss.text}", loss.tick)


def _was_too_late(move: Move) -> bool:
    """Whether NIL replaced another action, which had used up the budget."""
    if move.controller is None or move.decision is None:
        return False
    if move.action is not Action.NIL or not move.forced:
        return False
    budget = move.controller.budget
    if budget.unit == "ms":
        return move.decision.milliseconds >= budget.amount  # It is stored rounded.
    return budget.unit == "calls" and move.decision.calls > budget.amount


def _quote_ending(game: Game, last: State) -> tuple[int, str]:
    assert last.ending is not None
    line = game.description.endings[last.ending].line
    return line, _quote(game, line)


def _quote(game: Game, line: int) -> str:
    """Without its comment, and with single spaces."""
    text = game.description.source.lines()[line - 1]
    return " ".join(text.partition("#")[0].split())
