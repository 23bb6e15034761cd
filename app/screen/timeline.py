"""The timeline: a small entry for each tick of a branch, sent only as far as it is new."""

from collections.abc import Sequence

from tickscope.app.protocol.messages import TimelineEntry, TimelineUpdate
from tickscope.arena.evidence.plain import figure
from tickscope.arena.history import Branch, shared_start
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.recording import Recording
from tickscope.engine import State


class Timeline:
    def __init__(self) -> None:
        self._sent: list[JointMove] = []
        self._seat = 0
        self._stamps: list[object] = []
        self._pins: Sequence[str] = ()

    def update(
        self, recording: Recording, branch: Branch, pins: Sequence[str] = ()
    ) -> TimelineUpdate:
        is_same_view = (tuple(pins), recording.seat) == (self._pins, self._seat)
        kept = shared_start(self._sent, branch.moves) if is_same_view else 0
        moves, self._seat = branch.moves_of(recording.seat), recording.seat
        stamps = [_stamp(move) for move in moves]
        if stamps[:kept] != self._stamps[:kept]:
            kept = next(tick for tick in range(kept) if stamps[tick] != self._stamps[tick])
        self._sent, self._stamps, self._pins = list(branch.moves), stamps, tuple(pins)
        states = recording.states(branch, first=kept)
        before = next(states)
        entries = []
        for tick, (move, after) in enumerate(zip(moves[kept:], states, strict=True), start=kept):
            entries.append(_entry(move, moves[tick - 1] if tick else None, before, after))
            read = move.decision.variables if move.decision else {}
            entries[-1].pinned = {name: figure(read[name]) for name in pins if name in read}
            before = after
        return TimelineUpdate(kept, entries)


def _stamp(move: Move) -> object:
    """All that making the decision again may add to it."""
    if move.decision is None:
        return None
    preparation = move.controller and move.controller.preparation
    printed = preparation.output if preparation else ""
    return move.decision.output, printed, tuple(move.decision.variables.values())


def _entry(move: Move, previous: Move | None, before: State, after: State) -> TimelineEntry:
    avatar, block_size = before.avatar, before.block_size
    cell = (avatar.x / block_size, avatar.y / block_size)
    entry = TimelineEntry(move.action, after.score, cell, forced=move.forced)
    entry.death = avatar.alive and not after.avatar.alive
    if move.controller and (previous is None or previous.controller is not move.controller):
        entry.controller = move.controller.title
        if preparation := move.controller.preparation:
            entry.preparation_output = preparation.output
    if decision := move.decision:
        chosen = next((each for each in decision.values if each.action is decision.action), None)
        entry.value = figure(chosen.value) if chosen else None
        entry.overran = decision.overran
        entry.marked = any(each.marked for each in decision.values)
        entry.numbers = {name: figure(value) for name, value in decision.numbers.items()}
        entry.output = decision.output
    return entry
