"""Compiles the given Java files with every warning as an error, for the oldest Java that we support."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tickscope.arena.java.jdk import OLDEST, find_jdk
from tickscope.arena.java.sources import Source


def in_batches(files: list[Path]) -> list[list[Path]]:
    """As few as possible. Agents in different folders may declare the same class."""
    batches: list[dict[str, Path]] = []
    for folder in sorted({file.parent for file in files}):
        classes = {Source.read(file).class_name: file for file in files if file.parent == folder}
        batch = next((each for each in batches if each.keys().isdisjoint(classes)), None)
        if batch is None:
            batches.append(classes)
        else:
            batch.update(classes)
    return [list(batch.values()) for batch in batches]


def main() -> None:
    javac = [str(find_jdk().javac), "--release", str(OLDEST), "-encoding", "UTF-8"]
    for batch in in_batches([Path(name) for name in sys.argv[1:]]):
        with tempfile.TemporaryDirectory() as classes:
            options = ["-Xlint:all", "-Werror", "-sourcepath", "java", "-d", classes]
            if status := subprocess.call([*javac, *options, *batch]):
                sys.exit(status)


if __name__ == "__main__":
    main()
