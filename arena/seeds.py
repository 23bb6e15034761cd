"""Seeds for games whose luck is independent.

A game's seed goes straight into Java's generator, as in GVGAI. There the seeds 1, 2, 3… all start
with much the same draw, so a number of games must never get its seeds by counting up.
"""

import hashlib
from itertools import count

from tickscope.engine import InputError

MAX_SEED = 2**53 - 1  # What a browser can hold exactly.

_SEEDS = 2**31  # An action file holds a Java int.


def check_seed(seed: int) -> None:
    if abs(seed) > MAX_SEED:
        raise InputError(f"A seed must be within the limit of ±{MAX_SEED:,}.")


def stream_seed(*parts: object) -> int:
    """64 bits that are the same for the same parts, and unrelated for any others."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), "big")


def agent_seed(seed: int, seat: int) -> int:
    """Where the random numbers of a seat's agent come from, in a game with this seed."""
    return stream_seed(seed, "seat", seat) % MAX_SEED if seat else seed


def independent_seeds(number: int) -> list[int]:
    """Always the same ones, with no repeat, and a longer list starts with a shorter one.

    The first is 1, which is every command's default.
    """
    draws = (stream_seed(index) % _SEEDS for index in count())
    seeds = {1: None}
    while len(seeds) < number:
        seeds[next(draws)] = None
    return list(seeds)[:number]
