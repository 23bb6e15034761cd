"""Running an agent for a command, and printing how it did."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tickscope.arena.failures import failure_of
from tickscope.arena.playing import PlayedGame
from tickscope.arena.recording import Recording
from tickscope.arena.workers.worker import REPEATABLE_ENVIRONMENT
from tickscope.engine import InputError


def restart_if_unrepeatable() -> None:
    """A user's agent may depend on the order of a set, which is settled when Python starts."""
    if not REPEATABLE_ENVIRONMENT.items() <= os.environ.items():
        command = [sys.executable, "-P", "-m", "tickscope", *sys.argv[1:]]
        environment = os.environ | REPEATABLE_ENVIRONMENT
        if sys.platform == "win32":
            sys.exit(subprocess.call(command, env=environment))
        os.execve(sys.executable, command, environment)


@contextmanager
def agent_at_work() -> Iterator[None]:
    """What it prints goes to standard error, and its crash ends the command with its own traceback."""
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        failure = failure_of(error)
        print(failure.traceback.rstrip() or failure.message, file=sys.stderr)
        sys.exit(1)
    finally:
        sys.stdout.flush()
        os.dup2(results, 1)
        os.close(results)


def print_result(recording: Recording, *, as_json: bool, strict: bool = False) -> None:
    decisions = [decision for decision in recording.decisions if decision]
    controller = recording.branch.controller
    result = {
        "game": recording.game.name,
        "seed": recording.seed,
        "agent": controller.spec if controller else None,
        "budget": str(controller.budget) if controller else None,
        "outcome": recording.outcome,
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
    if as_json:
        print(json.dumps(result))
        return
    who = f" by {controller.spec} on {controller.budget}" if controller else ""
    overruns = f" {result['overruns']} of them overran." if result["overruns"] else ""
    print(
        f"{recording.game.name}, seed {recording.seed}{who}: {recording.outcome or 'unfinished'} "
        f"with score {recording.score} after {recording.ticks} ticks.{overruns}{lateness}"
    )
