"""A whole review. Its two halves work side by side, each in a worker of its own."""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

from tickscope.arena.history import Branch, History
from tickscope.arena.moves import Controller
from tickscope.arena.review.diagnosis import Diagnosis, ReviewedAgent
from tickscope.arena.review.judging.judge import Judge
from tickscope.arena.review.models import Note, Review
from tickscope.arena.review.notes import notes_on_horizons, notes_on_moves
from tickscope.arena.waiting import results_as_done
from tickscope.arena.workers.worker import Worker, WorkerLimits


class Reviewer:
    def __init__(
        self,
        history: History,
        branch: Branch,
        agents: Mapping[Controller, ReviewedAgent],
        limits: WorkerLimits | None = None,
    ) -> None:
        """It takes a copy of the branch, so the run may go on meanwhile."""
        self._history = History(history.game, history.level, history.seed)
        self._history.branch.moves += branch.moves
        self._history.seat = history.seat
        self._diagnosis = Diagnosis(self._history, agents)
        forfeits = map(history.describe_forfeit, history.standing_forfeits(branch))
        self._judge = Judge(self._history, forfeits=" ".join(forfeits))
        self._agents_worker, self._judges_worker = Worker(limits), Worker(limits)
        self._notes: list[Note] = []
        self._shares = [0.0, 0.0]
        self._reporting = threading.Lock()

    def review(self, on_progress: Callable[[Review], None] = lambda review: None) -> Review:
        """`on_progress` hears of the review so far, in another thread."""
        self._notes = list(notes_on_moves(self._history))
        halves = self._diagnosis.work(self._agents_worker), self._judge.work(self._judges_worker)

        def work_through(index: int, half: Iterator[float]) -> None:
            for share in half:
                with self._reporting:
                    self._shares[index] = share
                    on_progress(self._so_far(sum(self._shares) / len(halves)))

        with ThreadPoolExecutor(len(halves)) as threads:
            try:
                futures = [threads.submit(work_through, *each) for each in enumerate(halves)]
                list(results_as_done(futures))
                self._judge.ask_agents(self._agents_worker, self._diagnosis)
                return self._so_far(None)
            finally:
                self.close()

    def close(self) -> None:
        """From any thread. A review that is under way raises AbandonedError."""
        self._agents_worker.close()
        self._judges_worker.close()

    def _so_far(self, progress: float | None) -> Review:
        return Review(
            ticks=self._history.ticks,
            findings=self._diagnosis.findings,
            notes=[*self._notes, *notes_on_horizons(self._history, self._diagnosis.horizons)],
            mistakes=list(self._judge.mistakes),
            chances=list(self._judge.chances),
            verdict=self._judge.verdict,
            examined=self._diagnosis.examined,
            remarks=self._diagnosis.remarks + self._judge.remarks,
            progress=progress,
        )
