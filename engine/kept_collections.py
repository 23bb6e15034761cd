"""The collections of games that a user has added for good, each a folder or a clone."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from tickscope.engine.errors import InputError
from tickscope.engine.writing import move, write_whole

GVGAI_COMMAND = "tickscope games add https://github.com/GAIGResearch/GVGAI"
GVGAI_HINT = f"For GVGAI's games, such as zelda and aliens, run: {GVGAI_COMMAND}"

_GIT_URL = re.compile(r"\w+://.+|[\w.-]+@[\w.-]+:.+")


def home() -> Path:
    """Where tickscope keeps the user's data."""
    return Path(os.environ.get("TICKSCOPE_HOME") or user_data_path("tickscope", appauthor=False))


def kept_collections() -> dict[str, Path]:
    index = home() / "collections.json"
    if not index.exists():
        return {}
    try:
        return {name: Path(folder) for name, folder in json.loads(index.read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{index} is damaged. It should map names to folders, as JSON.") from None


def add_collection(place: str) -> tuple[str, Path]:
    """Keep a folder, or a clone of a git repository, and return its name and where it is."""
    is_url = _GIT_URL.fullmatch(place) is not None
    if not is_url and not Path(place).is_dir():
        raise InputError(f"{place} is neither a folder nor a git URL.")
    last_part = re.split(r"[/:]", place.rstrip("/"))[-1] if is_url else Path(place).resolve().name
    stem = re.sub(r"[^\w.-]", "-", last_part.removesuffix(".git")).strip(".").lower() or "games"

    folder = _clone(place) if is_url else Path(place).resolve()
    collections = kept_collections()  # Only now: a clone takes minutes, and others may have added.
    for name, kept in collections.items():
        if kept == folder:
            return name, folder
    numbered = (
        f"{stem}{number}" if number > 1 else stem for number in range(1, len(collections) + 2)
    )
    name = next(name for name in numbered if name not in collections)
    _store(collections | {name: folder})
    return name, folder


def remove_collection(name: str) -> Path:
    """Forget a collection, and return its folder. No file of it is deleted."""
    collections = kept_collections()
    if name not in collections:
        raise InputError(
            f"No collection is called {name!r}. There are: {', '.join(collections) or 'none'}."
        )
    folder = collections.pop(name)
    _store(collections)
    return folder


def _store(collections: dict[str, Path]) -> None:
    home().mkdir(parents=True, exist_ok=True)
    folders = {name: str(folder) for name, folder in collections.items()}
    write_whole(home() / "collections.json", json.dumps(folders, indent=2).encode())


def _clone(url: str) -> Path:
    folder = home() / "clones" / re.sub(r"\W+", "-", url.rstrip("/").removesuffix(".git"))[-120:]
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as draft:  # A broken clone leaves nothing.
        clone = Path(draft, "clone")
        try:
            subprocess.run(["git", "clone", "--depth=1", "--", url, str(clone)], check=True)
        except FileNotFoundError:
            raise InputError("Adding a git URL needs git. Install it, or add a folder.") from None
        except subprocess.CalledProcessError:
            raise InputError(f"git could not clone {url}.") from None
        move(clone, folder)
    return folder
