"""The timeline: a small entry for each tick of a branch, sent only as far as it is new."""

from tickscope.arena.evidence.plain import Json, figure
from tickscope.arena.history import Branch, Move, shared_start
from tickscope.arena.recording import Recording
from tickscope.engine import State

_OUTPUT_SHOWN = 400  # Characters of each tick. The frame has all of the one in view.


class Timeline:
    def __init__(self) -> None:
        self._sent: list[Move] = []

    def update_json(self, recording: Recording, branch: Branch) -> Json:
        """How many of the entries sent so far still hold, and those that follow them."""
        kept = shared_start(self._sent, branch.moves)
        self._sent = list(branch.moves)
        states = recording.states(branch, first=kept)
        before = next(states)
        entries = []
        for tick, (move, after) in enumerate(
            zip(branch.moves[kept:], states, strict=True), start=kept
        ):
            entries.append(_entry(move, branch.moves[tick - 1] if tick else None, before, after))
            before = after
        return {"kept": kept, "entries": entries}


def _entry(move: Move, previous: Move | None, before: State, after: State) -> Json:
    entry: Json = {"action": move.action, "score": after.score}
    if move.controller and (previous is None or previous.controller is not move.controller):
        entry["controller"] = move.controller.title
    if move.forced:
        entry["forced"] = True
    if before.avatar.alive and not after.avatar.alive:
        entry["death"] = True
    if decision := move.decision:
        chosen = next((each for each in decision.values if each.action is decision.action), None)
        extras = {
            "overran": decision.overran,
            "marked": any(each.marked for each in decision.values),
            "numbers": {name: figure(value) for name, value in decision.numbers.items()},
            "output": decision.output[:_OUTPUT_SHOWN],
        }
        entry |= {name: extra for name, extra in extras.items() if extra}
        entry["value"] = figure(chosen.value) if chosen else None
    return entry
