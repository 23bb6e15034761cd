"""Running javac on tidy copies of the user's sources, and caching what it makes or says."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tickscope.arena.failures import ArenaError, Failure
from tickscope.arena.file_uses import fingerprint
from tickscope.arena.java import cache
from tickscope.arena.java.jdk import Jdk, locale_for_java
from tickscope.arena.java.sources import Source

_JVM_OPTIONS = (
    *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"),  # It runs only briefly.
    *("-Duser.language=en", "-Dfile.encoding=UTF-8"),
    *("-Dsun.stderr.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
)
_OPTIONS = (
    *("-g", "-proc:none", "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "20", "-Xprefer:source"),
    "-XDstringConcat=inline",  # Or each `+` of strings takes milliseconds when it first runs.
)
_NOT_AN_ERROR = re.compile(r"^(Note: |Picked up ).*\n", re.MULTILINE)
_PLACE = re.compile(r"^(?:.*[/\\])?staged-sources[/\\](.+\.java)(?=:\d+: )", re.MULTILINE)
_FIRST_ERROR = re.compile(r"^(.+\.java):(\d+): error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.M)
_MAX_TIMESTEPS = re.compile(r"(\bint\s+MAX_TIMESTEPS\s*=)([^;,]+);")


@dataclass(frozen=True)
class Compiled:
    classes: Path
    sources: list[Source]
    resources: list[Path]
    failure: Failure | None


@dataclass(frozen=True)
class Compilation:
    jdk: Jdk
    targets: Sequence[Source]
    available: Sequence[Source]  # Compiled only if the targets need them.
    class_path: Sequence[Path] = ()  # Jars, and classes from the cache.
    resources: Mapping[str, Path] = field(default_factory=dict)

    def run(self) -> Compiled:
        sources = {each.proper_path: each for each in (*self.available, *self.targets)}
        key = cache.key_of(
            self.jdk,
            _OPTIONS,
            [each.proper_path for each in self.targets],
            [(name, _staged_text(each)) for name, each in sources.items()],
            [fingerprint(each, "read") if each.is_file() else each for each in self.class_path],
            [(name, fingerprint(path, "read")) for name, path in self.resources.items()],
        )
        entry = cache.entry(key, lambda folder: self._compile(sources, folder))
        errors = (entry / "errors.txt").read_text(encoding="utf-8")
        failure = _failure(errors, sources) if errors else None
        return Compiled(entry / "classes", [*sources.values()], [*self.resources.values()], failure)

    def _compile(self, sources: Mapping[str, Source], entry: Path) -> None:
        classes = entry / "classes"
        classes.mkdir()
        with tempfile.TemporaryDirectory(dir=entry, ignore_cleanup_errors=True) as scratch:
            for name, source in sources.items():
                _write(Path(scratch, "staged-sources", name), _staged_text(source).encode())
            errors = self._run_javac(Path(scratch))
        for name, path in self.resources.items():
            _write(classes / name, path.read_bytes())
        _write(entry / "errors.txt", errors.encode())

    def _run_javac(self, folder: Path) -> str:
        """Its error messages, if any."""
        class_path = os.pathsep.join(["../classes", *map(str, self.class_path)])
        arguments = [
            *_OPTIONS,
            *("-d", "../classes", "-sourcepath", "staged-sources", "-classpath", class_path),
            *(f"staged-sources/{each.proper_path}" for each in self.targets),
        ]
        # On Windows a command line is short, and reaches Java only in the letters of a code page.
        _write(folder / "arguments", "\n".join(map(_quoted, arguments)).encode(errors="replace"))
        command = [str(self.jdk.javac), *(f"-J{option}" for option in _JVM_OPTIONS), "@arguments"]
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                env=os.environ | locale_for_java(),
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
        except OSError as error:
            raise ArenaError(f"{self.jdk.javac} cannot be run: {error.strerror}.") from None
        output = (done.stderr + done.stdout).decode(errors="replace").replace("\r\n", "\n")
        errors = _NOT_AN_ERROR.sub("", output) if done.returncode else ""
        # Only the sources' own errors may be cached.
        if done.returncode and (not _PLACE.search(errors) or "error while writing" in errors):
            raise ArenaError(f"javac failed with status {done.returncode}. {errors[:1000]}".strip())
        return errors


def _quoted(argument: str) -> str:
    """For javac's file of arguments."""
    escaped = argument.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def _staged_text(source: Source) -> str:
    """A project's own MAX_TIMESTEPS becomes that of the game in hand, as ours is."""
    if source.path.name != "CompetitionParameters.java":
        return source.text
    return _MAX_TIMESTEPS.sub(r'\1 Integer.getInteger("tickscope.maxTicks",\2);', source.text)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _failure(errors: str, sources: Mapping[str, Source]) -> Failure:
    def users_path(place: re.Match[str]) -> str:
        source = sources.get(place[1].replace("\\", "/"))
        return str(source.path) if source else place[1]

    text = _PLACE.sub(users_path, errors)
    first = _FIRST_ERROR.search(text)
    if not first:
        return Failure("It does not compile.", text)
    file, line, problem, symbol = first.groups()
    detail = f": {symbol}" if symbol else ""
    return Failure(f"{Path(file).name}:{line}: {problem}{detail}", text)
