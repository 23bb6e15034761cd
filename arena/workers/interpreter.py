"""Starting another Python like this one, as a single process whose id is known."""

import os
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

# Sets of strings iterate in the same order in every worker, so that runs repeat.
REPEATABLE_ENVIRONMENT = {"PYTHONHASHSEED": "0"}


def start_python(arguments: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """`options` are those of `Popen`."""
    program, environment = sys.executable, os.environ | REPEATABLE_ENVIRONMENT
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # There a venv's python.exe only launches the real one, so its memory, its time and its id
        # would be the wrong ones. multiprocessing goes round it in the same way.
        program = vars(sys)["_base_executable"]
        environment["__PYVENV_LAUNCHER__"] = sys.executable
    return subprocess.Popen([program, "-P", *arguments], env=environment, **options)
