"""The class's link on the projector."""

import pytest
from playwright.sync_api import expect

from support.browser import serious_findings
from support.page import visit
from support.qr_codes import scan
from support.server import ask, server_in_thread
from tickscope.app import class_routes
from tickscope.app.addresses import Address

GAME = "game=crypt&agent=random"


@pytest.fixture
def addresses(monkeypatch):
    found = [Address("192.168.1.23", "Wi-Fi"), Address("10.8.0.6", "tun0")]
    monkeypatch.setattr(class_routes, "reachable_addresses", lambda _: found)
    return found


def test_the_code_holds_the_guests_link_and_only_that(page, addresses):
    with server_in_thread(is_class=True) as (url, _):
        link = url.replace("127.0.0.1", "192.168.1.23") + "/?token=guest"
        page.emulate_media(color_scheme="dark")
        visit(page, url, f"token=host&{GAME}")
        page.keyboard.press("f")
        expect(page.locator("#invitation")).to_be_hidden()
        page.click("#invite-button")
        [for_watching] = scan(page, shrink=5)
        assert for_watching.startswith(f"{link}&watch=")
        page.get_by_label("Guests follow this screen").uncheck()
        expect(page.locator("#invitation .link")).to_have_text(link)
        assert scan(page, shrink=5) == [link]
        assert "token=host" not in page.content() + page.url
        assert ask(f"{url}/api/class/invitations?token=guest")[0] == 403

        page.select_option("#invitation select", "10.8.0.6")
        expect(page.locator("#invitation .link")).to_contain_text("10.8.0.6")
        assert scan(page) == [link.replace("192.168.1.23", "10.8.0.6")]
        assert serious_findings(page) == []

        addresses.clear()
        page.keyboard.press("Escape")
        page.click("#invite-button")
        expect(page.locator("#invitation .offline")).to_be_visible()
        expect(page.locator("#invitation img")).to_be_hidden()


def test_without_a_class_it_says_how_to_have_one(page):
    with server_in_thread() as (url, _):
        visit(page, url, GAME)
        page.get_by_role("button", name="File").click()
        page.get_by_role("button", name="Invite the class").click()
        expect(page.locator("#invitation .link")).to_be_visible()
        expect(page.locator("#invitation .link")).to_have_text("tickscope --host 0.0.0.0")
