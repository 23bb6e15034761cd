"""Who may use the server. Other sites in the same browser may not; other machines need a token."""

import secrets
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

Role = Literal["host", "guest"]

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """On loopback there are no tokens, and everyone is the host."""

    host_token: str | None = None
    guest_token: str | None = None
    own_address: str = "127.0.0.1"

    @classmethod
    def for_address(cls, address: str) -> "Access":
        if ip_address(address).is_loopback:
            return cls(own_address=address)
        return cls(secrets.token_urlsafe(16), secrets.token_urlsafe(9), address)

    @property
    def _is_everywhere(self) -> bool:
        return ip_address(self.own_address).is_unspecified

    def host_link(self, port: int) -> str:
        name = "localhost" if self._is_everywhere else self.own_address
        return _link(name, port, self.host_token)

    def guest_link(self, port: int) -> str:
        name = socket.gethostname() if self._is_everywhere else self.own_address
        return _link(name, port, self.guest_token)

    def role_for(self, token: str) -> Role | None:
        roles: dict[Role, str | None] = {"host": self.host_token, "guest": self.guest_token}
        for role, known in roles.items():
            if known is None or secrets.compare_digest(token.encode(), known.encode()):
                return role
        return None

    def allows_name(self, host_header: str) -> bool:
        """A site that points its own name at this machine must not get in. With tokens it cannot anyway."""
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        return bool(self.host_token) or name in ("localhost", "127.0.0.1", "::1", self.own_address)


class Guard:
    """Middleware that refuses strangers, and leaves the role of everyone else in `state.role`."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._intercept(HTTPConnection(scope))
        if answer and scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await (answer or self.app)(scope, receive, send_with_headers)

    def _intercept(self, connection: HTTPConnection) -> Response | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self.access.allows_name(host):
            return PlainTextResponse("This server answers only to localhost.", 403)
        if origin is not None and origin.partition("://")[2] != host:
            return PlainTextResponse("Requests from other sites are refused.", 403)

        cookie = f"tickscope-{connection.scope['server'][1]}"  # Cookies do not tell ports apart.
        offered = connection.query_params.get("token", "")
        roles = {
            self.access.role_for(token) for token in (offered, connection.cookies.get(cookie, ""))
        }
        if roles == {None}:
            return PlainTextResponse(
                "Open the link that tickscope printed: it holds the token.", 403
            )
        connection.state.role = "host" if "host" in roles else "guest"

        is_page = connection.scope["type"] == "http" and "text/html" in connection.headers.get(
            "accept", ""
        )
        if self.access.host_token and offered and is_page:  # Keeps the token off the projector.
            clean = connection.url.remove_query_params("token")
            response = RedirectResponse(
                f"/{clean.path.lstrip('/')}?{clean.query}".removesuffix("?")
            )
            if self.access.role_for(offered) == connection.state.role:
                response.set_cookie(cookie, offered, httponly=True, samesite="lax")
            return response
        return None


def _link(name: str, port: int, token: str | None) -> str:
    bracketed = f"[{name}]" if ":" in name else name
    return f"http://{bracketed}:{port}/" + (f"?token={token}" if token else "")
