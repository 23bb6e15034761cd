"""What is left out of the evidence to bound its size. The page says so."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


class Omissions:
    def __init__(self) -> None:
        self.sentences: list[str] = []

    def add(self, sentence: str) -> None:
        if sentence not in self.sentences:
            self.sentences.append(sentence)

    def first(self, items: Iterable[Item], limit: int, what: str) -> list[Item]:
        """`items` may be endless."""
        taken = list(islice(items, limit + 1))
        if len(taken) > limit:
            self.add(f"Only the first {limit:,} {what} are shown.")
            taken.pop()
        return taken
