"""The two parts of a pickled state: the texts of its game and level, and its memory.

Both are plain bytes, so pickling hands an agent no object that knows more than its state does.
"""

import json
import zlib
from dataclasses import astuple
from functools import cache, lru_cache
from hashlib import sha256

from tickscope.engine.core.compiled_level import CompiledLevel
from tickscope.engine.errors import InputError
from tickscope.engine.language.level import read_level
from tickscope.engine.language.parser import parse
from tickscope.engine.language.source import Source
from tickscope.engine.tables import tabulate

_LEVELS_KEPT = 16
_DIGEST_BYTES = sha256().digest_size
_MISFIT = (
    "This pickled state is damaged, or comes from another release of tickscope or another kind of "
    "processor. To keep a game for longer, save its recording."
)


@lru_cache(_LEVELS_KEPT)  # States of one level get the same object, which a pickle holds once.
def pack_texts(rules: Source, level: Source, max_ticks: int) -> bytes:
    return zlib.compress(json.dumps([astuple(rules), astuple(level), max_ticks]).encode())


@lru_cache(_LEVELS_KEPT)
def level_from(texts: bytes) -> CompiledLevel:
    try:
        rules, level, max_ticks = json.loads(zlib.decompress(texts))
    except (zlib.error, ValueError):
        raise InputError(_MISFIT) from None
    description = parse(Source(*rules))
    return CompiledLevel(tabulate(description, max_ticks), read_level(Source(*level), description))


def with_digest(memory: bytes, texts: bytes, first_world: bytes) -> bytes:
    """The level's first world stands for the layout of memory, which must be the same on loading."""
    digest = sha256(_release())
    for part in (texts, first_world, memory):
        digest.update(part)
    return digest.digest() + memory


def checked(stored: bytes, texts: bytes, first_world: bytes) -> bytes:
    """The memory that `with_digest` was given, if it is whole and fits this game and this engine."""
    memory = stored[_DIGEST_BYTES:]
    if with_digest(memory, texts, first_world) != stored:
        raise InputError(_MISFIT)
    return memory


@cache
def _release() -> bytes:
    from importlib.metadata import version  # Slow to import.

    return version("tickscope").encode()
