"""The server's reviews. A few work at once, beside their runs, and the others wait their turn."""

import asyncio
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tickscope.app.roster import Roster
from tickscope.app.runs.reviewing import blank_review, reviewer_for
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import Reviewing
from tickscope.arena.evidence import plain
from tickscope.arena.failures import AgentError
from tickscope.arena.review.models import Review
from tickscope.arena.review.reviewer import Reviewer
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError

# Each keeps two cores busy, and the runs need some too.
REVIEWS_AT_ONCE = max(1, min(4, (os.cpu_count() or 1) // 4))

_NEWS_SECONDS = 0.25  # Pages hear of a review's progress this often.


class ReviewQueue:
    def __init__(self, roster: Roster, limits: WorkerLimits, at_once: int) -> None:
        self._roster = roster
        self._limits = limits
        self._at_once = at_once
        self._tasks: dict[Run, asyncio.Task[None]] = {}  # In the order of asking.
        self._reviewers: dict[Run, Reviewer] = {}

    def start(self, run: Run) -> None:
        """Review the moves of the branch in view, in place of any review that is under way."""
        if not run.branch.moves:
            raise InputError("Nothing has been played yet, so there is nothing to review.")
        if run.runtime.over_quota:
            raise InputError(run.runtime.over_quota)
        self.cancel(run)
        reviewing = run.runtime.reviewing = Reviewing(blank_review(run, self._roster))
        reviewer = self._reviewers[run] = reviewer_for(run, self._roster, self._limits)
        self._tasks[run] = asyncio.create_task(self._review(run, reviewing, reviewer))
        self._move_up()
        run.changed()

    def cancel(self, run: Run) -> None:
        if run in self._tasks:
            self._tasks[run].cancel()
            self._end(run)

    def _end(self, run: Run) -> None:
        del self._tasks[run]
        self._reviewers.pop(run).close()
        run.runtime.reviewing = None
        run.changed()
        self._move_up()

    def _move_up(self) -> None:
        for index, run in enumerate(self._tasks):
            reviewing, place = run.runtime.reviewing, max(0, index + 1 - self._at_once)
            assert reviewing is not None
            if place == 0:
                reviewing.has_turn.set()
            if place != reviewing.place:
                reviewing.place = place
                run.changed()

    async def _review(self, run: Run, reviewing: Reviewing, reviewer: Reviewer) -> None:
        await reviewing.has_turn.wait()
        try:
            review = await _follow(run, reviewing, reviewer)
            run.recording.keep_review(replace(reviewing.so_far, review=review))
        except AgentError as error:
            run.runtime.passing_remarks.append(
                plain.text(f"The review failed. {error.failure.account}")
            )
        except Exception as error:  # A fault of ours should cost one review, not the queue.
            logging.getLogger("uvicorn.error").exception("A review failed")
            run.runtime.passing_remarks.append(f"The review failed: {error!r}")
        self._end(run)


async def _follow(run: Run, reviewing: Reviewing, reviewer: Reviewer) -> Review:
    """Have it work in a thread, and pass on what it has found so far."""
    latest = reviewing.so_far.review

    def take(review: Review) -> None:
        nonlocal latest
        latest = review

    thread = ThreadPoolExecutor(1)
    pending = asyncio.get_running_loop().run_in_executor(thread, reviewer.review, take)
    try:
        while not (await asyncio.wait([pending], timeout=_NEWS_SECONDS))[0]:
            if latest is not reviewing.so_far.review:
                reviewing.so_far = replace(reviewing.so_far, review=latest)
                run.changed()
        return pending.result()
    finally:
        pending.cancel()  # It has no effect unless this task is being cancelled.
        thread.shutdown(wait=False)
