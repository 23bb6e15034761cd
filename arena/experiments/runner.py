"""Playing an experiment's missing games on this machine's cores."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

from tickscope.arena.experiments.agent_files import AgentFiles
from tickscope.arena.experiments.plan import Entrant, Trial
from tickscope.arena.experiments.playing import Played, code_changed, play_trial
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.loading import hash_of
from tickscope.arena.workers.worker import Worker, WorkerLimits

Venue = Callable[[Iterable[Trial], WorkerLimits], Generator[Played]]
"""Plays trials and yields each as it ends. Closing the generator abandons the rest."""


def play_missing(store: Store, venue: Venue) -> Generator[Row]:
    """Play the games that have no row yet, and yield each row once it is stored."""
    plan, files = store.plan, AgentFiles(store.folder)
    limits = WorkerLimits(patience=plan.patience)
    done = {row.row for row in store.rows()}
    # Two games at once could read each other's scratch files, so those agents play last, and alone.
    with_scratch_files: set[str] = set()

    def keep(played: Played) -> Row:
        entrant = plan.trial(played.row.row).entrant
        _check_sources(entrant)
        files.add(entrant, played.file_uses)
        store.add(played.row, played.game)
        done.add(played.row.row)
        return played.row

    missing = (trial for trial in plan.trials() if trial.row not in done)
    together = (trial for trial in missing if trial.entrant.name not in with_scratch_files)
    with closing(venue(together, limits)) as games:
        for played in games:
            if any(use.access == "read back" for use in played.file_uses):
                with_scratch_files.add(played.row.agent)
            else:
                yield keep(played)
    for trial in plan.trials():
        if trial.row not in done:
            (played,) = venue([trial], limits)
            yield keep(played)


def _check_sources(entrant: Entrant) -> None:
    """A worker checks this too, but only if the agent still loads."""
    if entrant.file is None:
        return
    sources = entrant.sources
    if not all(path.is_file() for path in sources) or hash_of(sources) != entrant.source_hash:
        raise code_changed(entrant)


def this_machine(jobs: int) -> Venue:
    def play(trials: Iterable[Trial], limits: WorkerLimits) -> Generator[Played]:
        waiting = iter(trials)
        # The workers are closed first, which ends the games that the threads are waiting for.
        with ThreadPoolExecutor(jobs) as threads, ExitStack() as stack:
            workers = (stack.enter_context(closing(Worker(limits))) for _ in range(jobs))
            under_way = {
                threads.submit(play_trial, trial, worker): worker
                for worker, trial in zip(workers, waiting, strict=False)
            }
            while under_way:
                ended = wait(under_way, return_when=FIRST_COMPLETED).done.pop()
                played, worker = ended.result(), under_way.pop(ended)
                if trial := next(waiting, None):
                    under_way[threads.submit(play_trial, trial, worker)] = worker
                yield played

    return play
