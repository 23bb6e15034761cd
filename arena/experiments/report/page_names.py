"""A file name for each student's page, which is theirs alone on Linux, macOS and Windows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from tickscope.arena.experiments.experiment import Student

_REFUSED = re.compile(r'[<>:"/\\|?*]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_MAX_LENGTH = 55  # Characters, of up to four bytes each.


def page_names(students: Sequence[Student]) -> list[str]:
    """Namesakes are told apart by a hash, since numbers would pass from one to another."""
    stems = [_stem(student.name) for student in students]
    uses = Counter(map(_folded, stems))
    names = []
    for student, stem in zip(students, stems, strict=True):
        digest = sha256(ascii(student.path.as_posix()).encode()).hexdigest()[:8]
        names.append(f"{stem}.html" if uses[_folded(stem)] == 1 else f"{stem}-{digest}.html")
    return names


def _stem(name: str) -> str:
    stem = _REFUSED.sub("_", unicodedata.normalize("NFC", name)[:_MAX_LENGTH])
    return f"_{stem}" if _DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    return stem.upper().casefold()  # Windows compares names in upper case.
