"""An agent's own picture is a layer on the board, wherever a board is shown."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.page import expect_tick, open_tab, visit
from support.server import Server, tickscope
from support.tiny import write_agent, write_game

MAGENTA = (255, 0, 255)

# Of the corridor's eight columns it fills the one that the tick numbers, in the bottom row. One
# pixel tells how often it has been drawn, which is no sign of another decision.
PAINTER = """
def explain(self):
    image, file = Image.new("RGBA", (80, 40)), io.BytesIO()
    image.paste("magenta", (10 * self.tick, 30, 10 * self.tick + 10, 40))
    self.drawn = getattr(self, "drawn", 0) + 1
    image.putpixel((0, 0), (0, 0, self.drawn, 255))
    image.save(file, "PNG")
    return views.Picture("My drawing", file.getvalue())
"""

# The column in which a board is magenta, or -1.
PAINTED_COLUMN = """(canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const drawn = [], magenta = [];
    for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3]) drawn.push((at / 4) % width);
        if (data[at] === 255 && data[at + 1] === 0 && data[at + 2] === 255) magenta.push((at / 4) % width);
    }
    if (!magenta.length) return -1;
    const left = drawn.reduce((a, b) => Math.min(a, b)), right = drawn.reduce((a, b) => Math.max(a, b));
    return Math.floor((8 * (magenta.reduce((a, b) => a + b) / magenta.length - left)) / (right - left));
}"""


@pytest.fixture
def painter(tmp_path):
    write_game(tmp_path)
    act = "self.tick = state.tick\nreturn Action.RIGHT"
    return write_agent(tmp_path, act, head="import io\nfrom PIL import Image", more=PAINTER)


def expect_painted(page, column, board="#board"):
    page.evaluate(f"() => {{ window.paintedColumn = {PAINTED_COLUMN} }}")
    page.wait_for_function(
        "([board, column]) => paintedColumn(document.querySelector(`${board} canvas`)) === column",
        arg=[board, column],
    )


def test_it_follows_the_ticks_on_both_boards_and_can_be_switched_off(page, painter):
    with Server("--agent", painter, "--games", painter.parent) as server:
        visit(page, server.url, "game=corridor&agent=mine.py:Mine&tick=3")
        expect_painted(page, 3)
        page.keyboard.press("ArrowLeft")
        expect_painted(page, 2)
        expect(page.locator("#callouts")).to_be_empty()
        open_tab(page, "What if")
        page.get_by_role("button", name="LEFT", exact=True).click()
        expect_tick(page, 3)
        page.get_by_role("button", name="Compare").click()
        expect_painted(page, 3, "#rival-board")
        page.get_by_label("My drawing").uncheck()
        expect_painted(page, -1)
        expect_painted(page, -1, "#rival-board")


def test_exports_have_it(page, painter, tmp_path):
    run, html, gif = (tmp_path / name for name in ("run.json", "run.html", "run.gif"))
    tickscope("play", tmp_path / "corridor.txt", "--agent", painter, "--save", run, check=True)
    for out in (html, gif):
        tickscope("export", run, "--agent", painter, "--out", out, check=True)

    page.goto(html.as_uri())
    expect_painted(page, 0)
    page.keyboard.press("ArrowRight")
    expect_painted(page, 1)

    with Image.open(gif) as film:
        places = []
        for tick in range(5):
            film.seek(tick)
            picture = film.convert("RGB").tobytes()
            places.append(picture.index(bytes(MAGENTA) * 9) // 3 % film.width)
    assert places == sorted(set(places))
