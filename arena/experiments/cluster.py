"""Playing an experiment's games on a Dask cluster. Only this machine writes results."""

# mypy: allow-untyped-calls
# Dask's client is only partly typed.

import logging
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Client, Future, KilledWorker, as_completed

from tickscope.arena.experiments.plan import Entrant, Trial
from tickscope.arena.experiments.playing import Played, play_trial
from tickscope.arena.experiments.runner import Venue
from tickscope.arena.workers.worker import Worker, WorkerLimits
from tickscope.engine import InputError

_IN_FLIGHT = 1000  # Games. Enough to fill a large cluster, and few enough for its scheduler.

Code = dict[str, bytes]
"""An agent's source files, by their paths from its folder."""


def dask_cluster(address: str) -> Venue:
    def play(trials: Iterable[Trial], limits: WorkerLimits) -> Generator[Played]:
        with _connect(address) as client:
            try:
                yield from _play_all(client, trials, limits)
            except (CancelledError, KilledWorker, OSError, RuntimeError, ImportError) as error:
                raise InputError(
                    f"The cluster at {address} failed: {error}\n"
                    "Its scheduler and workers all need this release of tickscope. "
                    "The same command goes on from the games that are stored."
                ) from None

    return play


def _connect(address: str) -> Client:
    # A lost scheduler gets our one message, and not the client's tracebacks of trying again.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"There is no Dask scheduler at {address}: {error}") from None


def _play_all(client: Client, trials: Iterable[Trial], limits: WorkerLimits) -> Generator[Played]:
    codes: dict[str, Code] = {}

    def submit(trial: Trial) -> Future[Played]:
        if trial.entrant.name not in codes:
            codes[trial.entrant.name] = _code_of(trial.entrant)
        future: Future[Played] = client.submit(
            _play_game, trial, codes[trial.entrant.name], limits, pure=False, priority=-trial.row
        )
        return future

    waiting = map(submit, trials)
    # Dask gives a lost worker's games to another, and reports each future once.
    under_way = as_completed(list(islice(waiting, _IN_FLIGHT)), loop=client.loop)
    for ended in under_way:
        yield ended.result()
        under_way.update(list(islice(waiting, 1)))


def _code_of(entrant: Entrant) -> Code:
    if entrant.file is None:
        return {}
    folder = entrant.file.parent
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in entrant.sources}


def _play_game(trial: Trial, code: Code, limits: WorkerLimits) -> Played:
    """Runs on a Dask worker. A process of its own keeps the agent from harming that worker."""
    worker = Worker(limits)
    with TemporaryDirectory(prefix="tickscope-") as folder:
        try:
            return play_trial(_with_code(trial, code, Path(folder)), worker)
        finally:
            worker.stop()


def _with_code(trial: Trial, code: Code, folder: Path) -> Trial:
    entrant = trial.entrant
    if entrant.file is None or entrant.file.exists():  # A shared disk has its data files too.
        return trial
    for name, content in code.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return replace(trial, entrant=entrant.model_copy(update={"file": folder / entrant.file.name}))
