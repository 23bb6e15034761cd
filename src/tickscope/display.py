"""How states and recordings look in a notebook.

The engine and the arena know nothing of pages, so their `_repr_html_` methods call `to_html`. This
module imports no layer either: the package's root, which may know them all, fills `RENDERERS`.
"""

from collections.abc import Callable

RENDERERS: dict[str, Callable[..., str]] = {}


def to_html(subject: str, *parts: object) -> str:
    return RENDERERS[subject](*parts)
