"""Opening a saved game of either kind: our recording, or a GVGAI action file."""

from tickscope.arena.action_files import game_and_level_in, has_action_header, parse_action_file
from tickscope.arena.recording import Recording, parse_recording
from tickscope.engine import Catalogue, Game, InputError, LevelChoice


def open_saved_game(
    content: bytes,
    name: str,
    catalogue: Catalogue,
    game: Game | None = None,
    level: LevelChoice | None = None,
    max_ticks: int | None = None,
) -> tuple[Recording, str | None]:
    """The recording, and any warning about it. An action file's name can give `game` and `level`.

    `max_ticks` is for an action file too. A recording keeps its own.
    """
    if not has_action_header(content):
        recording = parse_recording(content, name)
        if max_ticks in (None, recording.game.max_ticks):
            return recording, None
        return recording, (
            f"{name} keeps the limit that it was played with, --max-ticks "
            f"{recording.game.max_ticks}, and not {max_ticks}."
        )
    named = game_and_level_in(name)
    if game is None:
        if named is None:
            raise InputError(
                f"{name} is a GVGAI action file, which does not say where it was played. "
                "Name it after its level, as in zelda_lvl0.txt, or give --game and --level."
            )
        game = catalogue.find(named[0]).load()
    if level is None:
        level = named[1] if named else 0
    return parse_action_file(content, name, game.with_max_ticks(max_ticks), level)
