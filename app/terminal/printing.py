"""Printing how a game went, and what went wrong with an agent."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from msgspec.structs import asdict

from tickscope.app.roster import Roster
from tickscope.arena.evidence.choice import show_values
from tickscope.arena.failures import failure_of
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.recording import Recording
from tickscope.engine import InputError
from tickscope.engine.limits import STOPPED_AT_SPRITE_CAP


@contextmanager
def agent_at_work() -> Iterator[None]:
    """What it prints goes to standard error, and its crash ends the command with its own traceback."""
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):  # A Windows console's stream cannot write to a file.
            yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        print(failure_of(error).text, file=sys.stderr)
        sys.exit(1)
    finally:
        sys.stdout.flush()
        os.dup2(results, 1)
        os.close(results)


def exit_unless_loaded(roster: Roster) -> None:
    for failure in roster.problems.values():
        sys.exit(failure.text)


def print_changed_agents(recording: Recording, roster: Roster) -> None:
    notes = []
    for controller in recording.controllers:
        if roster.agent_of(controller) is None:
            notes.append(f"The agent {controller.agent} is missing, so the game")
        elif roster.has_changed(controller):
            notes.append(f"The agent {controller.agent} has changed since. The game")
    for note in dict.fromkeys(notes):
        print(f"{note} is replayed from its actions.", file=sys.stderr)


def print_decision(recording: Recording, tick: int, *, as_json: bool) -> None:
    if tick == recording.ticks and not recording.outcome:
        raise InputError(
            f"The recording ends before tick {tick} was decided. To try it, add --pdb, or --jdwp for Java."
        )
    if not 0 <= tick < recording.ticks:
        raise InputError(
            f"The recording has actions at ticks 0 to {recording.ticks - 1}, not at {tick}."
        )
    move = recording.branch.moves[tick][recording.seat]
    reason, values = (move.decision.reason, move.decision.values) if move.decision else ("", [])
    if as_json:
        figures = [asdict(each) | {"action": each.action.name} for each in show_values(values)]
        shown = {"tick": tick, "action": move.action.name, "reason": reason, "values": figures}
        print(json.dumps(shown | {"gave_up": move.gave_up}))
        return
    played = "gives up" if move.gave_up else f"plays {move.action.name}"
    print(f"Tick {tick}: {played}" + (f", {reason}" if reason else ""))
    for each in values:
        visits = "" if each.visits is None else each.visits
        value = "" if each.value is None else f"{each.value:.6g}"
        note = f"✕ {each.note}" if each.marked else each.note
        print(f"  {each.action.name:<6}{visits:>8}{value:>14}  {note}".rstrip())


def print_result(recording: Recording, *, as_json: bool, strict: bool = False) -> None:
    decisions = [decision for decision in recording.decisions if decision]
    controller = recording.controller
    result = {
        "game": recording.game.name,
        "seed": recording.seed,
        "agent": controller.spec if controller else None,
        "budget": str(controller.budget) if controller else None,
        "outcome": recording.outcome,
        "gave_up": recording.gave_up,
        "max_ticks": recording.game.max_ticks,
        "reached_max_ticks": recording.reached_max_ticks,
        "score": recording.score,
        "ticks": recording.ticks,
        "calls": sum(decision.calls for decision in decisions),
        "overruns": sum(decision.overran for decision in decisions),
        "actions": [action.name for action in recording.actions],
    }
    lateness = ""
    if strict and isinstance(recording, PlayedGame):
        result |= {"late": recording.late, "disqualification": recording.disqualification or None}
        lateness = f" Late moves: {recording.late}." if recording.late else ""
        if recording.disqualification:
            lateness += f" Disqualified: {recording.disqualification}"
    if isinstance(recording, PlayedGame) and recording.measures:
        result |= vars(recording.measures)
    is_for_two = recording.game.players > 1
    if as_json:
        print(json.dumps(result | _both_seats(recording, strict) if is_for_two else result))
        return
    if is_for_two:
        _print_both_seats(recording)
        return
    who = f" by {controller.spec} on {controller.budget}" if controller else ""
    overruns = f" {result['overruns']} of them overran." if result["overruns"] else ""
    ending = " The player gave up." if recording.gave_up else ""
    if not lateness and (forfeits := recording.standing_forfeits(recording.branch)):
        ending = f" It {forfeits[0].account}"
    if recording.reached_max_ticks:
        ending = _limit_reached(recording)
    print(
        f"{recording.game.name}, seed {recording.seed}{who}: {recording.outcome or 'unfinished'} "
        f"with score {recording.score} after {recording.ticks} ticks.{overruns}{ending}{lateness}"
    )


def _limit_reached(recording: Recording) -> str:
    return f" The game reached the limit on ticks (--max-ticks {recording.game.max_ticks})."


def _both_seats(recording: Recording, strict: bool) -> dict[str, object]:
    other = 1 - recording.seat
    opponent = recording.branch.controllers[other]
    result: dict[str, object] = {
        "seat": recording.seat,
        "opponent": opponent.spec if opponent else None,
        "opponent_budget": str(opponent.budget) if opponent else None,
        "scores": recording.scores,
        "outcomes": recording.outcomes,
        "reached_sprite_cap": recording.reached_sprite_cap,
        "opponent_actions": [move.action.name for move in recording.branch.moves_of(other)],
    }
    if strict and isinstance(recording, PlayedGame):
        result["opponent_late"] = recording.conduct[other].late
        result["opponent_disqualification"] = recording.conduct[other].disqualification or None
    return result


def _print_both_seats(recording: Recording) -> None:
    ending = _limit_reached(recording) if recording.reached_max_ticks else ""
    if recording.reached_sprite_cap:
        ending = f" {STOPPED_AT_SPRITE_CAP}"
    print(f"{recording.game.name}, seed {recording.seed}, after {recording.ticks} ticks.{ending}")
    for seat, controller in enumerate(recording.branch.controllers):
        who = f", {controller.spec} on {controller.budget}" if controller else ""
        outcome = recording.outcomes[seat] or "unfinished"
        result = f"Player {seat}{who}: {outcome} with score {recording.scores[seat]}."
        print(result, *_remarks_on_seat(recording, seat))


def _remarks_on_seat(recording: Recording, seat: int) -> Iterator[str]:
    moves = recording.branch.moves_of(seat)
    if overruns := sum(move.decision.overran for move in moves if move.decision):
        yield f"{overruns} of its moves overran."
    if moves and moves[-1].gave_up:
        yield "It gave up."
    if isinstance(recording, PlayedGame):
        conduct = recording.conduct[seat]
        if conduct.late:
            yield f"Late moves: {conduct.late}."
        if conduct.disqualification:
            yield f"Disqualified: {conduct.disqualification}"
        if conduct.failure:
            yield f"It forfeits: {conduct.failure.message}"
    else:
        forfeits = recording.standing_forfeits(recording.branch)
        yield from (f"It {each.account}" for each in forfeits if each.controller.seat == seat)
