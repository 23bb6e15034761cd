"""Keeping an experiment from replacing files in its folder that tickscope did not write.

The digest of each file of a report is noted in the folder. So a file of the same name that is the
user's own, or one of ours that the user has edited, is told apart and left alone.
"""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote

from tickscope.arena.experiments.agent_files import AGENT_FILES
from tickscope.arena.experiments.measures_table import MEASURES_FILE
from tickscope.arena.experiments.store import EXPERIMENT_FILE, ROWS_FILE, Store
from tickscope.arena.files import check_writable, write_whole
from tickscope.engine import InputError
from tickscope.engine.writing import refuse_if_protected, writing

DIGESTS_FILE = ".tickscope-digests"
MARKS_FILE = "marks.xlsx"
STUDENTS_FOLDER = "students"

# Version 1 noted no digests, so its files are known by these patterns.
_REPORT_FILES = {
    "tables.md": rb"## Overall\r?\n",
    "tables.tex": rb"% Needs \\usepackage\{booktabs\}\r?\n",
    "boxplots.svg": rb"<\?xml (?=.*#4f46e5).*>Mean ticks<",
    "boxplots.pdf": rb"%PDF(?!.*/CreationDate)(?=.*/MediaBox \[ 0 0 720 ).*/Creator \(Matplotlib",
    "report.html": rb'<!doctype html>.* tickscope</title>\s*<link rel="icon" href="data:,">',
}


def check_folder(folder: Path) -> None:
    """Refuse now, before any game is played, what could not be written afterwards."""
    with writing(folder):
        if folder.is_file():
            raise InputError(f"{folder} cannot be written: it is a file, not a folder.")
        for name in (*_REPORT_FILES, MEASURES_FILE):
            _check_report_file(folder / name)
        refuse_if_protected(folder / DIGESTS_FILE)
        if (folder / EXPERIMENT_FILE).exists():
            Store.open(folder)  # Raises for one that is not ours.
        else:
            named = (folder / name for name in (ROWS_FILE, AGENT_FILES, ".lock"))
            for path in (*named, *folder.glob("runs/[0-9]*.json.gz")):
                if path.is_file() and path.stat().st_size:
                    raise _refusal(path)


def check_class_folder(folder: Path, page_names: Iterable[str]) -> None:
    """The same for the marks and the students' pages."""
    pages = folder / STUDENTS_FOLDER
    with writing(folder):
        if pages.is_file():
            raise _refusal(pages)
        for path in (folder / MARKS_FILE, *(pages / name for name in page_names)):
            _check_report_file(path)


def check_tuning_folder(folder: Path) -> None:
    """Each generation is an experiment in a folder of its own, and so is the test at the end."""
    for stage in (*sorted(folder.glob("generation-[0-9]*")), folder / "held-out"):
        check_folder(stage)


def write_report_file(path: Path, content: bytes) -> None:
    with writing(path):
        _check_report_file(path)
        # First, and with the file that it replaces, so that a kill at any moment leaves one of ours.
        versions = [content, path.read_bytes()] if path.is_file() else [content]
        new = {_digest(each) for each in versions} - _noted_digests(path)
        with path.with_name(DIGESTS_FILE).open("a", encoding="ascii") as file:
            file.writelines(f"{quote(path.name)} {digest}\n" for digest in sorted(new))
    write_whole(path, content)


def remove_report_files(paths: Iterable[Path]) -> None:
    """Those that are as tickscope wrote them."""
    for path in list(paths):
        with writing(path):
            if path.is_file() and _digest(path.read_bytes()) in _noted_digests(path):
                path.unlink()


def remove_report(folder: Path) -> None:
    """All that was worked out from the rows, the marks and the students' pages included."""
    named = (folder / name for name in (MARKS_FILE, MEASURES_FILE, *_REPORT_FILES))
    remove_report_files([*named, *(folder / STUDENTS_FOLDER).glob("*.html")])


def _check_report_file(path: Path) -> None:
    if path.is_file() and not _is_ours(path):
        raise _refusal(path)
    if path.exists() or path.is_symlink():
        check_writable(path)


def _is_ours(path: Path) -> bool:
    content = path.read_bytes()
    if not content.strip():
        return True
    if digests := _noted_digests(path):
        return _digest(content) in digests
    if path.name not in _REPORT_FILES or not path.with_name(EXPERIMENT_FILE).exists():
        return False
    return re.match(_REPORT_FILES[path.name], content, re.DOTALL) is not None


def _noted_digests(path: Path) -> set[str]:
    notes = path.with_name(DIGESTS_FILE)
    lines = notes.read_text("ascii", errors="replace").splitlines() if notes.exists() else []
    noted = (line.partition(" ") for line in lines)
    # Some disks take Ana.html for ana.html.
    return {digest for name, _, digest in noted if unquote(name).lower() == path.name.lower()}


def _digest(content: bytes) -> str:
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()  # Git may change line endings.


def _refusal(path: Path) -> InputError:
    return InputError(
        f"{path} is not as tickscope wrote it, so it will not be replaced. "
        "Move it away, or give another folder with --out."
    )
