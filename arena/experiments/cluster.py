"""Playing an experiment's games on a Dask cluster. Only this machine writes results."""

# mypy: allow-untyped-calls
# Dask's client is only partly typed.

import logging
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from copy import copy
from itertools import islice

from distributed import Client, Future, KilledWorker, as_completed

from tickscope.arena.experiments.cluster_files import Bundle, play_with_bundle
from tickscope.arena.experiments.experiment import Trial
from tickscope.arena.experiments.runner import Executor
from tickscope.arena.experiments.trials import TrialResult
from tickscope.arena.file_uses import MAX_HASHED_BYTES, FileUse
from tickscope.arena.workers.worker import WorkerLimits
from tickscope.engine import InputError

_IN_FLIGHT = 1000  # Games. Enough to fill a large cluster, and few enough for its scheduler.


def dask_executor(address: str) -> Executor:
    def play(trials: Iterable[Trial], limits: WorkerLimits) -> Generator[TrialResult]:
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


def _play_all(
    client: Client, trials: Iterable[Trial], limits: WorkerLimits
) -> Generator[TrialResult]:
    bundles: dict[str, Bundle] = {}
    uploads: dict[
        str, Future[Bundle]
    ] = {}  # So that a bundle travels once, and not with each game.
    sent: dict[Future[TrialResult], tuple[Trial, Bundle]] = {}

    def upload(name: str, bundle: Bundle) -> None:
        # A task, since the scheduler can repeat that for a lost worker, unlike a `scatter`.
        bundles[name], uploads[name] = bundle, client.submit(copy, bundle, pure=False)

    def submit(trial: Trial) -> Future[TrialResult]:
        config = trial.config
        if config.name not in bundles:
            upload(config.name, Bundle.of(config))
        future: Future[TrialResult] = client.submit(
            play_with_bundle, trial, uploads[config.name], limits, pure=False, priority=-trial.row
        )
        sent[future] = (trial, bundles[config.name])
        return future

    waiting = map(submit, trials)
    # Dask gives a lost worker's games to another, and reports each future once.
    under_way = as_completed(list(islice(waiting, _IN_FLIGHT)), loop=client.loop)
    for ended in under_way:
        result, (trial, bundle) = ended.result(), sent.pop(ended)
        if differing := [use for use in result.file_uses if use.has_changed]:
            _check_sendable(trial, bundle, differing)
            upload(trial.config.name, bundles[trial.config.name].extended(differing))
            under_way.add(submit(trial))
        else:
            yield result
            under_way.update(list(islice(waiting, 1)))


def _check_sendable(trial: Trial, bundle: Bundle, differing: list[FileUse]) -> None:
    if bundle.extended(differing).uses == bundle.uses:
        raise InputError(
            f"{differing[0].path}, which {trial.config.name} uses, is not the same on a worker as "
            "here. It cannot be sent: the agent names it by its full path, or it is larger than "
            f"{MAX_HASHED_BYTES // 10**6} MB. Give every worker the agent's folder and that file, "
            "at the same paths and with the same times of modification."
        )
