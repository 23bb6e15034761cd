"""The system's Firefox and WebKitGTK behind one interface. Playwright drives only its own builds."""

import os
import shutil
import socket
import subprocess
from base64 import b64decode
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from support.server import wait_until

WIDTH, HEIGHT = 1280, 720

# WebDriver's codes for keys that have no character.
ENTER, ESCAPE, LEFT, RIGHT, DOWN = "\ue007", "\ue00c", "\ue012", "\ue014", "\ue015"

SEARCH = """
const [selector, text] = arguments;
const isIt = (each) =>
    each.checkVisibility() && !each.disabled && each.textContent.includes(text);
const found = [...document.querySelectorAll(selector)].find(isIt) ?? null;
"""

# WebKitGTK would ask where to save, in a window that WebDriver cannot reach.
CATCH_DOWNLOAD = """
delete document.body.dataset.saved;
const makeAddress = URL.createObjectURL;
let latest;
URL.createObjectURL = (blob) => makeAddress(latest = blob);
HTMLAnchorElement.prototype.click = () => {
    const reader = new FileReader();
    reader.onload = () => { document.body.dataset.saved = reader.result; };
    reader.readAsDataURL(latest);
};
"""

AFTER_PAINTING = """
const [done] = arguments;
requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done)));
"""

# WebKit's driver gives no console, so its errors are heard only once the page has loaded.
COLLECT_ERRORS = """
const errors = window.collectedErrors = [];
addEventListener("error", (event) => errors.push(event.message ?? event.target.src), true);
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
console.error = (...words) => errors.push(words.join(" "));
"""

FIREFOX_ERRORS = """
const messages = Services.console.getMessageArray();
Services.console.reset();
return messages
    .filter((each) => each instanceof Ci.nsIScriptError && each.flags === each.errorFlag)
    .filter((each) => !each.isFromChromeContext && !/^(resource|chrome|moz-src):/.test(each.sourceName))
    .map(String);
"""


class Browser:
    """What both clients spell alike. Whatever looks for an element waits for it."""

    def __init__(self, client, stale_error):
        self.client = client
        self.stale_error = stale_error  # The client's, for an element that has been redrawn.

    def run(self, script, *arguments):
        raise NotImplementedError

    def find(self, selector, text=""):
        """Wait for one that is on show, is enabled and has the text."""
        wait_until(lambda: self.is_showing(selector, text))

    def is_showing(self, selector, text=""):
        return self.run(SEARCH + "return found !== null;", selector, text)

    def click(self, selector, text=""):
        self._use(selector, text, lambda element: element.click())

    def choose(self, selector, value):
        option = f'[value="{value}"]'
        self._use(selector, "", lambda menu: menu.find_element("css selector", option).click())

    def _use(self, selector, text, action):
        """The page may redraw an element at any moment, and it is then looked for again."""

        def attempt():
            with suppress(self.stale_error):
                if element := self.run(SEARCH + "return found;", selector, text):
                    action(element)
                    return True
            return False

        wait_until(attempt)

    def saved_by(self, menu, item):
        self.run(CATCH_DOWNLOAD)
        self.click(f'[popovertarget="{menu}"]')
        self.click(f"#{menu} button", item)
        address = wait_until(lambda: self.run("return document.body.dataset.saved"))
        return b64decode(address.rpartition(",")[2])

    def size_page(self):
        window = self.client.set_window_rect(width=WIDTH, height=HEIGHT)
        width, height = self.run("return [innerWidth, innerHeight]")
        self.client.set_window_rect(
            width=window["width"] + WIDTH - width, height=window["height"] + HEIGHT - height
        )


class Firefox(Browser):
    def __init__(self, client):
        from marionette_driver.errors import StaleElementException

        super().__init__(client, StaleElementException)

    def go(self, address):
        self.client.navigate(address)

    def run(self, script, *arguments):
        return self.client.execute_script(script, arguments, sandbox=None)

    def press(self, keys):
        self.client.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def screenshot(self):
        return Image.open(BytesIO(self.client.screenshot(format="binary", full=False)))

    def new_errors(self):
        with self.client.using_context("chrome"):
            return self.client.execute_script(FIREFOX_ERRORS)


class WebKit(Browser):
    def __init__(self, client, display):
        from selenium.common import StaleElementReferenceException

        super().__init__(client, StaleElementReferenceException)
        self.display = display
        self.errors = []

    def go(self, address):
        self.errors = self.new_errors()
        self.client.get(address)
        self.run(COLLECT_ERRORS)

    def run(self, script, *arguments):
        return self.client.execute_script(script, *arguments)

    def press(self, keys):
        from selenium.webdriver import ActionChains

        ActionChains(self.client).send_keys(keys).perform()

    def screenshot(self):
        """Of the screen, since the driver's own never answers under Xvfb."""
        self.client.execute_async_script(AFTER_PAINTING)
        bottom = self.client.get_window_size()["height"]
        return ImageGrab.grab((0, bottom - HEIGHT, WIDTH, bottom), xdisplay=self.display)

    def new_errors(self):
        earlier, self.errors = self.errors, []
        return earlier + self.run("return window.collectedErrors?.splice(0) ?? []")


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return str(Path(path).resolve())
    pytest.skip(f"{names[0]} is not installed, and `scripts/provide.sh other-browsers` gets it")


@contextmanager
def firefox(folder):
    """Through Mozilla's own client, since Debian has no geckodriver."""
    from marionette_driver.marionette import Marionette

    binary = program("firefox-esr", "firefox")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    client = Marionette(
        bin=binary,
        app="fxdesktop",
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},  # It can call nobody.
    )
    try:
        client.start_session()
        yield Firefox(client)
    finally:
        client.cleanup()


@contextmanager
def webkit(folder):
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    driver = program("WebKitWebDriver")  # Given a path, Selenium downloads and reports nothing.
    options = WebKitGTKOptions()
    debians = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = program("MiniBrowser", *debians)
    options.add_argument("--automation")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(folder)}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # The screen has no graphics card.
        service = WebKitGTKService(driver, log_output=str(folder / "webkit.log"), env=environment)
        with WebKitGTK(options, service) as client:
            yield WebKit(client, display)


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
