"""Playing an experiment's games on a Dask cluster. Only this machine writes results."""

# mypy: allow-untyped-calls
# Dask's client is only partly typed.

import logging
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from copy import copy
from itertools import islice

from distributed import Client, Future, KilledWorker, as_completed

from tickscope.arena.experiments.cluster_files import Bundle, play_with_bundles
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
    sent: dict[Future[TrialResult], tuple[Trial, list[Bundle]]] = {}

    def upload(name: str, bundle: Bundle) -> None:
        # A task, since the scheduler can repeat that for a lost worker, unlike a `scatter`.
        bundles[name], uploads[name] = bundle, client.submit(copy, bundle, pure=False)

    def submit(trial: Trial) -> Future[TrialResult]:
        for config in trial.lineup:
            if config.name not in bundles:
                upload(config.name, Bundle.of(config))
        uploaded = [uploads[name] for name in trial.names]
        future: Future[TrialResult] = client.submit(
            play_with_bundles, trial, uploaded, limits, pure=False, priority=-trial.row
        )
        sent[future] = (trial, [bundles[name] for name in trial.names])
        return future

    def send_differing_files(trial: Trial, used: list[Bundle], result: TrialResult) -> bool:
        """Returns whether there were any."""
        were_any = False
        for name, bundle, seat in zip(trial.names, used, result, strict=True):
            if differing := [use for use in seat.file_uses if use.has_changed]:
                _check_sendable(name, bundle, differing)
                upload(name, bundles[name].extended(differing))
                were_any = True
        return were_any

    waiting = map(submit, trials)
    # Dask gives a lost worker's games to another, and reports each future once.
    under_way = as_completed(list(islice(waiting, _IN_FLIGHT)), loop=client.loop)
    for ended in under_way:
        result, (trial, used) = ended.result(), sent.pop(ended)
        if send_differing_files(trial, used, result):
            under_way.add(submit(trial))
        else:
            yield result
            under_way.update(list(islice(waiting, 1)))


def _check_sendable(agent: str, bundle: Bundle, differing: list[FileUse]) -> None:
    if bundle.extended(differing).uses == bundle.uses:
        raise InputError(
            f"{differing[0].path}, which {agent} uses, is not the same on a worker as "
            "here. It cannot be sent: the agent names it by its full path, or it is larger than "
            f"{MAX_HASHED_BYTES // 10**6} MB. Give every worker the agent's folder and that file, "
            "at the same paths and with the same times of modification."
        )
