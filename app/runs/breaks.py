"""The conditions that stop a run. Each is tested on arriving at a tick, once its decision is made."""

import math
import operator

from tickscope.app.protocol.commands import Breakpoint
from tickscope.app.runs.run import Run
from tickscope.engine import Game, Sprite, State

_TESTS = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}


def reason_to_stop(run: Run) -> str:
    if run.tick != run.view.cursor.tick or run.tick == 0:
        return ""
    if run.agents_pause:
        return run.agents_pause
    arrivals = {seat: _Arrival(run, seat) for seat in {each.seat for each in run.document.breaks}}
    for condition in run.document.breaks:
        if reason := getattr(arrivals[condition.seat], condition.kind)(condition):
            return run.about(condition.seat, reason)
    return ""


def why_impossible(condition: Breakpoint, run: Run) -> str:
    """A sentence, if a condition could never hold on this board."""
    state = run.state
    if condition.seat >= state.players:
        return f"This game has no player {condition.seat}."
    if condition.kind == "variable":
        if not (condition.variable and condition.test):
            return "A breakpoint on a variable needs its name and a test, as in self.count > 100."
        if condition.test != "changes" and condition.number is None:
            return f"Give a number to compare {condition.variable} with."
    if condition.cell:
        column, row = condition.cell
        if not (0 <= column < state.width and 0 <= row < state.height):
            return (
                f"The cell {condition.cell} is off the board, which has "
                f"columns 0 to {state.width - 1} and rows 0 to {state.height - 1}."
            )
    for name in condition.types or ():
        if not _family(run.recording.game, name):
            return f"This game has no sprite called {name}."
    return ""


def carry_breaks(old: Run, new: Run) -> None:
    """Give a new run the pins and the breakpoints of the last, and say which it cannot have."""
    new.document.pins = list(old.document.pins)
    for condition in old.document.breaks:
        if reason := why_impossible(condition, new):
            new.runtime.passing_remarks.append(f"A breakpoint was dropped. {reason}")
            continue
        new.document.breaks.append(condition)
        if condition.kind == "disagreement" and old.view.adviser:
            new.view.adviser = old.view.adviser.afresh(new.branch, 0, condition.seat)


def centre_cell(sprite: Sprite, state: State) -> tuple[int, int]:
    block = state.block_size
    return (sprite.x + sprite.width // 2) // block, (sprite.y + sprite.height // 2) // block


class _Arrival:
    """A method for each kind of condition. It returns a sentence if the condition holds."""

    def __init__(self, run: Run, seat: int) -> None:
        self.run = run
        self.seat = seat
        self.tick = run.revealed_tick  # That of the decision.
        self.move = run.branch.move_at(self.tick, seat)
        self.decision = self.move.decision if self.move else None
        self.before = run.recording.state_at(run.tick - 1).for_seat(seat)
        self.state = self.before.clone()
        self.executions = run.branch.moves[run.tick - 1].trace(self.state)

    def death(self, _: Breakpoint) -> str | None:
        return (
            "The avatar died." if self.before.avatar.alive and not self.state.avatar.alive else None
        )

    def score(self, _: Breakpoint) -> str | None:
        return f"The score changed by {self.state.reward:+}." if self.state.reward else None

    def defeat_mark(self, _: Breakpoint) -> str | None:
        marked = (
            [each.action.glyph for each in self.decision.values if each.marked]
            if self.decision
            else []
        )
        return f"A defeat mark appeared on {' '.join(marked)}." if marked else None

    def overruled(self, _: Breakpoint) -> str | None:
        return (
            "A defeat mark changed the choice."
            if self.decision and self.decision.overruled
            else None
        )

    def overrun(self, _: Breakpoint) -> str | None:
        return "The agent overran its budget." if self.decision and self.decision.overran else None

    def cell(self, condition: Breakpoint) -> str | None:
        was, now = (centre_cell(state.avatar, state) for state in (self.before, self.state))
        return f"The avatar entered cell {now}." if now == condition.cell != was else None

    def collision(self, condition: Breakpoint) -> str | None:
        """A rule ran on the two types, or they overlap with no rule to say so."""
        if condition.types is None:
            return None
        firsts, seconds = (_family(self.run.recording.game, name) for name in condition.types)
        by_rule = any(
            (each.first_type in firsts and each.second_type in seconds)
            or (each.first_type in seconds and each.second_type in firsts)
            for each in self.executions
        )
        if by_rule or _any_overlap(self.state, firsts, seconds):
            return "{} and {} collided.".format(*condition.types)
        return None

    def disagreement(self, _: Breakpoint) -> str | None:
        run = self.run
        advice = run.advice_at(self.tick)
        if not (run.view.adviser and self.move and advice) or advice.action is None:
            return None
        if run.view.adviser.controller.seat != self.seat or self.move.plays_as(advice):
            return None
        choice = "give up" if advice.gave_up else f"play {advice.action.glyph}"
        return f"{run.view.adviser.controller.title} would {choice} here."

    def variable(self, condition: Breakpoint) -> str | None:
        """A change is one from a number to another, within one agent."""
        name, test = condition.variable or "", condition.test
        now = self.decision.variables.get(name) if self.decision else None
        if now is None or test is None:
            return None
        if test != "changes":
            assert condition.number is not None
            holds = _TESTS[test](now, condition.number)
            return f"{name} is {now:.12g}, so {test} {condition.number:.12g}." if holds else None
        if self.move is None or self.tick == 0:
            return None
        earlier = self.run.branch.moves[self.tick - 1][self.seat]
        is_its_own = earlier.controller is self.move.controller
        was = earlier.decision.variables.get(name) if earlier.decision and is_its_own else None
        if was is None or was == now or (math.isnan(was) and math.isnan(now)):
            return None
        return f"{name} changed from {was:.12g} to {now:.12g}."


def _family(game: Game, name: str) -> set[int]:
    return {
        relative for kind in game.description.types if kind.name == name for relative in kind.family
    }


def _any_overlap(state: State, firsts: set[int], seconds: set[int]) -> bool:
    sprites = state.sprites(hidden=True)
    ours, theirs = (
        [sprite for sprite in sprites if sprite.itype in types] for types in (firsts, seconds)
    )
    by_cell: dict[tuple[int, int], list[Sprite]] = {}
    for sprite in theirs:
        for cell in _cells(sprite, state.block_size):
            by_cell.setdefault(cell, []).append(sprite)
    return any(
        a.id != b.id and -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height
        for a in ours
        for cell in _cells(a, state.block_size)
        for b in by_cell.get(cell, ())
    )


def _cells(sprite: Sprite, block: int) -> list[tuple[int, int]]:
    columns = range(sprite.x // block, (sprite.x + sprite.width - 1) // block + 1)
    rows = range(sprite.y // block, (sprite.y + sprite.height - 1) // block + 1)
    return [(column, row) for column in columns for row in rows]
