"""Real Chromium for tests and benchmarks: the system's if there is one, or else Playwright's."""

import shutil
from pathlib import Path

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def launch(playwright):
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=next(filter(None, found), None), args=quiet)


def serious_findings(page):
    """What axe-core finds wrong with the page's accessibility."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run().then(({ violations }) => violations)")
    return [
        (violation["id"], [node["target"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
