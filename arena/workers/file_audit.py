"""Noticing, inside a worker, each file that its agent imports, reads, looks for or writes.

Python reports what is opened and listed to an audit hook. It reports nothing of a module or a file
that is only looked for, so a finder and wrappers around `exists` and its like see those.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any

from tickscope.arena.file_uses import DECLARED_INPUT, INPUTS, Access, FileUse, fingerprint
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.installed import installed_folders

_EVENTS = frozenset(
    [
        "open",
        "os.listdir",
        "os.scandir",
        "os.rename",
        "os.remove",
        "sqlite3.connect",
        "ctypes.dlopen",
        "tempfile.mkstemp",
        "tempfile.mkdtemp",
    ]
)
_QUESTIONS = ((os.path, ("exists", "isfile", "isdir")), (Path, ("exists", "is_file", "is_dir")))
_IMPORT_SYSTEM = ("importlib", "_frozen_importlib", "zipimport")


def audit_files(
    report: Callable[[FileUse], None], agent_file: Path, ignoring: Iterable[Path]
) -> None:
    """From now on, report the first use of each kind of each file, before it happens."""
    if AgentSpec("", file=agent_file).is_java:  # What Python opens then is only our own doing.
        sys.addaudithook(_Audit(report, ()).on_declaration)
        return
    audit = _Audit(report, [*installed_folders(), *ignoring])
    sys.addaudithook(audit.on_event)
    sys.meta_path.insert(0, audit)
    for owner, names in _QUESTIONS:
        for name in names:
            setattr(owner, name, audit.noting_question(getattr(owner, name)))


class _Audit:
    def __init__(self, report: Callable[[FileUse], None], ignored: Iterable[Path]) -> None:
        self._report = report
        self._first_folder = Path.cwd()
        self._ignored = tuple(f"{folder}{os.sep}" for folder in ignored)
        self._seen: set[tuple[Path, Access]] = set()
        self._made: set[Path] = set()  # Files whose earlier content this process has replaced.
        self._noting = threading.local()

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS:
            return
        name = arguments[0]
        if event == "open":
            self._opened(name, flags=arguments[2])
        elif event in ("os.listdir", "os.scandir"):
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if not caller.startswith(_IMPORT_SYSTEM):
                self._note("." if name is None else name, "listed")
        elif event == "os.rename":
            self._note(name, "written")
            self._note(arguments[1], "written", replaces=True)
        elif event == "os.remove":
            self._note(name, "written")
        elif event.startswith("tempfile."):  # No other game knows these names.
            self._ignored += (f"{os.fsdecode(name)}{os.sep}",)
        else:
            self._note(name, "read")

    def on_declaration(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == DECLARED_INPUT:
            self._note(arguments[0], "read")

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> None:
        """Finds nothing, but notes every place where the module is or might come to be."""
        if name.partition(".")[0] in sys.stdlib_module_names:
            return
        last = name.rpartition(".")[2]
        for folder in sys.path if path is None else path:
            if not str(folder).startswith("__editable__"):  # pip's placeholder for a folder.
                self._note(Path(folder, f"{last}.py"), "read")
                self._note(Path(folder, last, "__init__.py"), "read")
                self._note(Path(folder, last), "looked for")

    def noting_question(self, ask: Callable[..., bool]) -> Callable[..., bool]:
        @wraps(ask)
        def note_and_ask(*arguments: Any, **options: Any) -> bool:
            for path in arguments[:1]:
                self._note(path, "looked for")
            return ask(*arguments, **options)

        return note_and_ask

    def _opened(self, name: object, flags: int) -> None:
        replaces = bool(flags & (os.O_TRUNC | os.O_EXCL))
        if not flags & os.O_WRONLY and not replaces:
            self._note(name, "read")
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._note(name, "written", replaces=replaces)

    def _note(self, name: object, access: Access, *, replaces: bool = False) -> None:
        if not isinstance(name, str | bytes | os.PathLike) or getattr(self._noting, "now", False):
            return
        self._noting.now = True  # Taking a fingerprint opens the file too.
        try:
            self._note_path(Path(os.fsdecode(name)), access, replaces=replaces)
        finally:
            self._noting.now = False

    def _note_path(self, given: Path, access: Access, *, replaces: bool) -> None:
        path = Path(os.path.abspath(given))  # noqa: PTH100 (A link may be pointed elsewhere later.)
        if f"{path}{os.sep}".startswith(self._ignored) or "__pycache__" in path.parts:
            return
        if path in self._made and access in INPUTS:
            if access != "read":
                return
            access = "read back"
        if replaces:
            self._made.add(path)
        if (path, access) not in self._seen:
            self._seen.add((path, access))
            is_relative = not given.is_absolute() and Path.cwd() == self._first_folder
            self._report(FileUse(given if is_relative else path, access, fingerprint(path, access)))
