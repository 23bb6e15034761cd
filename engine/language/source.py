"""A game or level file as text."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from tickscope.engine.errors import Reporter
from tickscope.engine.limits import MAX_FILE_BYTES

UNDECODABLE = "\N{REPLACEMENT CHARACTER}"
NOT_UTF8 = "this is not UTF-8 text. Save the file as UTF-8."
_TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes."


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            # Bytes that are not UTF-8 do no harm in a comment. Elsewhere the parsers report them.
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                return cls(str(path), file.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise Reporter(str(path)).refusal(None, f"cannot be read: {error.strerror}.") from None

    def lines(self) -> list[str]:
        if len(self.text) > MAX_FILE_BYTES:
            raise Reporter(self.name).refusal(None, _TOO_LARGE)
        lines = re.split(r"\r\n|\r|\n", unicodedata.normalize("NFC", self.text))
        return lines if lines[-1] else lines[:-1]
