"""Playing an experiment's missing games on this machine's cores."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

from tickscope.arena.experiments.agent_files import AgentFiles, FilesChangedError
from tickscope.arena.experiments.experiment import AgentConfig, Trial
from tickscope.arena.experiments.losses import note_loss
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.trials import TrialResult, code_changed, failed_trial, play_trial
from tickscope.arena.specs import hash_of
from tickscope.arena.workers.worker import Worker, WorkerLimits

_FILES_CHANGED = "Its code, or a file that it reads, changed while the experiment ran."

Executor = Callable[[Iterable[Trial], WorkerLimits], Generator[TrialResult]]
"""Plays trials and yields each as it ends. Closing the generator abandons the rest."""


def play_missing(store: Store, executor: Executor) -> Generator[Row]:
    """Play the games that have no row yet, and yield each row once it is stored."""
    experiment, files = store.experiment, AgentFiles(store.folder)
    limits = WorkerLimits(patience=experiment.patience)
    done = {row.row for row in store.rows()}
    # Two games at once could read each other's scratch files, so those agents play last, and alone.
    with_scratch_files: set[str] = set()

    def keep(result: TrialResult) -> Row:
        trial = experiment.trial(result.row.row)
        try:
            _check_sources(trial.config)
            files.add(trial.config, result.file_uses)
        except FilesChangedError:
            if not trial.config.is_submission:
                raise
            result = failed_trial(trial, _FILES_CHANGED)
        store.add(result.row, result.game, result.prints)
        note_loss(store, result.row)
        done.add(result.row.row)
        return result.row

    missing = (trial for trial in experiment.trials() if trial.row not in done)
    together = (trial for trial in missing if trial.config.name not in with_scratch_files)
    with closing(executor(together, limits)) as games:
        for result in games:
            if any(use.access == "read back" for use in result.file_uses):
                with_scratch_files.add(result.row.agent)
            else:
                yield keep(result)
    for trial in experiment.trials():
        if trial.row not in done:
            (result,) = executor([trial], limits)
            yield keep(result)


def _check_sources(config: AgentConfig) -> None:
    """A worker checks this too, but only if the agent still loads."""
    if config.file is None:
        return
    sources = config.sources
    if not all(path.is_file() for path in sources) or hash_of(sources) != config.source_hash:
        raise code_changed(config)


def local_executor(jobs: int) -> Executor:
    def play(trials: Iterable[Trial], limits: WorkerLimits) -> Generator[TrialResult]:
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
                result, worker = ended.result(), under_way.pop(ended)
                if trial := next(waiting, None):
                    under_way[threads.submit(play_trial, trial, worker)] = worker
                yield result

    return play
