import sys
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import AsJson, GameArgument, GameFolders, level_choice


def play(
    game: GameArgument,
    level: Annotated[str, typer.Option(metavar="N|FILE", help="A level's number or path.")] = "0",
    agent: Annotated[
        str,
        typer.Option(
            metavar="SPEC", help="Such as astar, mcts:raa=0.5,ndp=true or FILE.py[:Class]."
        ),
    ] = "mcts",
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same game.")] = 1,
    budget: Annotated[
        str | None,
        typer.Option(
            metavar="B", help="Such as 40ms, 1000calls or 50iterations. By default the agent's."
        ),
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the recording.")] = None,
    save_actions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a GVGAI action file.")
    ] = None,
    games: GameFolders = None,
    as_json: AsJson = False,
) -> None:
    """Have an agent play one game, with no screen."""
    from tickscope.app.commands.running import agent_at_work, print_result, restart_if_unrepeatable
    from tickscope.arena import episode
    from tickscope.arena.action_files import dump_action_file, is_action_file
    from tickscope.arena.files import check_writable, refuse_to_replace, write_whole
    from tickscope.arena.recording_file import is_recording
    from tickscope.arena.specs import AgentSpec
    from tickscope.engine import Catalogue

    if AgentSpec.parse(agent).file:
        restart_if_unrepeatable()
    loaded = Catalogue(games or []).load(game)
    chosen = loaded.level(level_choice(level))
    for path in filter(None, (save, save_actions)):
        check_writable(path, inputs=[loaded.source.name, chosen.source.name])
    refuse_to_replace(save, "a recording", is_recording)
    refuse_to_replace(save_actions, "an action file", is_action_file)
    for warning in (*loaded.warnings, *chosen.warnings):
        print(warning, file=sys.stderr)

    with agent_at_work():
        recording = episode.play(
            loaded, agent, chosen.source, seed, budget, explain=save is not None
        )
    if save:
        recording.save(save)
    if save_actions:
        write_whole(save_actions, dump_action_file(recording).encode())
    print_result(recording, as_json=as_json)
