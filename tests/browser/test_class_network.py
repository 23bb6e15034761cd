"""A lecturer and a guest on two computers: network namespaces that are joined only to each other."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from support.page import expect_tick, visit
from support.qr_codes import scan
from support.server import Server, wait_until
from tickscope.app.export.camera import system_browser

pytestmark = pytest.mark.long

STATUS_OF = "([method, path]) => fetch(path, { method }).then(({ status }) => status)"


class Computer:
    def __init__(self, role, folder, cleanup):
        self.name, self.folder = f"tickscope-{role}-{os.getpid()}", folder
        made = subprocess.run(["ip", "netns", "add", self.name], capture_output=True, text=True)
        if made.returncode:
            pytest.skip(f"A network namespace cannot be made here: {made.stderr.strip()}")
        cleanup.callback(subprocess.run, ["ip", "netns", "delete", self.name], check=True)
        self.ip("link set lo up")

    def ip(self, command):
        return subprocess.check_output(["ip", "-n", self.name, *command.split()], text=True)

    def connect(self, adapter, address):
        self.ip(f"address add {address} dev {adapter}")
        self.ip(f"link set {adapter} up")

    def program(self, name, path):
        """A script that runs the program on this computer."""
        script = self.folder / f"{self.name}-{name}"
        command = shlex.join(["ip", "netns", "exec", self.name, path])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o755)
        return script

    def new_page(self, playwright):
        chromium = self.program("chromium", system_browser() or playwright.chromium.executable_path)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        return browser.new_page(viewport={"width": 1280, "height": 720})


@pytest.fixture
def computers(tmp_path):
    """There is no default route and no name server, and the lecturer also has Docker and a VPN."""
    if not shutil.which("ip"):
        pytest.skip("Network namespaces need Linux and iproute2.")
    with ExitStack() as cleanup:
        lecturer, guest = (Computer(role, tmp_path, cleanup) for role in ("lecturer", "guest"))
        lecturer.ip("link add docker0 type veth peer name tun0")
        lecturer.connect("docker0", "172.17.0.1/16")
        lecturer.connect("tun0", "10.8.0.6/24")
        lecturer.ip(f"link add en0 type veth peer name en0 netns {guest.name}")
        lecturer.connect("en0", "192.168.7.20/24")
        guest.connect("en0", "192.168.7.21/24")
        wait_until(lambda: lecturer.ip("link show").count("state UP") == 3)
        yield lecturer, guest


def test_a_guest_joins_by_the_printed_link_and_follows_the_lecturer(computers):
    python = computers[0].program("python", sys.executable)
    with Server("--host", "0.0.0.0", python=python) as server, sync_playwright() as playwright:
        lines = [server.first_line, server.output.readline(), server.output.readline()]
        own_link, link, second_link = (re.search(r"http\S+", line)[0] for line in lines)
        assert "//10.8.0.6:" in second_link
        lecturer, guest = (computer.new_page(playwright) for computer in computers)
        errors = []
        guest.on("pageerror", lambda error: errors.append(error.stack))
        url = link.partition("/?")[0]

        assert guest.goto(url).status == 403
        guest.goto(link)
        expect_tick(guest, 0)
        guest.click("#forward")
        expect_tick(guest, 1)
        expect(guest.locator(".invites, #renew-links")).to_have_count(0)
        assert guest.evaluate(STATUS_OF, ["POST", "/api/class/links"]) == 403
        assert guest.evaluate(STATUS_OF, ["GET", "/api/class/invitations"]) == 403

        lecturer.goto(own_link)
        visit(lecturer, own_link.partition("/?")[0], "game=pantry&agent=random")
        lecturer.keyboard.press("f")
        lecturer.click("#invite-button")
        expect(lecturer.locator("#invitation .link")).to_contain_text("watch=")
        (watching_link,) = scan(lecturer, shrink=4)
        lecturer.keyboard.press("Escape")

        guest.goto(watching_link)
        expect(guest.locator("#caption")).to_contain_text("Watching pantry")
        guest.keyboard.press("Shift+ArrowRight")  # It would go ten ticks on, if it could steer.
        for tick in (1, 2):
            lecturer.click("#forward")
            expect_tick(guest, tick)
        expect_tick(lecturer, 2)
        assert errors == []
