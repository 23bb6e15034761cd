"""Reading a request's body. FastAPI's own reading has no limit on size."""

from fastapi import Request

from tickscope.app.storage.quotas import megabytes
from tickscope.engine import InputError


async def read_body(request: Request, limit: int, what: str) -> bytes:
    too_large = InputError(f"{what} is larger than the limit of {megabytes(limit)}.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > limit:
            raise too_large
    return bytes(content)
