"""A game's files on the host: reading them, and saving them without harm to anyone's work."""

import io
import re
import threading
from collections.abc import Collection, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tickscope.app.library import GameLibrary
from tickscope.arena.files import write_whole
from tickscope.engine import Game, InputError
from tickscope.engine.catalogue import BUNDLED, GameEntry
from tickscope.engine.game import levels_beside
from tickscope.engine.kept_collections import add_collection, home
from tickscope.engine.language.source import Source
from tickscope.engine.writing import is_write_protected

RULES = "rules"

_PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_LEVEL_OR_DEVICE = re.compile(r".*_lvl[0-9]+|con|prn|aux|nul|(com|lpt)[0-9]", re.IGNORECASE)
_saving = threading.Lock()  # Two pages must not both find a file unchanged, and both write it.


class OutsideEditError(InputError):
    """A file is no longer what the editor loaded."""


def own_folder() -> Path:
    return home() / "my-games"


def file_name(game_name: str, part: str) -> str:
    return f"{game_name}.txt" if part == RULES else f"{game_name}_lvl{part}.txt"


def read_texts(entry: GameEntry) -> dict[str, str]:
    return {part: Source.read(path).text for part, path in _paths(entry.path).items()}


def is_protected(entry: GameEntry, library: GameLibrary) -> bool:
    """Bundled games and cloned collections are what published figures rest on."""
    folders = [library.catalogue.folders[BUNDLED].resolve(), (home() / "clones").resolve()]
    paths = [path.resolve() for path in (entry.path.parent, *_paths(entry.path).values())]
    return any(
        is_write_protected(path) or any(path.is_relative_to(folder) for folder in folders)
        for path in paths
    )


def save_in_place(
    entry: GameEntry,
    library: GameLibrary,
    texts: Mapping[str, str],
    loaded: Mapping[str, str],
    removed: Collection[str] = (),
) -> None:
    """Write `texts` and delete the `removed` levels, unless any has changed since it was `loaded`."""
    if is_protected(entry, library):
        raise InputError(f"{entry.name} is never overwritten. Save a copy under a new name.")
    if RULES in texts:
        Game.from_text(texts[RULES], name=entry.name)  # Raises for rules that do not load.
    with _saving:
        on_disk = read_texts(entry)
        left = (on_disk.keys() | texts.keys()) - set(removed)
        if removed and (RULES not in left or len(left) < 2):
            raise InputError("A game keeps its rules and at least one level, so nothing was saved.")
        for part, text in {**texts, **dict.fromkeys(removed)}.items():
            if on_disk.get(part) not in (loaded.get(part), text):
                raise OutsideEditError(
                    f"{file_name(entry.name, part)} was changed outside the editor, "
                    "so nothing was saved."
                )
        paths = _paths(entry.path)
        for part, text in texts.items():
            _write(paths.get(part, entry.path.with_name(file_name(entry.name, part))), text)
        for part in paths.keys() & set(removed):
            _delete(paths[part])


def save_as_new(name: str, library: GameLibrary, texts: Mapping[str, str]) -> GameEntry:
    """Write a game to the user's own folder, which is kept as a collection from then on."""
    _check_name(name)
    Game.from_text(texts.get(RULES, ""), name=name)  # Raises for rules that do not load.
    path = own_folder() / file_name(name, RULES)
    with _saving:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            add_collection(str(path.parent))
        except OSError as error:
            raise InputError(f"{path.parent} cannot be made: {error.strerror}.") from None
        library.refresh()
        taken = {entry.name.lower() for entry in library.catalogue.entries}
        if name.lower() in taken or _paths(path):
            raise InputError(f"There is already a game called {name}. Choose another name.")
        # The rules go last, so that a game is never listed with levels missing.
        for part in sorted(texts, key=lambda part: part == RULES):
            _write(path.with_name(file_name(name, part)), texts[part])
        library.refresh()
    return library.find(name)


def archive(name: str, texts: Mapping[str, str]) -> bytes:
    """The same files as a ZIP, made in memory."""
    _check_name(name)
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as zipped:
        for part, text in texts.items():
            zipped.writestr(file_name(name, part), text)
    return content.getvalue()


def _check_name(name: str) -> None:
    if not _PLAIN_NAME.fullmatch(name):
        raise InputError(
            "A name is up to 40 letters, digits, - and _, and starts with a letter or digit."
        )
    if _LEVEL_OR_DEVICE.fullmatch(name):
        raise InputError(f"{name} would be taken for a level or a device. Choose another name.")


def _paths(game_file: Path) -> dict[str, Path]:
    """Those of a game's files that exist."""
    if not game_file.parent.is_dir():
        raise InputError(f"The folder of {game_file.stem} is gone.")
    levels = {str(number): path for number, path in sorted(levels_beside(game_file).items())}
    return {part: path for part, path in {RULES: game_file, **levels}.items() if path.is_file()}


def _write(path: Path, text: str) -> None:
    """A file keeps its line endings."""
    if path.is_file() and b"\r\n" in path.read_bytes():
        text = re.sub(r"\r?\n", "\r\n", text)
    write_whole(path, text.encode())


def _delete(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise InputError(f"{path.name} cannot be deleted: {error.strerror}.") from None
