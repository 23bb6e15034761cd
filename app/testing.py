"""The real server in a process of its own, for tests, benchmarks and scripts."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

_EXIT_SECONDS = 60


class Server:
    """`tickscope serve` as users start it. Without a `home` it has a data folder of its own."""

    def __init__(
        self, *arguments: str | Path, home: Path | None = None, python: str | Path = sys.executable
    ) -> None:
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self._command = [python, "-P", "-m", "tickscope", "--no-browser", *arguments]
        self.home = home or Path(self._scratch.name)
        self.start(port=0)

    def start(self, port: int | None = None, *more: str) -> None:
        """Again on the same port, unless another is given."""
        self.process = subprocess.Popen(
            [*self._command, f"--port={self.port if port is None else port}", *more],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"TICKSCOPE_HOME": str(self.home)},
        )
        assert self.process.stdout is not None
        self.output = self.process.stdout
        self.first_line = self.output.readline()
        self.port: int = int(re.findall(r":(\d+)/", self.first_line)[0])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, ending: int = signal.SIGTERM) -> None:
        self.process.send_signal(ending)
        self.process.wait(_EXIT_SECONDS)
        self.output.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._scratch.cleanup()
