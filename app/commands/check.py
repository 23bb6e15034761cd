import sys
from pathlib import Path
from typing import Annotated

import typer

from tickscope.app.commands.options import GameArgument, GameFolders, MaxTicks, level_choice


def check(
    game: GameArgument,
    level: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Check this level, and not those beside the game."),
    ] = None,
    games: GameFolders = None,
    max_ticks: MaxTicks = None,
) -> None:
    """Report every fault and surprise in a game and its levels, a lesson or a Java agent."""
    if game.lower().endswith(".java"):
        from tickscope.app.terminal.java import check_java_agent

        check_java_agent(game)
        return
    if game.endswith(".toml"):
        from tickscope.app.terminal.lessons import check_lesson

        check_lesson(Path(game))
        return

    from tickscope.engine import Catalogue, Diagnostic, GameError, LimitError

    found: list[Diagnostic] = []
    levels: list[int | Path] = []
    try:
        loaded = Catalogue(games or []).load(game).with_max_ticks(max_ticks)
        found += loaded.warnings
        levels = list(loaded.levels) if level is None else [level_choice(level)]
        if not levels:
            advice = f"no level lies beside it. Name one {loaded.name}_lvl0.txt, or give --level."
            found.append(Diagnostic("warning", loaded.source.name, None, advice))
    except GameError as error:
        found += error.diagnostics
    for each in levels:
        try:
            found += loaded.level(each).warnings
            loaded.start(each).rollout(loaded.max_ticks + 1)  # Finds most endless spawning.
        except GameError as error:
            found += error.diagnostics
        except LimitError as error:
            name = loaded.level(each).source.name
            found.append(Diagnostic("error", name, None, f"with random play: {error}"))

    for diagnostic in dict.fromkeys(found):
        print(diagnostic)
    errors = sum(diagnostic.severity == "error" for diagnostic in set(found))
    warnings = len(set(found)) - errors
    checked = f"the rules and {_counted(len(levels), 'level')}" if levels else "the rules"
    print(f"Checked {checked}: {_counted(errors, 'error')}, {_counted(warnings, 'warning')}.")
    sys.exit(1 if errors else 0)


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
