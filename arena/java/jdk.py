"""Finding the user's JDK."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tickscope.arena.failures import ArenaError

OLDEST = 11

_EXE = ".exe" if sys.platform == "win32" else ""
_LIBRARY = {"win32": "bin/server/jvm.dll", "darwin": "lib/server/libjvm.dylib"}.get(
    sys.platform, "lib/server/libjvm.so"
)
_HOW_TO_INSTALL = {
    "win32": "winget install Microsoft.OpenJDK.21",
    "darwin": "brew install --cask temurin",
}.get(sys.platform, "sudo apt install default-jdk")
_PROCESSORS = {"amd64": "x86_64", "x86_64": "x86_64", "arm64": "aarch64", "aarch64": "aarch64"}


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: str

    @property
    def javac(self) -> Path:
        return self.home / "bin" / f"javac{_EXE}"

    @property
    def java(self) -> Path:
        return self.home / "bin" / f"java{_EXE}"

    @property
    def library(self) -> Path:
        """The JVM, as a shared library."""
        return self.home / _LIBRARY

    @property
    def major(self) -> int:
        """Java 8 calls itself 1.8."""
        return int(re.findall(r"\d+", self.version.removeprefix("1."))[0])


def find_jdk() -> Jdk:
    """The first that will do: JAVA_HOME's, the PATH's, or one that an installer or IntelliJ has left."""
    rejected = []
    for home in _homes():
        release = _release_of(home)
        if "JAVA_VERSION" not in release:
            continue
        jdk = Jdk(home, release["JAVA_VERSION"])
        problem = _problem_of(jdk, release.get("OS_ARCH", ""))
        if not problem:
            return jdk
        rejected.append(f"the Java in {home} {problem}")
    found = rejected[0] if rejected else "none was found"
    raise ArenaError(
        f"A Java agent needs a JDK, version {OLDEST} or later, and {found}: "
        f"install one with `{_HOW_TO_INSTALL}`, or set JAVA_HOME to yours."
    )


def locale_for_java() -> dict[str, str]:
    """What to add to its environment. In the C locale it cannot open a path with an accent."""
    return {"LC_ALL": "C.UTF-8"} if os.environ.get("LC_ALL") in ("C", "POSIX") else {}


def _problem_of(jdk: Jdk, processor: str) -> str:
    if jdk.major < OLDEST:
        return f"is version {jdk.major}"
    if not (jdk.javac.is_file() and jdk.library.is_file()):
        return "has no compiler"
    theirs, ours = _PROCESSORS.get(processor), _PROCESSORS.get(platform.machine().lower())
    if theirs and ours and theirs != ours:  # The JVM runs inside Python's process.
        return f"is for {theirs} while Python is for {ours}"
    return ""


def _release_of(home: Path) -> dict[str, str]:
    try:
        text = (home / "release").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return {}
    return dict(re.findall(r'^(\w+)="(\d[^"]*|\w+)"', text, re.MULTILINE))


def _homes() -> Iterator[Path]:
    if given := os.environ.get("JAVA_HOME", "").strip('" '):
        yield Path(given).expanduser().absolute()
    for name in ("javac", "java"):
        if program := shutil.which(name):
            yield Path(program).resolve().parent.parent
    if program := shutil.which("java"):
        yield from _home_according_to(program)
    yield from sorted(Path(os.path.expanduser("~/.jdks")).glob("*"), reverse=True)  # noqa: PTH111
    if programs := os.environ.get("PROGRAMFILES"):
        yield from sorted(Path(programs).glob("*/jdk*"), reverse=True)


def _home_according_to(java: str) -> Iterator[Path]:
    """On macOS, on Windows and under version managers, the PATH holds only a launcher."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = [java, "-XshowSettings:properties", "-version"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
        if found := re.search(rb"java\.home = (.+)", done.stderr):
            yield Path(os.fsdecode(found[1].strip()))
