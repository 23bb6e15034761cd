"""A game's own pictures, where its folder has the files that `img=` names."""

from base64 import b64encode
from pathlib import Path

from tickscope.app.protocol.game import Pictures
from tickscope.engine import Game

_MAX_IMAGE_BYTES = 200_000
_MAX_TOTAL_BYTES = 2_000_000
_PNG = b"\x89PNG\r\n\x1a\n"
_TILES = 16  # An autotiled type has a picture for each set of neighbours.
_LEVELS_UP = 2  # GVGAI keeps sprites/ two folders above its games.


def pictures_of(game: Game, game_file: Path) -> Pictures:
    folder = game_file.resolve().parent
    roots = [folder, *(above / "sprites" for above in (folder, *folder.parents[:_LEVELS_UP]))]
    images = {}
    total = 0
    for kind in game.description.types:
        name = kind.traits.img.removesuffix(".png")
        found = next(filter(None, (_pictures(root, name) for root in roots)), []) if name else []
        total += sum(map(len, found))
        if found and total <= _MAX_TOTAL_BYTES:
            images[kind.itype] = [
                f"data:image/png;base64,{b64encode(each).decode()}" for each in found
            ]
    return images


def _pictures(root: Path, name: str) -> list[bytes]:
    if whole := _read(root, name):
        return [whole]
    tiles = [_read(root, f"{name}_{mask}") for mask in range(_TILES)]
    return tiles if all(tiles) else [tile for tile in tiles[:1] if tile]


def _read(root: Path, name: str) -> bytes:
    try:
        path = _in_any_case((root / f"{name}.png").resolve())
        if not path.resolve().is_relative_to(root.resolve()) or not path.is_file():
            return b""
        content = path.read_bytes() if path.stat().st_size <= _MAX_IMAGE_BYTES else b""
    except OSError:
        return b""
    return content if content.startswith(_PNG) else b""


def _in_any_case(path: Path) -> Path:
    """Many games were written where file names ignore case."""
    if path.exists():
        return path
    return next(
        (each for each in path.parent.iterdir() if each.name.lower() == path.name.lower()), path
    )
