import shlex
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tickscope.app.commands.options import AsJson, GameArgument, GameFolders, MaxTicks, level_choice

if TYPE_CHECKING:
    from tickscope.arena.specs import AgentSpec


def play(
    game: GameArgument,
    level: Annotated[str, typer.Option(metavar="N|FILE", help="A level's number or path.")] = "0",
    agent: Annotated[
        str,
        typer.Option(
            metavar="SPEC",
            help="Such as astar, mcts:raa=0.5,ndp=true, FILE.py[:Class] or FILE.java.",
        ),
    ] = "mcts",
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same game.")] = 1,
    budget: Annotated[
        str | None,
        typer.Option(
            metavar="B", help="Such as 40ms, 1000calls or 50iterations. By default the agent's."
        ),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Apply an experiment's rules on late moves.")
    ] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the recording.")] = None,
    save_actions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a GVGAI action file.")
    ] = None,
    max_ticks: MaxTicks = None,
    games: GameFolders = None,
    as_json: AsJson = False,
) -> None:
    """Have an agent play one game, with no screen."""
    from tickscope.app.terminal.printing import agent_at_work, print_result
    from tickscope.arena.action_files import dump_action_file, is_action_file
    from tickscope.arena.files import check_writable, is_same_file, refuse_to_replace, write_whole
    from tickscope.arena.java.project import project_games
    from tickscope.arena.lateness import competition, lenient
    from tickscope.arena.playing import PlayedGame, play_into
    from tickscope.arena.recording import is_recording
    from tickscope.arena.seeds import check_seed
    from tickscope.arena.specs import AgentSpec
    from tickscope.engine import Catalogue, InputError

    spec = AgentSpec.parse(agent)
    check_seed(seed)
    if save and save_actions and is_same_file(save, save_actions):
        raise InputError(
            f"--save and --save-actions name the same file, {save}. Give each its own."
        )
    loaded = Catalogue(games or [], project_games([spec])).load(game).with_max_ticks(max_ticks)
    chosen = loaded.level(level_choice(level))
    for path in filter(None, (save, save_actions)):
        check_writable(path, inputs=[loaded.source.name, chosen.source.name])
    refuse_to_replace(save, "a recording", is_recording)
    refuse_to_replace(save_actions, "an action file", is_action_file)
    for warning in (*loaded.warnings, *chosen.warnings):
        print(warning, file=sys.stderr)

    played = PlayedGame(loaded, chosen.source, seed)
    if save_actions:
        dump_action_file(played)  # It refuses a seed that does not fit.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # It saves, as Ctrl-C does.
    rules = competition if strict else lenient
    try:
        with agent_at_work():
            play_into(played, spec, budget, rules, explain=save is not None, measure=as_json)
    finally:
        if played.branch.controller:  # Otherwise the agent did not load, and there is no run.
            if save:
                played.save(save)
            if save_actions:
                write_whole(save_actions, dump_action_file(played).encode())
            if save and not played.outcome:
                print(_how_to_debug(save, played.ticks, spec), file=sys.stderr)
    print_result(played, as_json=as_json, strict=strict)


def _how_to_debug(recording: Path, tick: int, spec: "AgentSpec") -> str:
    words = ["tickscope", "replay", str(recording), "--tick", str(tick)]
    words.append("--jdwp" if spec.is_java else "--pdb")
    if spec.file:
        words += [
            "--agent",
            f"{spec.file}:{spec.name}" if spec.is_java and spec.name else str(spec.file),
        ]
    return f"The run is saved up to tick {tick}. To debug that tick: {shlex.join(words)}"
