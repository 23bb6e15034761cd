"""Who may use the server. Other sites in the same browser may not; other machines need a token."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tickscope.app.storage.class_links import ClassLinks
from tickscope.app.users import HOST, public_name

Role = Literal["host", "guest"]

_GUEST_COOKIE = "tickscope-guest"  # It has no port in its name, so a guest's runs outlive a move.
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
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
    """On loopback there is no class, and everyone is the host."""

    own_address: str = "127.0.0.1"
    links: ClassLinks | None = None

    @property
    def _is_everywhere(self) -> bool:
        return ip_address(self.own_address).is_unspecified

    def host_link(self, port: int) -> str:
        name = "localhost" if self._is_everywhere else self.own_address
        return _link(name, port, self.links.tokens.host if self.links else "")

    def guest_link(self, port: int, name: str) -> str:
        """Empty if there is no class."""
        return _link(name, port, self.links.tokens.guest) if self.links else ""

    def role_for(self, token: str) -> Role | None:
        if self.links is None:
            return "host"
        tokens = self.links.tokens
        if secrets.compare_digest(token.encode(), tokens.host.encode()):
            return "host"
        return "guest" if secrets.compare_digest(token.encode(), tokens.guest.encode()) else None

    def role_of(self, connection: HTTPConnection) -> Role | None:
        """The better of those in its address and in its cookie."""
        offered = connection.query_params.get("token", "")
        kept = connection.cookies.get(_token_cookie(connection), "")
        roles = {self.role_for(offered), self.role_for(kept)}
        return "host" if "host" in roles else "guest" if "guest" in roles else None

    def allows_name(self, host_header: str) -> bool:
        """A site that points its own name at this machine must not get in. With tokens it cannot anyway."""
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        return bool(self.links) or name in ("localhost", "127.0.0.1", "::1", self.own_address)


class Guard:
    """Middleware that refuses strangers, and leaves the name of everyone else for `user_of`."""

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
        role = self.access.role_of(connection)
        if role is None:
            return PlainTextResponse(
                "Open the latest link that tickscope printed, or ask the host for it: "
                "it holds the token.",
                403,
            )
        guest_secret = connection.cookies.get(_GUEST_COOKIE) or secrets.token_urlsafe(16)
        connection.state.user = HOST if role == "host" else public_name(guest_secret)

        offered = connection.query_params.get("token", "")
        accepted = connection.headers.get("accept", "")
        is_page = connection.scope["type"] == "http" and "text/html" in accepted
        if not (self.access.links and offered and is_page):
            return None
        # The redirect keeps the token off the projector.
        clean = connection.url.remove_query_params("token")
        response = RedirectResponse(f"/{clean.path.lstrip('/')}?{clean.query}".removesuffix("?"))
        if self.access.role_for(offered) == role:
            remember_token(response, connection, offered)
        if role == "guest":
            response.set_cookie(_GUEST_COOKIE, guest_secret, _COOKIE_SECONDS, httponly=True)
        return response


def remember_token(response: Response, connection: HTTPConnection, token: str) -> None:
    response.set_cookie(_token_cookie(connection), token, httponly=True)


def _token_cookie(connection: HTTPConnection) -> str:
    return f"tickscope-{connection.scope['server'][1]}"  # Cookies do not tell ports apart.


def _link(name: str, port: int, token: str) -> str:
    bracketed = f"[{name}]" if ":" in name else name
    return f"http://{bracketed}:{port}/" + (f"?token={token}" if token else "")
