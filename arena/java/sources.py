"""Reading just enough of a Java source file to tell what it declares and what it may use."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_COMMENT = r"//[^\r\n]*|/\*.*?\*/"
_LITERAL = r'"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\r\n])*"' + r"|'(?:\\.|[^'\\\r\n])*'"
_NAME = r"[\w$]+(?:\s*\.\s*[\w$]+)*"

_COMMENT_OR_LITERAL = re.compile(f"{_COMMENT}|{_LITERAL}", re.DOTALL)
_PACKAGE = re.compile(rf"(?:\s|{_COMMENT})*+package\s+({_NAME})", re.DOTALL)
_WHOLE_PACKAGE_IMPORT = re.compile(rf"\bimport\s+({_NAME})\s*\.\s*\*")
_BRACE_OR_TYPE = re.compile(
    r"[{}]|\b(public\s+(?:[\w-]+\s+)*?)?(?:class|interface|enum|record)\s+([\w$]+)"
)


def read_source(path: Path) -> str:
    return decode_source(path.read_bytes())


def decode_source(content: bytes) -> str:
    """Editors on Windows have long saved Java as cp1252, and a project often holds both kinds."""
    from bs4.dammit import UnicodeDammit  # It is slow to import, and Python agents never need it.

    if not content:
        return ""
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return text or ""


@dataclass(frozen=True)
class Source:
    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "Source":
        return cls(path, read_source(path))

    @cached_property
    def package(self) -> str:
        found = _PACKAGE.match(self.text)
        return _without_spaces(found[1]) if found else ""

    @cached_property
    def types(self) -> list[str]:
        """The simple names of its top-level types. The one that the file is about comes first."""
        ranks: dict[str, tuple[bool, bool]] = {}
        depth = 0
        for found in _BRACE_OR_TYPE.finditer(self._code):
            if not found[2]:
                depth += 1 if found[0] == "{" else -1
            elif depth == 0:
                ranks[found[2]] = (not found[1], found[2] != self.path.stem)
        return sorted(ranks, key=ranks.__getitem__) or [self.path.stem]

    @property
    def class_name(self) -> str:
        return qualified(self.package, self.types[0])

    @property
    def proper_path(self) -> str:
        """Where javac expects it under a source root, and what stack traces call it."""
        return self.class_name.replace(".", "/") + ".java"

    @cached_property
    def names(self) -> set[str]:
        """Every name in its code, such as `x`, `Node` and `tools.Utils.choice`."""
        return {_without_spaces(name) for name in set(re.findall(_NAME, self._code))}

    @cached_property
    def visible_packages(self) -> list[str]:
        """Those whose types it can use by their simple names."""
        imported = _WHOLE_PACKAGE_IMPORT.findall(self._code)
        return [self.package, *map(_without_spaces, imported)]

    @cached_property
    def strings(self) -> set[str]:
        found = _COMMENT_OR_LITERAL.findall(self.text)
        return {each.strip('"') for each in found if each.startswith('"')}

    def mentions(self, *words: str) -> bool:
        return any(word in self._code for word in words)

    @cached_property
    def _code(self) -> str:
        return _COMMENT_OR_LITERAL.sub(" ", self.text)


def qualified(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name


def _without_spaces(name: str) -> str:
    return "".join(name.split())
