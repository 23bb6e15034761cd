"""Reading what java/tickscope/Message.java writes."""

import struct
from collections.abc import Callable
from typing import Any

import msgspec

from tickscope.engine import Action

_REFERENCE = 0  # The other type of extension is an action.
_ID_AND_SHAPE = struct.Struct(">ii")
_ACTIONS = tuple(Action)


def decoder(reference: Callable[[int, int], object] | None = None) -> Callable[[Any], Any]:
    """It takes a Java array of bytes. `reference` makes an object of its id and its shape."""

    def extension(code: int, data: memoryview) -> object:
        if reference and code == _REFERENCE:
            return reference(*_ID_AND_SHAPE.unpack(data))
        return _ACTIONS[data[0]]

    decode = msgspec.msgpack.Decoder(ext_hook=extension).decode
    return lambda message: decode(bytes(message))
