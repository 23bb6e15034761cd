"""A class's links: announcing them, drawing them as QR codes, and renewing them."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from tickscope.app.access import Access, remember_token
from tickscope.app.addresses import Address, reachable_addresses
from tickscope.app.protocol.listings import Invitation
from tickscope.app.protocol.messages import Refusal
from tickscope.app.protocol.wire import reply
from tickscope.app.users import is_host


def print_links(access: Access, port: int) -> None:
    print(f"tickscope is at {access.host_link(port)}  (Ctrl-C stops it)", flush=True)
    if access.links:
        print(*_lines_for_guests(access, port), sep="\n", flush=True)


def _lines_for_guests(access: Access, port: int) -> list[str]:
    links = [
        access.guest_link(port, each.host) + (f"  ({each.adapter})" if each.adapter else "")
        for each in reachable_addresses(access.own_address)
    ]
    if not links:
        return [
            f"The link for others will be {access.guest_link(port, 'ADDRESS')}",
            "This computer has no address on a network yet. Once it has, see File > Invite the class.",
        ]
    best, *others = links
    return [f"The link for others is {best}", *(f"  or, failing that, {each}" for each in others)]


def class_router(access: Access) -> APIRouter:
    router = APIRouter(prefix="/api/class")

    @router.get("/invitations")
    def invitations(
        request: Request, watch: Annotated[str, Query(max_length=100)] = ""
    ) -> Response:
        """One for each address that this computer has now. `watch` is a channel to follow."""
        if access.links is None or not is_host(request):
            return reply(Refusal("Only a class's host can invite to it."), 403)
        port = request.scope["server"][1]
        addresses = reachable_addresses(access.own_address)
        return reply([_invitation(access, port, address, watch) for address in addresses])

    @router.post("/links")
    async def renew_links(request: Request) -> Response:
        """Answers with the new link for guests."""
        if access.links is None or not is_host(request):
            return reply(Refusal("Only a class's host can renew its links."), 403)
        access.links.renew()
        print_links(access, request.scope["server"][1])
        response = reply(link_to_pass_on(access, request))
        remember_token(response, request, access.links.tokens.host)
        return response

    return router


def link_to_pass_on(access: Access, request: Request) -> str:
    """The guests' link. For a guest, it has the address that has just worked for them."""
    addresses = reachable_addresses(access.own_address) if is_host(request) else []
    host = addresses[0].host if addresses else request.url.hostname or "localhost"
    return access.guest_link(request.scope["server"][1], host)


def _invitation(access: Access, port: int, address: Address, channel: str) -> Invitation:
    import segno

    link = access.guest_link(port, address.host)
    if channel:
        link += "&" + urlencode({"watch": channel})
    # A screen is never smudged, so the least error correction will do. It gives the largest squares.
    code = segno.make_qr(link, error="L").svg_data_uri(light="white", omitsize=True)
    return Invitation(address.host, address.adapter, link, code)
