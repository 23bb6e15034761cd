"""Using the debugger's page as a person would."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def visit(page, url, query=""):
    page.goto(f"{url}/?{query}")
    expect(page.locator("#decision h2")).to_be_visible()
    expect(page.locator("#decision h2")).not_to_contain_text("thinking")


def run_in_address(page):
    return parse_qs(urlsplit(page.url).query)["run"][0]


def expect_tick(page, tick):
    expect(page.locator("#clock b")).to_have_text(str(tick))


def open_tab(page, title):
    page.get_by_role("tab", name=title, exact=True).click()


def board_picture(page):
    page.evaluate(
        "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
    )
    return page.locator("#board canvas").evaluate("(canvas) => canvas.toDataURL()")


def cell_position(page, column, row, width, height):
    """Where a cell's middle is on the board's canvas, for a level of that size."""
    box = page.locator("#board canvas").bounding_box()
    cell = min(box["width"] / (width + 0.3), box["height"] / (height + 0.3))
    return {
        "x": box["width"] / 2 + (column + 0.5 - width / 2) * cell,
        "y": box["height"] / 2 + (row + 0.5 - height / 2) * cell,
    }


def saved_by(page, menu, item):
    page.get_by_role("button", name=menu, exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=item).click()
    return download.value.path()


def drop_file(page, name, content):
    transfer = page.evaluate_handle(
        """([name, content]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([content], name));
            return transfer;
        }""",
        [name, content],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})
