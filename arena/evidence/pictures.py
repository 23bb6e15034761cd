"""An agent's pictures for the board. Every tick keeps its own, so they must be small."""

import struct

from tickscope.agents.views import Picture
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.models import ShownPicture
from tickscope.arena.evidence.omissions import Omissions

MAX_SIDE = 4096  # Pixels.
MAX_BYTES = 300_000  # For all the pictures of a decision.

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SIZE = struct.Struct(">II")  # The width and the height, which follow the start.


def add_picture(view: Picture, shown: list[ShownPicture], omissions: Omissions) -> None:
    given = view.png() if callable(view.png) else view.png
    if given is None:
        return
    title, png = plain.text(view.title), memoryview(given).tobytes()
    if not png.startswith(_START) or len(png) < len(_START) + _SIZE.size:
        raise ValueError(f"the picture '{title}' is not a PNG")

    left_out = f"The picture '{title}' is not shown"
    if max(_SIZE.unpack_from(png, len(_START))) > MAX_SIDE:
        omissions.add(f"{left_out}: it is beyond the limit of {MAX_SIDE:,} pixels a side.")
    elif len(png) + sum(len(each.png) for each in shown) > MAX_BYTES:
        omissions.add(f"{left_out}: a decision's pictures have a limit of {MAX_BYTES:,} bytes.")
    else:
        shown.append(ShownPicture(title, png))
