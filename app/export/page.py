"""Writing one HTML file that holds the page's modules, its styles and its data."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

import msgspec
import tinycss2
import tree_sitter_javascript
from jinja2 import Environment, PackageLoader
from tree_sitter import Language, Parser

from tickscope.app.protocol.offline import Handout, OfflineRun, OfflineState

HEAD_BYTES = 100_000  # Enough of a page to get past its title.

_OUR_HEAD = re.compile(
    rb"<!doctype html>\s*<html[^<]*<head>(\s*<meta[^<]*>)*\s*<title>[^<]* tickscope</title>"
    rb'\s*<meta http-equiv="content-security-policy"'
)
_PREFIX = "tickscope/"


def page_html(
    data: OfflineRun | Handout | OfflineState,
    *,
    title: str,
    entry: str = "offline/main.js",
    styles: str = "offline/export.css",
    template: str = "export.html",
) -> str:
    """`entry` and `styles` are paths in static/. Whatever they import comes along."""
    sources = _modules(entry)
    urls = {_PREFIX + path: _data_url("text/javascript", code) for path, code in sources.items()}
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
        data=_base64(gzip.compress(msgspec.json.encode(data), 6, mtime=0)),
    )


def is_exported_page(start: bytes) -> bool:
    """A run's page or a lesson's handout."""
    return _OUR_HEAD.match(start) is not None


@cache
def _modules(entry: str) -> dict[str, bytes]:
    """A module in a data URL has no folder, so its relative imports become the import map's names."""
    parser = Parser(Language(tree_sitter_javascript.language()))
    sources: dict[str, bytes] = {}
    wanted = [entry]
    while wanted:
        if (path := wanted.pop()) in sources:
            continue
        code = _read(path)
        for statement in reversed(parser.parse(code).root_node.children):
            if specifier := statement.child_by_field_name("source"):
                start, end = specifier.start_byte + 1, specifier.end_byte - 1  # Inside the quotes.
                wanted.append(_beside(path, code[start:end].decode()))
                code = code[:start] + f"{_PREFIX}{wanted[-1]}".encode() + code[end:]
        sources[path] = code + f"//# sourceURL={_PREFIX}{path}".encode()
    return sources


@cache
def _style_text(path: str) -> str:
    parts = []
    for rule in tinycss2.parse_stylesheet(_read(path).decode(), skip_comments=True):
        if rule.type == "at-rule" and rule.lower_at_keyword == "import":
            imported = tinycss2.parse_one_component_value(rule.prelude).value
            parts.append(_style_text(_beside(path, imported)))
        else:
            parts.append(rule.serialize())
    return "".join(parts)


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _read(path: str) -> bytes:
    return files("tickscope.static").joinpath(path).read_bytes()


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{_base64(content)}"


def _base64(content: bytes) -> str:
    return b64encode(content).decode()
