"""The real server for tests, and a client that speaks to it as the page does."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import uvicorn
from websockets.sync.client import connect

from tickscope.app.access import Access
from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.server import create_app
from tickscope.app.services import Services
from tickscope.app.storage.class_links import ClassLinks, Tokens
from tickscope.app.storage.database import Database

PATIENCE = 60  # Seconds. Tests wait for what they expect, and never for a fixed time.


def tickscope(*arguments, **options):
    """Run the command to its end."""
    command = [sys.executable, "-m", "tickscope", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


class Server:
    """`tickscope serve` as users start it. Without a `home` it has a data folder of its own."""

    def __init__(self, *arguments, port=0, home=None):
        self._scratch = TemporaryDirectory()
        self.home = Path(home or self._scratch.name)
        self.arguments = arguments
        self.start(port)

    def start(self, port=None, *more):
        """Again on the same port, unless another is given."""
        port = self.port if port is None else port
        command = [sys.executable, "-m", "tickscope", "--no-browser", f"--port={port}"]
        self.process = subprocess.Popen(
            [*command, *map(str, self.arguments), *more],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"TICKSCOPE_HOME": str(self.home)},
        )
        self.first_line = self.process.stdout.readline()
        self.port = int(re.search(r":(\d+)/", self.first_line)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, ending=signal.SIGTERM):
        self.process.send_signal(ending)
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()


def ask(url, method="GET", body=None, **headers):
    """A request's status and its JSON."""
    try:
        with urlopen(Request(url, body, headers, method=method)) as response:
            return response.status, json.load(response)
    except HTTPError as refusal:
        return refusal.code, json.load(refusal)


@contextmanager
def server_in_thread(*, limits=None, agents=(), games=(), is_class=False):
    """The same application with other limits. Yields its URL and its services.

    A class's tokens are "host" and "guest".
    """
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "runs"))) as database:
        roster = Roster.of(map(str, agents))
        services = Services(database, GameLibrary(games), roster, Path("none"), limits=limits)
        links = ClassLinks(database, Tokens(host="host", guest="guest")) if is_class else None
        with _serving(create_app(services, Access(links=links))) as url:
            yield url, services


@contextmanager
def _serving(app):
    config = uvicorn.Config(app, port=0, log_level="warning")
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        wait_until(lambda: server.started)
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Client:
    def __init__(self, url, query="", **options):
        address = f"{url.replace('http', 'ws')}/socket{query}"
        self._open = ExitStack()
        self.socket = self._open.enter_context(
            connect(address, max_size=None, proxy=None, **options)
        )
        self.run = self.frame = self.agents = None
        self.timeline = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        if message["type"] == "run":
            self.run, self.frame = message, None
        elif message["type"] == "agents":
            self.agents = message
        elif message["type"] == "frame":
            self.frame = message
            update = message["timeline"]
            self.timeline = self.timeline[: update["kept"]] + update["entries"]
            self.send("seen")
        return message

    def next(self, kind):
        while (message := self.receive())["type"] != kind:
            assert message["type"] != "refusal", message
        return message

    def until(self, condition):
        """The first frame from now on for which the condition holds."""
        while not condition(self.next("frame")):
            pass
        return self.frame

    def open(self, game, agent="mcts", budget="300calls", parameters=None, **fields):
        controller = {"agent": agent, "budget": budget, "parameters": parameters or {}}
        self.send("open", game=game, controller=controller, **fields)
        self.next("run")
        return self.settled(fields.get("tick", 0))

    def settled(self, tick=None):
        """The frame at which the run has come to rest."""

        def is_at_rest(frame):
            is_busy = frame["thinking"] or frame["playing"] or frame["goal"] is not None
            return not is_busy and (tick in (None, frame["tick"]) or frame["failure"])

        return self.until(is_at_rest)

    def seek(self, tick, **fields):
        self.send("seek", tick=tick, **fields)
        return self.settled(tick)

    def whole(self):
        """The frame once its decision has been made again in full."""
        if self.frame["is_whole"] or self.frame["detail_remark"]:
            return self.frame
        return self.until(lambda frame: frame["is_whole"] or frame["detail_remark"])

    def play_to_rest(self):
        self.send("play", hurry=True)
        start = self.frame["clock"]
        return self.until(lambda frame: not frame["playing"] and frame["clock"] > start)
