"""Pictures of the page, which static/offline/film.js takes, as an animated GIF."""

from base64 import b64decode
from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from tickscope.engine import InputError

MAX_PICTURES = 150
MAX_SIDE = 1280  # Pixels.

_COMMENT = b"Made by tickscope"
_PALETTE_SAMPLES = 6
_SHORTEST_MILLISECONDS = 20  # Browsers play anything shorter at a tenth of a second.
_LAST_MILLISECONDS = 2000


def gif_of(pictures: Sequence[str | bytes], ticks_a_second: float) -> bytes:
    """`pictures` are PNGs in Base64. One palette for all keeps what stands still from flickering."""
    if not 1 <= len(pictures) <= MAX_PICTURES:
        raise InputError(f"A GIF takes 1 to {MAX_PICTURES} pictures, not {len(pictures):,}.")
    size = _opened(pictures[0]).size
    palette = _palette_for(pictures, size)
    first, *rest = (
        _opened(picture).resize(size).quantize(palette=palette, dither=Image.Dither.NONE)
        for picture in pictures
    )
    interval = max(_SHORTEST_MILLISECONDS, round(1000 / ticks_a_second))
    durations = [interval] * len(rest) + [max(interval, _LAST_MILLISECONDS)]
    gif = BytesIO()
    first.save(
        gif, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, comment=_COMMENT
    )
    return gif.getvalue()


def is_our_gif(start: bytes) -> bool:
    """The comment follows the palette, within the first 1,000 bytes."""
    return start.startswith(b"GIF") and _COMMENT in start


def _palette_for(pictures: Sequence[str | bytes], size: tuple[int, int]) -> Image.Image:
    width, height = size
    samples = pictures[:: len(pictures) // _PALETTE_SAMPLES + 1]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, picture in enumerate(samples):
        sheet.paste(_opened(picture), (0, row * height))
    # Median cut gets the large areas right, and maximum coverage the small bright details. The 256th
    # colour is left free to mean "as before", which is most of each picture.
    common = sheet.quantize(128, Image.Quantize.MEDIANCUT).getpalette() or []
    varied = sheet.quantize(127, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(common + varied)
    return palette


def _opened(picture: str | bytes) -> Image.Image:
    try:
        image = Image.open(BytesIO(b64decode(picture)), formats=["PNG"])
        if max(image.size) <= MAX_SIDE:
            return image.convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError("A picture for the GIF is not a PNG.") from None
    raise InputError(f"A picture for the GIF is beyond the limit of {MAX_SIDE:,} pixels a side.")
