"""Writing one HTML file that holds the page's modules, its styles and its data."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader

HEAD_BYTES = 100_000  # Enough of a page to get past its title.

_OUR_HEAD = re.compile(
    rb"<!doctype html>\s*<html[^<]*<head>(\s*<meta[^<]*>)*\s*<title>[^<]* tickscope</title>"
    rb'\s*<meta http-equiv="content-security-policy"'
)
_IMPORT = re.compile(r'^((?:import|export)\b[^;"(=]*)"(\.\.?/[^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'@import "([^"]+)";')
_PREFIX = "tickscope/"


def page_html(
    data: Mapping[str, str],
    *,
    title: str,
    entry: str = "offline/main.js",
    styles: str = "offline/export.css",
    template: str = "export.html",
    **context: object,
) -> str:
    """`data` maps names to JSON texts, which a module gets back with `embedded(name)`.

    `entry` and `styles` are paths in static/. Whatever they import comes along.
    """
    sources = _modules(entry)
    urls = {_PREFIX + path: _data_url("text/javascript", text) for path, text in sources.items()}
    import_map = json.dumps({"imports": urls})
    start = f'import "{_PREFIX}{entry}";'
    templates = Environment(loader=PackageLoader("tickscope.templates", ""), autoescape=True)
    return templates.get_template(template).render(
        title=title,
        icon=_data_url("image/svg+xml", _read("icon.svg")),
        styles=_style_text(styles),
        import_map=import_map,
        start=start,
        script_hashes=[_base64(sha256(text.encode()).digest()) for text in (import_map, start)],
        # In Base64, no text of a game's or an agent's can be taken for markup.
        data={
            name: _base64(gzip.compress(text.encode(), 6, mtime=0)) for name, text in data.items()
        },
        **context,
    )


def is_exported_page(start: bytes) -> bool:
    """A run's page or a lesson's handout."""
    return _OUR_HEAD.match(start) is not None


def _modules(entry: str) -> dict[str, str]:
    """A module in a data URL has no folder, so its relative imports become the import map's names."""
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        def rename(found: re.Match[str]) -> str:
            imported = _beside(path, found[2])
            add(imported)
            return f'{found[1]}"{_PREFIX}{imported}";'

        if path not in sources:
            sources[path] = ""  # Modules may import each other.
            sources[path] = f"{_IMPORT.sub(rename, _read(path))}//# sourceURL={_PREFIX}{path}"

    add(entry)
    return sources


def _style_text(path: str) -> str:
    return _STYLE_IMPORT.sub(lambda found: _style_text(_beside(path, found[1])), _read(path))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _read(path: str) -> str:
    return files("tickscope.static").joinpath(path).read_text(encoding="utf-8")


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{_base64(text.encode())}"


def _base64(content: bytes) -> str:
    return b64encode(content).decode()
