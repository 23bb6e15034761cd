"""From a row of the results back to the very run that was counted."""

from tickscope.agents import Limit
from tickscope.arena.driver import Decision
from tickscope.arena.experiments.rows import Entry, Row, played_action
from tickscope.arena.experiments.store import Store
from tickscope.arena.history import Bookmark, Controller, Move
from tickscope.arena.recording import Recording
from tickscope.engine import Action, Game, InputError


def recording_of(store: Store, number: int) -> Recording:
    """No agent is run or imported: the stored actions are the game."""
    row = next((row for row in store.rows() if row.row == number), None)
    if row is None:
        raise InputError(f"{store.plan.title} has no game in row {number}.")
    trial = store.plan.trial(number)
    entrant = trial.entrant
    controller = Controller(
        entrant.agent,
        entrant.title,
        entrant.parameters,
        Limit.parse(entrant.budget),
        entrant.source_hash,
    )
    game = Game(trial.game.stem, trial.game.rules_source())
    recording = Recording(game, trial.game.level_source(trial.level), trial.seed, controller)
    for entry in store.run(number).decisions:
        if entry.action is None:
            controller.preparation = _decision(entry)
        else:
            recording.branch.moves.append(Move(played_action(entry), controller, _decision(entry)))
    _check(recording, row)
    if row.problem:
        note = f"Counted as a loss ({row.status}). {row.problem}"
        recording.bookmarks.append(Bookmark(recording.branch, recording.ticks, note))
    return recording


def _decision(entry: Entry) -> Decision:
    return Decision(
        action=None if entry.action is None else Action(entry.action),
        counts=entry.counts,
        calls=entry.calls,
        milliseconds=entry.milliseconds,
        overran=entry.overran,
    )


def _check(recording: Recording, row: Row) -> None:
    outcome = row.outcome if row.status == "finished" else None
    if (recording.outcome, recording.score, recording.ticks) != (outcome, row.score, row.ticks):
        raise InputError(
            f"Row {row.row} has a {row.outcome} with score {row.score} after {row.ticks} ticks, "
            "which is not what its stored actions give."
        )
