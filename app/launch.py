"""Starting the server: its socket, the links to print, and the browser."""

import errno
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn

from tickscope.app.access import Access
from tickscope.app.lessons.shelf import Shelf
from tickscope.app.library import Library
from tickscope.app.messages import MAX_MESSAGE_BYTES
from tickscope.app.roster import Roster
from tickscope.app.server import create_app
from tickscope.app.services import Services
from tickscope.engine import InputError

DEFAULT_PORT = 8057


def launch(
    game_folders: list[Path],
    agent_files: list[str],
    results: Path,
    host: str,
    port: int | None,
    *,
    open_browser: bool,
    lesson_folders: list[Path],
) -> None:
    services = Services(
        Library(game_folders), Roster.of(agent_files), results, lessons=Shelf(lesson_folders)
    )
    listener = _listen(host, port)
    address, port = listener.getsockname()[:2]
    access = Access.for_address(address)
    link = access.host_link(port)
    print(f"tickscope is at {link}  (Ctrl-C stops it)", flush=True)
    if access.guest_token:
        print(f"The link for others is {access.guest_link(port)}", flush=True)
    for failure in services.roster.problems.values():
        print(failure.traceback or failure.message, flush=True)
    if open_browser:  # The socket already listens, so the browser's request waits for the server.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    config = uvicorn.Config(
        create_app(services, access),
        log_level="warning",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run(sockets=[listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family
        )
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise InputError(f"Cannot listen on {host}: {error.strerror}.") from None
        if port is None:
            return _listen(host, 0)
        raise InputError(
            f"Port {port} is in use. Choose another with --port, or leave that out."
        ) from None
    # Connections inherit this. asyncio would set it only on a socket that it had made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
