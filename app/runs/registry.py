"""The runs that the server holds in memory. Any other is read from the database when it is wanted."""

import asyncio
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.runs.opening import drop_outdated_remarks, resume
from tickscope.app.runs.reloading import take_up_edits
from tickscope.app.runs.review_queue import REVIEWS_AT_ONCE, ReviewQueue
from tickscope.app.runs.run import Run
from tickscope.app.runs.scheduler import RunScheduler
from tickscope.app.runs.worker_client import WorkerClient
from tickscope.app.storage.corrections import KeptCorrections
from tickscope.app.storage.database import Database, StorageError
from tickscope.app.storage.kept_runs import KeptRuns
from tickscope.app.storage.quotas import Quotas, make_room
from tickscope.app.storage.saving import RunSaver
from tickscope.app.users import HOST
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError


@dataclass(frozen=True)
class RunLimits:
    active: int = 40  # Runs that a page is steering, each with a worker.
    reviews: int = REVIEWS_AT_ONCE
    worker_seconds: float = 10  # How long a reload may take without costing the worker.
    worker: WorkerLimits = field(default_factory=WorkerLimits)
    quotas: Quotas = field(default_factory=Quotas)


@dataclass
class RunSlot:
    saver: RunSaver
    steering_pages: int = 0
    left_at: float = field(default_factory=monotonic)
    worker: WorkerClient | None = None
    scheduling: asyncio.Task[None] | None = None

    def __post_init__(self) -> None:
        self.run.runtime.is_guests = self.saver.owner != HOST

    @property
    def run(self) -> Run:
        return self.saver.run

    def stop_worker(self) -> None:
        if self.worker and self.scheduling:
            self.scheduling.cancel()
            self.worker.close()
        self.worker = self.scheduling = None
        runtime = self.run.runtime
        runtime.detail = runtime.whole = runtime.progress = None


class RunRegistry:
    def __init__(
        self, database: Database, library: GameLibrary, roster: Roster, limits: RunLimits
    ) -> None:
        self.limits = limits
        self.kept = KeptRuns(database)
        self.reviews = ReviewQueue(roster, limits.worker, limits.reviews)
        self._database = database
        self._library = library
        self._roster = roster
        self._slots: dict[Run, RunSlot] = {}
        self._corrections: dict[str, KeptCorrections] = {}  # By user.
        self._grown: set[str] = set()  # Users whose quotas are due for a check.

    def find(self, run_id: str, user: str) -> Run | None:
        """To a guest, a private run does not exist."""
        slot = self._slot_of(run_id)
        run = slot.run if slot else self._load(run_id)
        return None if run and run.document.is_private and user != HOST else run

    def find_latest(self, run_id: str, user: str) -> Run | None:
        """With whatever another server has done to it since this one read it."""
        if slot := self._slot_of(run_id):
            self.save(slot.run)
            if not slot.run.runtime.save_failure and not slot.saver.is_current():
                self._unload(slot)
        return self.find(run_id, user)

    def _load(self, run_id: str) -> Run | None:
        saver = RunSaver.load(self._database, run_id)
        if saver is None:
            return None
        resume(saver.run, self._library, self._roster)
        self._slots[saver.run] = RunSlot(saver)
        return saver.run

    def holds(self, run: Run) -> bool:
        """False once it has been deleted, or read anew after another server's changes."""
        return run in self._slots

    def owner_of(self, run: Run) -> str:
        return self._slots[run].saver.owner

    def add(self, run: Run, owner: str) -> None:
        if problem := self.check_quotas(owner):
            raise InputError(problem)
        self._slots[run] = RunSlot(RunSaver(self._database, run, owner))
        self.save(run)

    def save(self, run: Run) -> None:
        """Call it before showing anything of a run. After a failure, only `tidy` tries again."""
        if not run.runtime.save_failure:
            self._save(self._slots[run])

    def rename(self, run_id: str, name: str, user: str) -> None:
        self._check_right_to(run_id, user)
        self.kept.rename(run_id, name)

    def delete(self, run_id: str, user: str) -> None:
        self._check_right_to(run_id, user)
        self.kept.delete(run_id)
        if slot := self._slot_of(run_id):
            self._unload(slot)
        self._grown.update(slot.saver.owner for slot in self._slots.values())

    def check_quotas(self, user: str) -> str:
        """Make room, and return why the user may add no more, if so."""
        in_use = {run.id for run in self._slots}
        problem = ""
        with suppress(StorageError):  # The next save says so.
            problem = make_room(self._database, self.limits.quotas, user, in_use)
        for run, slot in self._slots.items():
            if slot.saver.owner == user and run.runtime.over_quota != problem:
                run.runtime.over_quota = problem
                run.runtime.wake.set()
                run.changed()
        return problem

    def check_room(self, leaving: Run | None = None) -> None:
        """Raise if one more run would be too many, once a page has left the one that it steers."""
        active = sum(slot.steering_pages > (run is leaving) for run, slot in self._slots.items())
        if active >= self.limits.active:
            raise InputError(
                f"The server is full: it runs at most {self.limits.active} games at once. "
                "Try again when someone has closed theirs."
            )

    def take(self, run: Run) -> None:
        """A page begins to steer a run."""
        slot = self._slots[run]
        slot.steering_pages += 1
        self.check_quotas(slot.saver.owner)
        if slot.worker is None:
            self._free_a_worker()
            run.runtime.corrections = self._corrections_of(slot.saver.owner)
            slot.worker = WorkerClient(run, self._roster, self.limits.worker)
            slot.scheduling = asyncio.create_task(
                RunScheduler(run, self._roster, slot.worker).work()
            )

    def release(self, run: Run, *, for_good: bool) -> None:
        slot = self._slots[run]
        slot.steering_pages -= 1
        if not slot.steering_pages:
            slot.left_at = monotonic()
            run.stop()
            self.save(run)
            run.changed()
            if for_good:
                self._rest(slot)

    def reload(self, edited: set[str]) -> None:
        for run, slot in self._slots.items():
            drop_outdated_remarks(run, self._roster)
            adviser = run.view.adviser
            controllers = [*run.recording.controllers, *([adviser.controller] if adviser else [])]
            if slot.worker and any(controller.agent in edited for controller in controllers):
                slot.worker.reset()
                try:
                    take_up_edits(run, self._roster, edited)
                except InputError as error:
                    run.runtime.passing_remarks.append(str(error))
            elif slot.worker and edited:
                slot.worker.reset()  # It may have loaded the old code for an agent that has since left.
            run.runtime.wake.set()
            run.changed()

    async def tidy(self) -> None:
        try:
            while True:
                await asyncio.sleep(min(1, self.limits.worker_seconds))
                self._tidy_once()
        finally:
            for slot in self._slots.values():
                self._stop(slot)
                self._save(slot)
                if slot.run.runtime.save_failure and slot.run.document.has_users_work:
                    _save_elsewhere(slot.run)

    def _tidy_once(self) -> None:
        for slot in list(self._slots.values()):
            self._save(slot)  # A run also goes on while its page is hidden and takes no frames.
            if not slot.steering_pages and monotonic() - slot.left_at > self.limits.worker_seconds:
                self._rest(slot)
        while self._grown:
            self.check_quotas(self._grown.pop())

    def _save(self, slot: RunSlot) -> None:
        run, failure = slot.run, ""
        try:
            if slot.saver.save():
                self._grown.add(slot.saver.owner)
        except ValueError as error:
            failure = (
                f"This run is not being kept. {error} It is still here for as long as the server "
                "runs, and File → Save the recording saves it elsewhere."
            )
        if failure != run.runtime.save_failure:
            run.runtime.save_failure = failure
            run.changed()

    def _corrections_of(self, user: str) -> KeptCorrections:
        """All of a user's runs share them."""
        if user not in self._corrections:
            try:
                self._corrections[user] = KeptCorrections(self._database, user)
            except StorageError:  # The run's save says so.
                return KeptCorrections()
        return self._corrections[user]

    def _slot_of(self, run_id: str) -> RunSlot | None:
        return next((slot for run, slot in self._slots.items() if run.id == run_id), None)

    def _check_right_to(self, run_id: str, user: str) -> None:
        owner = self.kept.owner_of(run_id)
        if owner is None:
            raise InputError("That run is not kept here.")
        if user not in (owner, HOST):
            raise InputError("That run is someone else's.")

    def _stop(self, slot: RunSlot) -> None:
        self.reviews.cancel(slot.run)
        slot.stop_worker()

    def _rest(self, slot: RunSlot) -> None:
        self._stop(slot)
        runtime = slot.run.runtime
        if not runtime.listeners and not runtime.save_failure:
            self._unload(slot)

    def _unload(self, slot: RunSlot) -> None:
        self._stop(slot)
        del self._slots[slot.run]
        slot.run.changed()

    def _free_a_worker(self) -> None:
        working = [slot for slot in self._slots.values() if slot.worker]
        idle = [slot for slot in working if not slot.steering_pages]
        if idle and len(working) >= self.limits.active:
            min(idle, key=lambda slot: slot.left_at).stop_worker()


def _save_elsewhere(run: Run) -> None:
    """The server is stopping, and the database could not take this run."""
    name = run.recording.game.name
    try:
        path = Path(tempfile.mkdtemp(prefix="tickscope-"), "run.json")
        run.recording.save(path)
    except (InputError, OSError):
        print(f"The latest changes to a run of {name} could not be saved.", file=sys.stderr)
    else:
        print(f"A run of {name} could not be kept. Its recording is in {path}", file=sys.stderr)
