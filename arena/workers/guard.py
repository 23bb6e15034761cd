"""Ending a worker, with all that its agent has started, once the worker or its owner has ended.

A worker cannot see to that itself: it may have crashed, and none of its threads runs during a C call
that holds the GIL. Nor can its owner, who may have been killed. So each worker starts this file as
a small process of its own, which watches both.
"""

import ctypes
import os
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_POLL_SECONDS = 0.2


def start_guard(owner: int, *, reads_terminal: bool = False) -> None:
    """Called by the worker, before any code of an agent's."""
    if not reads_terminal:  # Only its owner's process group may do that.
        _gather_descendants()
    subprocess.Popen(
        [sys.executable, "-P", __file__, str(owner), str(os.getpid())],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )


def kill_with_descendants(worker: int) -> None:
    """The caller may be the worker or its guard, and then ends too."""
    for process in _descendants(worker):  # Some may have left the worker's process group.
        with suppress(psutil.Error):
            process.kill()
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            kill = os.kill if _shares_a_group(worker) else os.killpg
            kill(worker, signal.SIGKILL)


def _shares_a_group(worker: int) -> bool:
    with suppress(ProcessLookupError):
        return sys.platform != "win32" and os.getpgid(worker) != worker
    return False


def _descendants(worker: int) -> list[psutil.Process]:
    """Without the caller, and without the launcher that is its parent in a venv on Windows."""
    try:
        found = psutil.Process(worker).children(recursive=True)
    except psutil.Error:
        return []
    return [process for process in found if process.pid not in (os.getpid(), os.getppid())]


def _gather_descendants() -> None:
    """Keep what this process starts in one group, which can be ended even when they are orphans."""
    if sys.platform == "win32":
        # A job object. Windows ends its members when its only handle closes, with this process.
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        extended_limit_information, kill_on_job_close = 9, 0x2000
        limits = struct.pack("2qI2NIN2I6Q4N", 0, 0, kill_on_job_close, *[0] * 16)
        kernel.SetInformationJobObject(job, extended_limit_information, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
    else:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # The group may still write to the terminal.


def _is_alive(process: psutil.Process) -> bool:
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def _watch(owner: int, worker: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.NoSuchProcess):
        watched = [psutil.Process(owner), psutil.Process(worker)]
        while all(map(_is_alive, watched)):
            time.sleep(_POLL_SECONDS)
    kill_with_descendants(worker)


if __name__ == "__main__":
    _watch(*map(int, sys.argv[1:]))
