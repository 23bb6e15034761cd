"""Real Chromium for tests and benchmarks: the system's if there is one, or else Playwright's."""

from pathlib import Path

from tickscope.app.export.camera import system_browser

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def launch(playwright, *arguments):
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=system_browser(), args=[*quiet, *arguments])


def serious_findings(page):
    """What axe-core finds wrong with the page's accessibility."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    # Naming every element that passes would take longer than the checks do.
    violations = page.evaluate(
        "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)"
    )
    return [
        (violation["id"], [node["target"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
