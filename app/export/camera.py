"""Opening a run in headless Chromium, so that a GIF or a picture is drawn by the page's own code."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from tickscope.app.export.page import page_html
from tickscope.app.protocol.offline import OfflineRun
from tickscope.engine import InputError

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

_WIDTH, _HEIGHT = 1120, 630
# The first has no windows or toolbars to set up, and opens a page in about half the time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_CHANNELS = (None, "chrome", "msedge")  # Playwright knows where each system keeps these.
_OTHER_WAY = "The debugger's page saves them without it."


def check_camera() -> None:
    """Find out before a long job, and not after it."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise InputError(
            f"GIFs and pictures need Playwright. Run: pip install playwright\n{_OTHER_WAY}"
        ) from None
    with sync_playwright() as playwright:
        _launch(playwright).close()


@contextmanager
def opened_page(run: OfflineRun, entry: str) -> Iterator["Page"]:
    """`entry` is the page's script, in static/."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = _launch(playwright).new_page(viewport={"width": _WIDTH, "height": _HEIGHT})
        page.set_content(page_html(run, title="", entry=entry))
        page.wait_for_selector("#decision h2")
        yield page


def film(run: OfflineRun, first: int, last: int) -> list[str]:
    """The pictures of a stretch of ticks, as PNGs in Base64."""
    with opened_page(run, "offline/gif-page.js") as page:
        ticks = page.evaluate("range => gifPage.ticksToFilm(...range)", [first, last])
        return [page.evaluate("tick => gifPage.pictureAt(tick)", tick) for tick in ticks]


def system_browser() -> str | None:
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


def _launch(playwright: "Playwright") -> "Browser":
    """The first that starts: one on the PATH, Playwright's own, Chrome or Edge."""
    from playwright.sync_api import Error

    if program := system_browser():
        with suppress(Error):
            return playwright.chromium.launch(executable_path=program)
    for channel in _CHANNELS:
        with suppress(Error):
            return playwright.chromium.launch(channel=channel)
    raise InputError(
        "GIFs and pictures need Chromium, Chrome or Edge, and none would start. "
        f"Run: playwright install chromium\n{_OTHER_WAY}"
    )
