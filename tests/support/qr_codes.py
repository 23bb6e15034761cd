"""Reading QR codes off a screenshot, with a decoder that shares nothing with our encoder."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect


def scan(page, shrink=1):
    """The text of each code on the screen, seen from `shrink` times as far."""
    expect(page.locator("#invitation img")).to_be_visible()
    page.locator("#invitation img").evaluate("(image) => image.decode()")
    picture = Image.open(BytesIO(page.screenshot())).convert("L").reduce(shrink)
    return [code.text for code in zxingcpp.read_barcodes(picture)]
