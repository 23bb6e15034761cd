"""`make run`, from the command to a page that works."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.page import expect_tick
from support.server import PATIENCE, wait_until

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]

# Like a real browser, it asks once and at once.
BROWSER = """
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

try:
    answer = build_opener(ProxyHandler({})).open(sys.argv[1]).status
except OSError as error:
    answer = error
Path(__file__).with_name("opened").write_text(f"{sys.argv[1]} {answer}")
"""


def test_it_opens_a_browser_on_a_page_that_works(page, tmp_path):
    if not (shutil.which("make") and (ROOT / ".venv" / "compiled").exists()):
        pytest.skip("It needs make, and the .venv that make installs.")
    browser, opened = tmp_path / "browser.py", tmp_path / "opened"
    browser.write_text(BROWSER)
    with subprocess.Popen(
        ["make", "--assume-old=.venv/compiled", "run"],
        cwd=ROOT,
        # An outer make would pass on its own ARGS.
        env=os.environ
        | {"BROWSER": f"'{sys.executable}' '{browser}' %s", "MAKEFLAGS": "", "ARGS": ""},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as make:
        try:
            wait_until(lambda: make.poll() is not None or (opened.exists() and opened.read_text()))
            url, answer = opened.read_text().split(maxsplit=1)
            assert answer == "200"
            page.goto(url)
            expect_tick(page, 0)
            page.click("#forward")
            expect_tick(page, 1)
        finally:
            if make.poll() is None:
                os.killpg(make.pid, signal.SIGINT)  # As Ctrl-C does.
        assert f"tickscope is at {url}" in make.communicate(timeout=PATIENCE)[0]
