"""Zooming and panning the board, the route walked, and pictures of it."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.exports import MARKUP
from support.page import board_picture, expect_tick, saved_by
from support.server import tickscope
from tickscope import Game, play
from tickscope.app.export.board_picture import is_our_picture

SVG = "{http://www.w3.org/2000/svg}"
RULES = """BasicGame
    SpriteSet
        ghost > Immovable invisible=True
        flag > Door
        avatar > MovingAvatar
    InteractionSet
        flag avatar > killSprite
    TerminationSet
        SpriteCounter stype=flag win=True
    LevelMapping
        F > flag
        g > ghost
"""
SIDE = 41
LEVEL = "\n".join(["g" * SIDE] * 20 + ["A".center(SIDE - 1, "g") + "F"] + ["g" * SIDE] * 20)

MARKER = f"""
from tickscope import Action, Agent, views

class Marker(Agent):
    def act(self, state, budget):
        return Action.RIGHT

    def explain(self):
        yield views.Marks({MARKUP!r}, cells=[(1, 1)], labels={{(1, 1): "<b>\\x01"}})
"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    file = tmp_path_factory.mktemp("board") / "run.json"
    play(Game.from_text(RULES, LEVEL, name="field"), "a-star").save(file)
    return file


@pytest.fixture(scope="module")
def handout(saved):
    file = saved.with_suffix(".html")
    assert tickscope("export", saved, "--out", file).returncode == 0
    return file


@pytest.fixture
def board(page, handout):
    page.goto(handout.as_uri())
    expect_tick(page, 0)
    return page.locator("#board canvas")


def cell_at(page, board, x, y):
    """The cell that a click selects, at some pixels from the middle of the canvas."""
    board_picture(page)
    box = board.bounding_box()
    board.click(position={"x": box["width"] / 2 + x, "y": box["height"] / 2 + y})
    return page.evaluate(
        "import('tickscope/offline/main.js').then(({app}) => app.state.inspected.cell)"
    )


def layers_of(file):
    root = ElementTree.parse(file).getroot()
    return {group.get("data-layer"): group for group in root.findall(f"{SVG}g")}


def words_in(group):
    return [text.text for text in group.iter(f"{SVG}text")]


def test_the_wheel_keeps_the_cell_under_the_pointer_and_a_drag_pans(page, board):
    whole = board_picture(page)
    under, beside = cell_at(page, board, 60, -60), cell_at(page, board, 160, -60)
    cell_at(page, board, 60, -60)
    for _ in range(6):
        page.mouse.wheel(0, -100)
    expect(board).to_have_class("zoomed")
    assert cell_at(page, board, 60, -60) == pytest.approx(under, abs=1)  # It may be on an edge.
    closer = cell_at(page, board, 160, -60)
    assert under[0] < closer[0] < beside[0] - 4

    box = board.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 60, box["y"] + box["height"] / 2 + 40, steps=3)
    page.mouse.up()
    assert cell_at(page, board, 60, 40) == closer

    page.get_by_role("button", name="Fit the board").click()
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Open list").click()
    assert board_picture(page) == whole


def test_a_pinch_zooms(page, board):
    box = board.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 20), ("touchMove", 50), ("touchMove", 90)]:
        points = [{"x": x - reach, "y": y}, {"x": x + reach, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(board).to_have_class("zoomed")


def test_a_zoomed_view_holds_still_and_then_follows_the_avatar(page, board):
    for _ in range(3):
        page.keyboard.press("i")
    expect(board).to_have_class("zoomed")
    middle = cell_at(page, board, 0, 0)
    page.keyboard.press("ArrowRight")
    expect_tick(page, 1)
    assert cell_at(page, board, 0, 0) == middle
    page.keyboard.press("Shift+ArrowRight")
    expect_tick(page, 11)
    assert cell_at(page, board, 0, 0)[0] > middle[0] + 4


def test_the_page_saves_the_layers_that_are_on(page, board):
    page.get_by_label("route walked").check()
    page.keyboard.press("Shift+ArrowRight")
    expect_tick(page, 10)
    layers = layers_of(saved_by(page, "Save the board", "as SVG"))
    assert {"sprites", "route", "avatar"} <= layers.keys()
    assert "grid" not in layers
    assert layers["route"].findall(f"{SVG}path")[0].get("d").count("M") >= 10
    assert {"route walked", "flag"} <= set(words_in(layers["legend"]))
    assert Image.open(saved_by(page, "Save the board", "as PNG")).width > 1600


def test_the_command_draws_chosen_layers_as_shapes(saved, tmp_path):
    file = tmp_path / "board.svg"
    result = tickscope("export", saved, "-o", file, "--tick=0", "--show=grid", "--hide=plan")
    assert result.returncode == 0, result.stderr
    drawn = ["background", "caption", "sprites", "grid", "search", "avatar", "legend"]
    assert list(layers_of(file)) == drawn
    assert {"open", "closed"} <= set(words_in(layers_of(file)["legend"]))
    assert "<image" not in file.read_text(encoding="utf-8")

    refused = tickscope("export", saved, "-o", file, "--show=rout")
    assert "There is no layer 'rout' at this tick. There are: heat," in refused.stderr


def test_an_agents_text_stays_text(tmp_path):
    agent, run, file = tmp_path / "marker.py", tmp_path / "run.json", tmp_path / "board.svg"
    agent.write_text(MARKER, encoding="utf-8")
    play(Game.from_text(RULES, "AgF\nggg"), str(agent)).save(run)
    result = tickscope("export", run, "-o", file, "--tick=1", "--agent", agent, "--show", MARKUP)
    assert result.returncode == 0, result.stderr
    layers = layers_of(file)
    assert MARKUP in words_in(layers["legend"])
    assert words_in(layers[f"labels {MARKUP}"])[0].startswith("<b>")

    without_agent = tickscope("export", run, "-o", file, "--tick=1", "--show=search")
    assert "The layer 'search' cannot be drawn without the search." in without_agent.stderr
    assert MARKUP in words_in(layers_of(file)["legend"])


def test_an_action_file_gives_a_png_that_replaces_no_other(tmp_path):
    actions, file = tmp_path / "actions.txt", tmp_path / "board.png"
    tickscope("play", "hedgemaze", "--agent=bfs", "--save-actions", actions)
    command = ["export", actions, "--game=hedgemaze", "--level=0", "-o", file]
    result = tickscope(*command)
    assert result.returncode == 0, result.stderr
    colours = {colour: count for count, colour in Image.open(file).getcolors(10**6)}
    assert colours[0xC2, 0x18, 0x6B] > 10_000  # The route's.
    assert is_our_picture(file.read_bytes())

    Image.new("RGB", (1, 1)).save(file)
    assert "will not be replaced" in tickscope(*command).stderr
