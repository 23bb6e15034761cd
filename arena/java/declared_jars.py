"""The jars that a project's build or IDE settings name, if they are on this machine already."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

_SETTINGS = ("pom.xml", "build.gradle*", ".classpath", "*.iml", ".idea/libraries/*.xml")
_PATH_IN_IDE = re.compile(r'"(?:jar://)?(?:\$(?:PROJECT|MODULE)_DIR\$/)?([^"]+\.jar)(?:!/)?"')
_GRADLE_COORDINATES = re.compile(r"""["']([\w.-]+):([\w.-]+):([\w.-]+)["']""")


def settings_files(folder: Path) -> list[Path]:
    return [
        file for pattern in _SETTINGS for file in sorted(folder.glob(pattern)) if file.is_file()
    ]


def declared_jars(folder: Path) -> Iterator[Path]:
    """Nothing is downloaded, and the dependencies of a dependency are not followed."""
    for file in settings_files(folder):
        with suppress(OSError, ElementTree.ParseError):
            if file.name == "pom.xml":
                for coordinates in _maven_dependencies(file):
                    yield from _downloaded(*coordinates)
                continue
            text = file.read_text(encoding="utf-8", errors="replace")
            yield from (
                Path(os.path.normpath(folder / path)) for path in _PATH_IN_IDE.findall(text)
            )
            for coordinates in _GRADLE_COORDINATES.findall(text):
                yield from _downloaded(*coordinates)


def _maven_dependencies(pom: Path) -> Iterator[list[str]]:
    root = ElementTree.parse(pom)

    def expanded(text: str) -> str:
        for each in root.iterfind("{*}properties/*"):
            text = text.replace("${" + each.tag.rpartition("}")[2] + "}", each.text or "")
        return text.strip()

    for dependency in root.iterfind("{*}dependencies/{*}dependency"):
        parts = ("{*}groupId", "{*}artifactId", "{*}version")
        yield [expanded(dependency.findtext(part, "")) for part in parts]


def _downloaded(group: str, artifact: str, version: str) -> Iterator[Path]:
    home, name = Path(os.path.expanduser("~")), f"{artifact}-{version}.jar"  # noqa: PTH111
    yield Path(home, ".m2/repository", *group.split("."), artifact, version, name)
    by_gradle = Path(home, ".gradle/caches/modules-2/files-2.1", group, artifact, version)
    yield from (folder / name for folder in sorted(by_gradle.glob("*")))
