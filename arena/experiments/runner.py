"""Playing an experiment's missing games on this machine's cores."""

import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from queue import SimpleQueue

from tickscope.arena.experiments.plan import Trial
from tickscope.arena.experiments.playing import Played, play_trial
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.workers.worker import Worker, WorkerLimits

Venue = Callable[[Iterable[Trial], WorkerLimits], Generator[Played]]
"""Plays trials and yields each as it ends. Closing the generator abandons the rest."""


def play_missing(store: Store, venue: Venue) -> Generator[Row]:
    """Play the games that have no row yet, and yield each row once it is stored."""
    done = {row.row for row in store.rows()}
    missing = (trial for trial in store.plan.trials() if trial.row not in done)
    with closing(venue(missing, WorkerLimits(patience=store.plan.patience))) as games:
        for played in games:
            store.add(played.row, played.run)
            yield played.row


def this_machine(jobs: int) -> Venue:
    def play(trials: Iterable[Trial], limits: WorkerLimits) -> Generator[Played]:
        workers = [Worker(limits) for _ in range(jobs)]
        ended: SimpleQueue[tuple[Worker, Played | Exception]] = SimpleQueue()
        waiting = iter(trials)

        def attend(worker: Worker, trial: Trial) -> None:
            try:
                ended.put((worker, play_trial(trial, worker)))
            except Exception as error:
                ended.put((worker, error))

        def start_next(worker: Worker) -> bool:
            if trial := next(waiting, None):
                threading.Thread(target=attend, args=(worker, trial), daemon=True).start()
            return trial is not None

        try:
            under_way = sum(start_next(worker) for worker in workers)
            while under_way:
                worker, result = ended.get()
                if isinstance(result, Exception):
                    raise result
                under_way -= not start_next(worker)
                yield result
        finally:
            for worker in workers:
                worker.stop()

    return play
