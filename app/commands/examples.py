import sys
from pathlib import Path
from typing import Annotated

import typer

# They lie beside `app`, both in a checkout and in the installed package.
SOURCE = Path(__file__).parents[2]
FOLDERS = ("examples", "experiments")


def examples(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to write them.", show_default="here")
    ] = Path(),
) -> None:
    """Write the manual's example agents and experiments. It never replaces a file."""
    try:
        written = [copy_if_new(SOURCE / name, folder / name) for name in example_files()]
    except OSError as error:
        sys.exit(f"Cannot write {error.filename or folder}: {error.strerror}.")
    places = " and ".join(str(folder / name) for name in FOLDERS)
    print(f"Wrote {sum(written)} of {len(written)} example files into {places}.")
    if not all(written):
        print("The others were there already, and are unchanged.")


def example_files() -> list[Path]:
    paths = (path for name in FOLDERS for path in (SOURCE / name).rglob("*") if path.is_file())
    return sorted(path.relative_to(SOURCE) for path in paths if path.parent.name != "__pycache__")


def copy_if_new(source: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        return False
    return True
