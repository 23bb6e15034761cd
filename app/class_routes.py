"""A class's links: announcing them, and renewing them."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tickscope.app.access import Access, remember_token
from tickscope.app.protocol.messages import Refusal
from tickscope.app.protocol.wire import reply
from tickscope.app.users import is_host


def print_links(access: Access, port: int) -> None:
    print(f"tickscope is at {access.host_link(port)}  (Ctrl-C stops it)", flush=True)
    if access.links:
        print(f"The link for others is {access.guest_link(port)}", flush=True)


def class_router(access: Access) -> APIRouter:
    router = APIRouter(prefix="/api/class")

    @router.post("/links")
    async def renew_links(request: Request) -> Response:
        """Answers with the new link for guests."""
        if access.links is None or not is_host(request):
            return reply(Refusal("Only a class's host can renew its links."), 403)
        access.links.renew()
        port = request.scope["server"][1]
        print_links(access, port)
        response = reply(access.guest_link(port))
        remember_token(response, request, access.links.tokens.host)
        return response

    return router
