"""The real server for tests, and a client that speaks to it as the page does."""

import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import uvicorn
from websockets.sync.client import connect

from tickscope.app.access import Access
from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.server import create_app
from tickscope.app.services import Services
from tickscope.app.storage.class_links import ClassLinks, Tokens
from tickscope.app.storage.database import Database
from tickscope.app.testing import Server as Server

PATIENCE = 120  # Seconds. Tests wait for what they expect, and never for a fixed time.


def tickscope(*arguments, **options):
    """Run the command to its end."""
    command = [sys.executable, "-m", "tickscope", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def ask(url, method="GET", body=None, **headers):
    """A request's status and its JSON."""
    try:
        with urlopen(Request(url, body, headers, method=method)) as response:
            return response.status, json.load(response)
    except HTTPError as refusal:
        return refusal.code, json.load(refusal)


@contextmanager
def server_in_thread(*, limits=None, agents=(), games=(), results="none", is_class=False):
    """The same application in this process, for tests that set its limits or look inside it.

    Yields its URL and its services. A class's tokens are "host" and "guest".
    """
    with (
        TemporaryDirectory() as folder,
        closing(Database(Path(folder, "runs"))) as database,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        roster = Roster.of(map(str, agents))
        services = Services(database, GameLibrary(games), roster, Path(results), limits=limits)
        links = ClassLinks(database, Tokens(host="host", guest="guest")) if is_class else None
        app = create_app(services, Access(links=links))
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}", services
        finally:
            server.should_exit = True
            thread.join()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
            is_busy = frame["thinking"] or frame["playing"] or frame["target_tick"] is not None
            return not is_busy and (tick in (None, frame["tick"]) or frame["failure"])

        return self.until(is_at_rest)

    def seek(self, tick, **fields):
        self.send("seek", tick=tick, **fields)
        return self.settled(tick)

    def whole(self):
        """The frame once its decision has been made again in full."""
        if self.frame["has_full_evidence"] or self.frame["detail_remark"]:
            return self.frame
        return self.until(lambda frame: frame["has_full_evidence"] or frame["detail_remark"])

    def play_to_rest(self):
        self.send("play", hurry=True)
        start = self.frame["clock"]
        return self.until(lambda frame: not frame["playing"] and frame["clock"] > start)
