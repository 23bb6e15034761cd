"""Judging a game's positions, and finding the moves that threw most away."""

from collections.abc import Iterator

from tickscope.arena.history import History
from tickscope.arena.review.models import Chance, Mistake
from tickscope.arena.workers.worker import Worker


class Judge:
    def __init__(self, history: History) -> None:
        self._history = history
        self.chances: list[Chance] = []
        self.mistakes: list[Mistake] = []
        self.verdict = ""

    def work(self, worker: Worker) -> Iterator[float]:
        """Yield the share that is done, several times a second."""
        yield 1.0
