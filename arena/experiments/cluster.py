"""Playing an experiment's games on a Dask cluster. Only this machine writes results."""

# mypy: allow-untyped-calls
# Dask's client is only partly typed.

import logging
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import closing
from itertools import islice

from distributed import Client, Future, KilledWorker, as_completed

from tickscope.arena.experiments.cluster_files import Bundle, play_with_bundle
from tickscope.arena.experiments.plan import Trial
from tickscope.arena.experiments.playing import Played
from tickscope.arena.experiments.runner import Venue
from tickscope.arena.file_uses import MAX_HASHED_BYTES, FileUse
from tickscope.arena.workers.worker import Worker, WorkerLimits
from tickscope.engine import InputError

_IN_FLIGHT = 1000  # Games. Enough to fill a large cluster, and few enough for its scheduler.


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
    bundles: dict[str, Bundle] = {}
    sent: dict[Future[Played], tuple[Trial, Bundle]] = {}

    def submit(trial: Trial) -> Future[Played]:
        entrant = trial.entrant
        if entrant.name not in bundles:
            bundles[entrant.name] = Bundle().extended(
                FileUse(path, "read") for path in entrant.sources
            )
        bundle = bundles[entrant.name]
        future: Future[Played] = client.submit(
            _play_game, trial, bundle, limits, pure=False, priority=-trial.row
        )
        sent[future] = (trial, bundle)
        return future

    waiting = map(submit, trials)
    # Dask gives a lost worker's games to another, and reports each future once.
    under_way = as_completed(list(islice(waiting, _IN_FLIGHT)), loop=client.loop)
    for ended in under_way:
        played, (trial, bundle) = ended.result(), sent.pop(ended)
        if differing := [use for use in played.file_uses if use.has_changed]:
            _check_sendable(trial, bundle, differing)
            bundles[trial.entrant.name] = bundles[trial.entrant.name].extended(differing)
            under_way.add(submit(trial))
        else:
            yield played
            under_way.update(list(islice(waiting, 1)))


def _check_sendable(trial: Trial, bundle: Bundle, differing: list[FileUse]) -> None:
    if bundle.extended(differing).uses == bundle.uses:
        raise InputError(
            f"{differing[0].path}, which {trial.entrant.name} uses, is not the same on a worker as "
            "here. It cannot be sent: the agent names it by its full path, or it is larger than "
            f"{MAX_HASHED_BYTES // 10**6} MB. Give every worker the agent's folder and that file, "
            "at the same paths and with the same times of modification."
        )


def _play_game(trial: Trial, bundle: Bundle, limits: WorkerLimits) -> Played:
    """Runs on a Dask worker. A process of its own keeps the agent from harming that worker."""
    with closing(Worker(limits)) as worker:
        return play_with_bundle(trial, bundle, worker)
