"""Models as JSON, in both directions."""

from typing import Any, TypeVar

import msgspec
from fastapi import Request
from fastapi.responses import Response

from tickscope.app.protocol.commands import MAX_MESSAGE_BYTES
from tickscope.app.uploads import read_body
from tickscope.engine import InputError

Body = TypeVar("Body")


def decode(content: str | bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"The server did not understand a message. {error}"[:400]) from None


async def read_model(request: Request, kind: type[Body]) -> Body:
    body: Body = decode(await read_body(request, MAX_MESSAGE_BYTES, "The request"), kind)
    return body


def reply(model: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(model), status, media_type="application/json")
