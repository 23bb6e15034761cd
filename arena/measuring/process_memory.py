"""How far a process has grown since an agent came into it. Asking costs the agent no time."""

import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    """In bytes."""

    resident: int
    peak: int
    code: int  # The resident part of its libraries, which are read in as they are first run.

    @classmethod
    def now(cls) -> "Usage":
        memory = psutil.Process().memory_info()
        return cls(memory.rss, _peak(), getattr(memory, "shared", 0))


@cache
def baseline() -> Usage:
    """As the first call found it. A later game fills what an earlier one has freed."""
    return Usage.now()


def peak_growth() -> int:
    before, now = baseline(), Usage.now()
    most = now.peak if now.peak > before.peak else now.resident
    return max(0, most - before.resident - (now.code - before.code))


def _peak() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    if sys.platform == "linux":  # There `ru_maxrss` starts from the parent's.
        found = re.search(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes())
        return int(found[1]) * 1024 if found else 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
