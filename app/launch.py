"""Starting the server: its socket, the links to print, and the browser."""

import errno
import socket
import sys
import threading
import webbrowser
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from tickscope.app.access import Access
from tickscope.app.class_routes import print_links
from tickscope.app.lessons.library import LessonLibrary
from tickscope.app.library import GameLibrary
from tickscope.app.protocol.commands import MAX_MESSAGE_BYTES, PERSON
from tickscope.app.roster import Roster
from tickscope.app.server import create_app
from tickscope.app.services import Services
from tickscope.app.storage.class_links import ClassLinks
from tickscope.app.storage.database import Database, StorageError
from tickscope.arena.specs import AgentSpec
from tickscope.engine import InputError

# They are tried in order, so that a server that is started again is where its pages look for it.
USUAL_PORTS = range(8057, 8077)
_ANY_PORT = 0


def launch(
    game_folders: list[Path],
    agent_files: list[str],
    results: Path,
    host: str,
    port: int | None,
    *,
    open_browser: bool,
    lesson_folders: list[Path],
    renew_links: bool,
    max_ticks: int | None,
    opponent: str | None,
) -> None:
    specs = [AgentSpec.parse(text) for text in agent_files]
    roster, database = Roster(specs, _opponent_spec(opponent)), Database()
    services = Services(
        database,
        GameLibrary(game_folders, roster.game_folders, max_ticks),
        roster,
        results,
        LessonLibrary(lesson_folders),
    )
    links = ClassLinks(database)
    if renew_links:
        links.renew()
    is_class = not _is_loopback(host)
    last_port = [links.port] if is_class and links.port else []
    listener = _listen(host, [*last_port, *USUAL_PORTS, _ANY_PORT] if port is None else [port])
    address, port = listener.getsockname()[:2]
    access = Access(address, None if ip_address(address).is_loopback else links)
    if access.links:
        _keep(access.links, port)
    print_links(access, port)
    for failure in services.roster.problems.values():
        print(failure.traceback or failure.message, flush=True)
    if open_browser:  # The socket already listens, so the browser's request waits for the server.
        link = access.host_link(port)
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    config = uvicorn.Config(
        create_app(services, access),
        log_level="warning",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    with closing(database):
        uvicorn.Server(config).run(sockets=[listener])


def _opponent_spec(text: str | None) -> AgentSpec | None:
    if text is None:
        return None
    return AgentSpec(PERSON) if text == PERSON else AgentSpec.parse(text)


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def _keep(links: ClassLinks, port: int) -> None:
    try:
        links.keep(port)
    except StorageError as error:
        print(f"{error} These links will not outlive a restart.", file=sys.stderr)


def _check_free(port: int) -> None:
    """macOS and Windows let a class's server and a private one share a port, and mix up their pages."""
    for address in ("127.0.0.1", "0.0.0.0"):
        with socket.socket() as probe:  # It never listens.
            if sys.platform != "win32":  # There this would take a port that is in use.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))


def _listen(host: str, ports: list[int]) -> socket.socket:
    """On the first of the ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            _check_free(port)
            listener = socket.create_server((host, port), family=family)
        except OSError as error:
            # Windows sets whole ranges of ports aside for its virtual machines.
            is_reserved = error.errno == errno.EACCES and port != ports[-1]
            if error.errno != errno.EADDRINUSE and not is_reserved:
                raise InputError(f"Cannot listen on {host}: {error.strerror}.") from None
        else:
            # Connections inherit this. asyncio would set it only on a socket that it had made itself.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"Port {ports[-1]} is in use. Choose another with --port, or leave that out.")
