import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser import launch
from support.server import PATIENCE, Server

expect.set_options(timeout=PATIENCE * 1000 / 2)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def page(browser):
    """A page at the smallest size that the debugger is made for. A script error fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    errors = []
    context.on("weberror", lambda error: errors.append(error.error.stack))
    yield context.new_page()
    context.close()
    assert errors == []
