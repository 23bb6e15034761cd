"""Run the tests of the compiled code under GCC's address and undefined-behaviour sanitizers.

It builds a second copy of the package in build/sanitized. Arguments go to pytest: `-m long` runs
the larger sets of generated games and damaged files.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build" / "sanitized"
SANITIZERS = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
COMPILED_TESTS = ["tests/engine", "tests/agents/champion"]


def build() -> None:
    command = [sys.executable, "setup.py", "-q", "build"]
    command += ["--build-lib", BUILD / "lib", "--build-temp", BUILD / "temp"]
    flags = {"CFLAGS": SANITIZERS, "LDFLAGS": SANITIZERS}
    subprocess.run(command, cwd=ROOT, env=os.environ | flags, check=True)


def run_tests(arguments: list[str]) -> int:
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    environment = os.environ | {
        "LD_PRELOAD": runtime,
        "ASAN_OPTIONS": "detect_leaks=0",  # Python itself frees little at exit.
        "PYTHONMALLOC": "malloc",  # So that the tables, which are bytearrays, are guarded too.
        "PYTHONPATH": str(BUILD / "lib"),
    }
    # Capturing by descriptor would swallow a sanitizer's last words.
    command = [sys.executable, "-m", "pytest", "--capture=sys", *COMPILED_TESTS, *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode


if __name__ == "__main__":
    build()
    sys.exit(run_tests(sys.argv[1:]))
