"""What the commands say of a recorded agent whose file was not given."""

import sys

from tickscope.app.roster import Roster
from tickscope.arena.history import History
from tickscope.arena.moves import Controller
from tickscope.arena.naming import agent_argument
from tickscope.arena.shells import command_line


def how_to_add(controller: Controller) -> str:
    option = command_line(["--agent", agent_argument(controller.agent)])
    return f"A recording never runs code by itself, and its searches need the code. Add: {option}"


def print_absent_agents(history: History, roster: Roster, seat: int | None = None) -> None:
    """Those of one seat, or by default of all."""
    seated = (each for each in history.controllers if seat in (None, each.seat))
    absent = (each for each in seated if roster.agent_of(each) is None)
    for remark in sorted({how_to_add(each) for each in absent if ":" in each.agent}):
        print(remark, file=sys.stderr)
