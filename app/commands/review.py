from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import (
    AgentFiles,
    AsJson,
    ExaminedSeat,
    GameFolders,
    MaxTicks,
    PlayedGame,
    PlayedLevel,
)


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording or an action file.")],
    agent: AgentFiles = None,
    seat: ExaminedSeat = None,
    as_json: AsJson = False,
    game: PlayedGame = None,
    level: PlayedLevel = None,
    max_ticks: MaxTicks = None,
    games: GameFolders = None,
) -> None:
    """Say where a game was lost, and what is wrong with the agent's search."""
    from tickscope.app.terminal.absent_agents import print_absent_agents
    from tickscope.app.terminal.reviewing import option_words, print_review, review_with_progress
    from tickscope.app.terminal.saved_runs import open_with_agents, take_seat

    run, roster = open_with_agents(file, agent or [], games or [], game, level, max_ticks)
    take_seat(run.recording, seat)
    print_absent_agents(run.recording, roster, run.seat)
    seat_of_two = run.seat if run.recording.game.players > 1 else None
    is_won = run.recording.outcome == "win"
    options = {"agent": agent, "game": game, "level": level, "max-ticks": max_ticks, "games": games}
    arguments = [str(file), *option_words(options)]
    print_review(
        review_with_progress(run, roster), seat_of_two, arguments, is_won=is_won, as_json=as_json
    )
