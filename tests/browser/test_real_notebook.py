"""The manual's notebook, run by a real kernel, with its outputs drawn by a real browser."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.page import expect_tick

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]

OWN_AGENT = """
from tickscope import Agent, views

class Counting(Agent):
    def act(self, state, budget):
        self.tick = state.tick
        for action in state.actions:
            state.copy().advance(action)
        return state.actions[0]

    def explain(self):
        yield views.Table("Notes", ["remark"], [[f"seen in a cell at {self.tick}"]])
"""


def cells_of_the_manual():
    """A line with a comment is one that is to be shown, and so ends its cell."""
    manual = (ROOT / "docs" / "sharing.md").read_text(encoding="utf-8")
    section = manual.partition("## In a notebook")[2]
    blocks = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    return [cell for block in blocks for cell in re.findall(r"(?s)\S.*?(?:  # [^\n]*|\Z)", block)]


def outputs_of(sources):
    reason = "`make test-long` installs it."
    nbclient, nbformat = (
        pytest.importorskip(name, reason=reason) for name in ("nbclient", "nbformat")
    )
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.execute(notebook, cwd=ROOT, kernel_name="python3")
    nbformat.validate(notebook)
    return [output for cell in notebook.cells for output in cell.outputs]


def colours_on(canvas):
    return len(Image.open(BytesIO(canvas.screenshot())).getcolors(2**24))


def test_every_output_draws(page, tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # None of the user's own kernels.
        monkeypatch.setenv(variable, str(tmp_path))
    own = "play(game.with_max_ticks(3), Counting())"
    outputs = outputs_of([*cells_of_the_manual(), OWN_AGENT, own])
    assert [output.output_type for output in outputs] == ["execute_result"] * 4

    page.set_content("".join(output.data["text/html"] for output in outputs))
    board, built_in, from_file, from_cell = (
        each.content_frame for each in page.locator("iframe").all()
    )
    expect(board.locator("#legend")).to_contain_text("spider")
    assert colours_on(board.locator("canvas").first) > 50
    for player in (built_in, from_file, from_cell):
        player.get_by_role("button", name="Step", exact=True).click()
        expect_tick(player, 1)
        assert colours_on(player.locator("#board canvas")) > 50
        expect(player.locator("#panel")).not_to_be_empty()
        expect(player.locator("body")).not_to_contain_text("is missing", use_inner_text=True)
    from_cell.get_by_role("tab", name="Notes").click()
    expect(from_cell.locator("#panel")).to_contain_text("seen in a cell at 1")
