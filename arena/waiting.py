"""Waiting so that Ctrl-C is heard. On Windows it wakes no wait, and is seen only once one ends."""

import subprocess
from collections.abc import Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import TypeVar

_POLL_SECONDS = 0.1

Result = TypeVar("Result")


def first_done(futures: Collection[Future[Result]]) -> Future[Result]:
    while True:
        if done := wait(futures, _POLL_SECONDS, FIRST_COMPLETED).done:
            return done.pop()


def results_as_done(futures: Collection[Future[Result]]) -> Iterator[Result]:
    waiting = set(futures)
    while waiting:
        future = first_done(waiting)
        waiting.remove(future)
        yield future.result()


def wait_for_exit(process: "subprocess.Popen[bytes]") -> None:
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
