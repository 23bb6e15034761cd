import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tickscope.app.commands.options import AsJson, GameArgument, GameFolders, MaxTicks, level_choice
from tickscope.arena.shells import command_line

if TYPE_CHECKING:
    from tickscope.arena.played_game import PlayedGame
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
    opponent: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="The other player of a game for two. By default random."),
    ] = None,
    opponent_budget: Annotated[
        str | None,
        typer.Option(metavar="B", help="By default --budget, or else the opponent's own."),
    ] = None,
    seat: Annotated[int, typer.Option(metavar="0|1", help="Which player --agent is.")] = 0,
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
    from tickscope.arena.played_game import PlayedGame
    from tickscope.arena.playing import DEFAULT_OPPONENT, Entrant, play_into, seat_entrants
    from tickscope.arena.recording import is_recording
    from tickscope.arena.seeds import check_seed
    from tickscope.arena.specs import AgentSpec
    from tickscope.engine import Catalogue, InputError

    spec = AgentSpec.parse(agent)
    other = None if opponent is None else AgentSpec.parse(opponent)
    check_seed(seed)
    if save and save_actions and is_same_file(save, save_actions):
        raise InputError(
            f"--save and --save-actions name the same file, {save}. Give each its own."
        )
    loaded = (
        Catalogue(games or [], project_games([spec, other] if other else [spec]))
        .load(game)
        .with_max_ticks(max_ticks)
    )
    chosen = loaded.level(level_choice(level))
    for path in filter(None, (save, save_actions)):
        check_writable(path, inputs=[loaded.source.name, chosen.source.name])
    refuse_to_replace(save, "a recording", is_recording)
    refuse_to_replace(save_actions, "an action file", is_action_file)
    for warning in (*loaded.warnings, *chosen.warnings):
        print(warning, file=sys.stderr)

    played = PlayedGame(loaded, chosen.source, seed)
    played.sit_at(seat)
    entrants = seat_entrants(played, Entrant(spec, budget), Entrant(other, opponent_budget))
    if len(entrants) > 1 and other is None:
        print(f"No --opponent was given, so it is {DEFAULT_OPPONENT}.", file=sys.stderr)
    if save_actions:
        dump_action_file(played)  # It refuses a seed that does not fit.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # It saves, as Ctrl-C does.
    rules = competition if strict else lenient
    try:
        with agent_at_work():
            play_into(played, entrants, rules, explain=save is not None, measure=as_json)
    finally:
        if all(played.branch.controllers):  # Otherwise an agent did not load, and there is no run.
            if save:
                played.save(save)
            if save_actions:
                write_whole(save_actions, dump_action_file(played).encode())
            if save and not played.outcome:
                print(_how_to_debug(save, played.ticks, spec), file=sys.stderr)
    print_result(played, as_json=as_json, strict=strict)
    _exit_if_failed(played, {seat: spec, 1 - seat: other}, save)


def _exit_if_failed(
    played: "PlayedGame", specs: "dict[int, AgentSpec | None]", save: Path | None
) -> None:
    """In a game for two, an agent that crashed or hung has forfeited."""
    failures = {seat: each.failure for seat, each in enumerate(played.conduct) if each.failure}
    for seat, failure in failures.items():
        print(f"Player {seat} failed at tick {played.ticks}.\n{failure.text}", file=sys.stderr)
        if save and (spec := specs[seat]):
            print(_how_to_debug(save, played.ticks, spec, seat), file=sys.stderr)
    if failures:
        sys.exit(1)


def _how_to_debug(recording: Path, tick: int, spec: "AgentSpec", seat: int | None = None) -> str:
    words = ["tickscope", "replay", str(recording), "--tick", str(tick)]
    if seat is not None:
        words += ["--seat", str(seat)]
    words.append("--jdwp" if spec.is_java else "--pdb")
    if spec.file:
        words += [
            "--agent",
            f"{spec.file}:{spec.name}" if spec.is_java and spec.name else str(spec.file),
        ]
    return f"The run is saved up to tick {tick}. To debug that tick: {command_line(words)}"
