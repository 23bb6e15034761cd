"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's name, or the path of its description.")
]
GameFolders = Annotated[
    list[Path] | None,
    typer.Option("--games", metavar="DIR", help="Also look for games in this folder."),
]
AgentFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--agent",
        metavar="FILE",
        help="Your own agents: FILE.py, FILE.java or FILE.jar:package.Class.",
    ),
]
PlayedGame = Annotated[str | None, typer.Option(metavar="GAME", help="An action file's game.")]
PlayedLevel = Annotated[str | None, typer.Option(metavar="N|FILE", help="An action file's level.")]


def _check_max_ticks(given: int | None) -> int | None:
    if given is None:
        return None
    from tickscope.engine.game import checked_max_ticks

    return checked_max_ticks(given)


MaxTicks = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        callback=_check_max_ticks,
        help="The last tick of a game, as GVGAI's MAX_TIMESTEPS. By default 2000, or the game's "
        "own later Timeout. A recording keeps its own.",
    ),
]
ExaminedSeat = Annotated[
    int | None,
    typer.Option(
        metavar="0|1", help="Which of two players. By default your own agent's seat, or else 0."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
OutFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the results go. By default results/<file's name>."),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=1024, help="Games at a time. By default one a core."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


def level_choice(text: str) -> int | Path:
    return int(text) if text.removeprefix("-").isdecimal() else Path(text)
