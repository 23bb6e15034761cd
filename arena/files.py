"""Writing the user's files."""

from pathlib import Path

from tickscope.engine import InputError


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it, so that a failure leaves an earlier one intact."""
    draft = path.with_name(f".{path.name}.part")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
