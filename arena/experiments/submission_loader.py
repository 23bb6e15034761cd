"""Loading a class's submissions, several at a time, each in a process of its own."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tickscope.arena.experiments.experiment import HungImport
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.submissions import Submission
from tickscope.arena.failures import AgentError, ArenaError, ArenaFailure, Failure
from tickscope.arena.file_uses import INPUTS, FileUse
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.specs import AgentInfo
from tickscope.arena.waiting import results_as_done
from tickscope.arena.workers.describing import describe
from tickscope.arena.workers.worker import Worker, WorkerLimits
from tickscope.engine import InputError

_LEAST_PATIENCE = 1  # Seconds. Loading has to start Python too.


class Loaded(NamedTuple):
    agent: AgentInfo | Failure
    hung_import: HungImport | None = None


@dataclass(frozen=True)
class SubmissionLoader:
    jobs: int = 1
    on_progress: Callable[[int, int], None] = lambda done, total: None
    known_hangs: Sequence[HungImport] = field(default_factory=list)

    def load_all(self, submissions: Sequence[Submission], patience: float) -> list[Loaded]:
        """Raises only for a failure that is not a submission's."""
        if any(each.spec.is_java for each in submissions):
            find_jdk()
        self.on_progress(0, len(submissions))
        # Leaving the stack first ends the imports that the threads are waiting for.
        with ThreadPoolExecutor(self.jobs) as threads, ExitStack() as stack:
            stack.callback(threads.shutdown, wait=False, cancel_futures=True)
            futures = []
            for submission in submissions:
                attempt = stack.enter_context(closing(_Attempt(submission, patience)))
                futures.append(threads.submit(attempt.load, self.known_hangs))
            for done, _ in enumerate(results_as_done(futures), start=1):
                self.on_progress(done, len(submissions))
        return [future.result() for future in futures]


def hangs_in(folder: Path) -> list[HungImport]:
    """Of the submissions that have all their rows. Deleting one gives a submission another try."""
    with suppress(
        InputError
    ):  # There are no results yet, or whoever adds to them will say why not.
        store = Store.open(folder)
        experiment, agents = store.experiment, [row.agent for row in store.rows()]
        return [
            config.hung_import
            for config in experiment.configs
            if config.hung_import
            and agents.count(config.name) == experiment.rows_by_agent[config.name]
        ]
    return []


class _Attempt:
    def __init__(self, submission: Submission, patience: float) -> None:
        self._submission, self._patience = submission, patience
        self._spec = f"{submission.spec.file}:{submission.spec.name}"
        self._uses: list[FileUse] = []
        limits = WorkerLimits(max(patience, _LEAST_PATIENCE))
        self._worker = Worker(limits, on_file_use=lambda _, use: self._uses.append(use))

    def close(self) -> None:
        self._worker.close()

    def load(self, known_hangs: Sequence[HungImport]) -> Loaded:
        for hang in known_hangs:
            is_same = (hang.spec, hang.patience) == (self._spec, self._patience)
            if is_same and not any(use.has_changed for use in hang.file_uses):
                return Loaded(Failure(hang.message, hang.traceback, stopped=True), hang)
        submission, spec = self._submission, self._submission.spec
        try:
            infos = describe(spec) if spec.is_java else self._worker.load(spec)
        except AgentError as error:
            return self._failed(error.failure)
        if len(infos) > 1:
            classes = ", ".join(info.spec.name for info in infos)
            reason = f"{submission.file.name} has several agents, and none is chosen: {classes}"
            return Loaded(Failure(reason))
        return Loaded(infos[0])

    def _failed(self, failure: Failure) -> Loaded:
        if isinstance(failure, ArenaFailure):
            raise ArenaError(f"{self._submission.name} was not loaded. {failure.text}") from None
        inputs = [use for use in self._uses if use.access in INPUTS]
        if not (failure.stopped and inputs):
            return Loaded(failure)
        hang = HungImport(
            spec=self._spec,
            patience=self._patience,
            message=failure.message,
            traceback=failure.traceback,
            file_uses=inputs,
        )
        return Loaded(failure, hang)
