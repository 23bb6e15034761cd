"""The board at one tick as a PNG or an SVG, which static/board/picture.js draws."""

from base64 import b64decode
from collections.abc import Mapping
from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from tickscope.app.export.camera import opened_page
from tickscope.app.protocol.offline import OfflineRun
from tickscope.engine import InputError

LAYERS_OF_THE_GAME = ("route", "grid")  # The others show what the agent thought.

_OVERLAYS = ("heat", "plan", "search", *LAYERS_OF_THE_GAME, "pictures")
_MAKER = "Made by tickscope"


def board_picture(run: OfflineRun, suffix: str, layers: Mapping[str, bool]) -> bytes:
    """`layers` says which to show and which to hide. The rest are as on the page, but for the route."""
    with opened_page(run, "offline/picture-page.js") as page:
        page.wait_for_function("() => window.picturePage")
        known = page.evaluate("picturePage.ownOverlays()") | {name: name for name in _OVERLAYS}
        for name in layers:
            if name not in known:
                raise InputError(
                    f"There is no layer {name!r} at this tick. There are: {', '.join(known)}."
                )
        overlays = {"route": True} | {known[name]: is_on for name, is_on in layers.items()}
        arguments = [suffix.removeprefix("."), overlays]
        content = b64decode(page.evaluate("given => picturePage.picture(...given)", arguments))
    return _with_maker(content) if suffix == ".png" else content


def is_our_picture(start: bytes) -> bool:
    return start.startswith((b"\x89PNG", b"<?xml")) and _MAKER.encode() in start[:100]


def _with_maker(png: bytes) -> bytes:
    notes, marked = PngInfo(), BytesIO()
    notes.add_text("Comment", _MAKER)
    Image.open(BytesIO(png)).convert("RGB").save(marked, "PNG", pnginfo=notes)
    return marked.getvalue()
