"""Playing an experiment's missing games on this machine's cores."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

from tickscope.arena.experiments.agent_files import AgentFiles, FilesChangedError
from tickscope.arena.experiments.experiment import AgentConfig, Trial
from tickscope.arena.experiments.losses import note_loss
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.trials import TrialResult, code_changed, failed_trial, play_trial
from tickscope.arena.specs import hash_of
from tickscope.arena.waiting import first_done
from tickscope.arena.workers.worker import Worker, WorkerLimits
from tickscope.engine.limits import MAX_PLAYERS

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

    def keep(result: TrialResult) -> list[Row]:
        trial = experiment.trial(result[0].row.row)
        if to_blame := _note_files(trial, result, files):
            result = failed_trial(trial, to_blame)
        for each in result:
            store.add(each.row, each.game, each.prints)
        for each in result:  # A replay needs every seat's file.
            note_loss(store, each.row)
        done.add(trial.row)
        return [each.row for each in result]

    missing = (trial for trial in experiment.trials() if trial.row not in done)
    together = (trial for trial in missing if with_scratch_files.isdisjoint(trial.names))
    with closing(executor(together, limits)) as games:
        for result in games:
            if writers := _with_scratch_files(result):
                with_scratch_files.update(writers)
            else:
                yield from keep(result)
    for trial in experiment.trials():
        if trial.row not in done:
            (result,) = executor([trial], limits)
            yield from keep(result)


def _note_files(trial: Trial, result: TrialResult, files: AgentFiles) -> dict[int, str]:
    """Returns, by seat, the submissions whose files have changed. Raises for any other agent."""
    to_blame = {}
    for seat, config in enumerate(trial.lineup):
        try:
            _check_sources(config)
            files.add(config, result[seat].file_uses)
        except FilesChangedError:
            if not config.is_submission:
                raise
            to_blame[seat] = _FILES_CHANGED
    return to_blame


def _with_scratch_files(result: TrialResult) -> set[str]:
    return {
        each.row.agent for each in result for use in each.file_uses if use.access == "read back"
    }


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

            def new_workers() -> list[Worker]:
                """One for each seat. A worker starts no process until it is needed."""
                return [stack.enter_context(closing(Worker(limits))) for _ in range(MAX_PLAYERS)]

            under_way = {}
            for trial in islice(waiting, jobs):
                workers = new_workers()
                under_way[threads.submit(play_trial, trial, workers)] = workers
            while under_way:
                ended = first_done(under_way)
                result, workers = ended.result(), under_way.pop(ended)
                for trial in islice(waiting, 1):
                    under_way[threads.submit(play_trial, trial, workers)] = workers
                yield result

    return play
