"""The manual's code runs, its commands work, and its links and source paths lead somewhere."""

import re
import shutil
import subprocess
import sys
from functools import cache
from itertools import count, pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import typer
from markdown_it import MarkdownIt

from support.manual import blocks, commands
from support.server import tickscope
from tickscope import load_recording
from tickscope.app.cli import app, with_default_command

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
# Others serve until stopped, take minutes or reach the network, so only their options are checked.
QUICK = re.compile(r"(play|replay|check|agents|examples|games$|export .*\.html)")
# These runs last hundreds of ticks, and other commands of their pages do the same with shorter ones.
LONG_RUNS = {"long.json", "demo.json"}
MARKDOWN = MarkdownIt("commonmark").enable("table")

SOURCE_FOLDERS = (
    *("agents", "app", "arena", "engine", "java", "src", "static", "templates"),
    *("benchmarks", "docs", "examples", "experiments", "games", "lessons", "scripts", "tests"),
    *(".github", "toolchain"),
)
# A file of code, or any file or folder that is named with a slash.
PATH = re.compile(r"[\w-]+\.(py|pyi|pyx|pxd|js|css|toml)|([\w-]+/)+([\w.-]+\.\w+)?")
READERS_OWN = {
    *("FILE.py", "mine.py", "mine/maze.txt"),
    *("results/figures/measures.csv", "results/marking/", "students/NAME.html", "runs/N.txt"),
    *("generation-NN/", "held-out/", "runs/N.json.gz", "set-aside/N/"),
}


def inline_tokens(text):
    return [child for token in MARKDOWN.parse(text) for child in token.children or ()]


def anchors(text):
    """The ids that GitHub gives to a page's headings."""
    found = []
    for opening, heading in pairwise(MARKDOWN.parse(text)):
        if opening.type != "heading_open":
            continue
        words = (part.content for part in heading.children if part.type in ("text", "code_inline"))
        slug = re.sub(r"[^\w\- ]", "", "".join(words).lower()).replace(" ", "-")
        candidates = (f"{slug}-{number}" if number else slug for number in count())
        found.append(next(each for each in candidates if each not in found))
    return found


def broken_links(page):
    broken = []
    for token in inline_tokens(page.read_text(encoding="utf-8")):
        link = token.attrGet("href") or token.attrGet("src")
        if not link or (url := urlsplit(link)).scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists():
            broken.append(link)
        elif url.fragment and target.suffix == ".md":
            headings = anchors(target.read_text(encoding="utf-8"))
            if unquote(url.fragment) not in headings:
                broken.append(link)
    return broken


@cache
def source_files():
    nested = (path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))
    return [
        f"/{path.relative_to(ROOT).as_posix()}"
        for path in (*ROOT.iterdir(), *nested)
        if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd")
    ]


def is_in_source(path):
    """A page may leave out leading folders, as in `core/layout.pxd` under the heading "engine"."""
    if path.endswith("/"):
        return any(f"/{path}" in file for file in source_files())
    return any(file.endswith(f"/{path}") for file in source_files())


def missing_paths(text):
    spans = (token.content for token in inline_tokens(text) if token.type == "code_inline")
    paths = (span for span in spans if PATH.fullmatch(span) and span not in READERS_OWN)
    return [path for path in paths if not is_in_source(path)]


def pages_with(find):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if find(page)], ids=lambda page: page.name
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for folder in ("examples", "experiments", "games", "lessons"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "docs" / "images").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with(lambda page: blocks(page, "python"))
def test_the_python_runs(page, checkout):
    (checkout / "page.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    done = subprocess.run([sys.executable, "-P", "page.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pages_with(commands)
def test_the_commands_work(page, checkout):
    try_commands(page, checkout, leaving_out=LONG_RUNS)


@pytest.mark.long
@pages_with(lambda page: any(map(LONG_RUNS.intersection, commands(page))))
def test_the_commands_work_on_long_runs(page, checkout):
    try_commands(page, checkout, leaving_out=set())


def try_commands(page, checkout, leaving_out):
    (checkout / "my-lessons").mkdir()
    own_lesson = blocks(ROOT / "docs" / "lessons.md", "toml")[0]
    (checkout / "my-lessons" / "coin.toml").write_text(own_lesson, encoding="utf-8")
    for program, *arguments in commands(page):
        if program == "cp" and arguments[0] == "-r":
            shutil.copytree(*arguments[1:])
        elif program == "cp":
            shutil.copy(*arguments)
        elif QUICK.match(" ".join(arguments)) and leaving_out.isdisjoint(arguments):
            done = tickscope(*arguments, input="continue\n")
            assert done.returncode == 0, (arguments, done.stderr)
        else:
            name, *rest = with_default_command(arguments)
            typer.main.get_command(app).commands[name].make_context(name, rest)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    assert broken_links(page) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_paths_exist(page):
    assert missing_paths(page.read_text(encoding="utf-8")) == []


def test_anchors_follow_githubs_rules():
    page = """
# Blank & Sander, Table 5
## Options of `play`
### A* and [x_y](z.md)
## Limits
## Limits
```sh
# a comment
```
"""
    assert anchors(page) == [
        "blank--sander-table-5",
        "options-of-play",
        "a-and-x_y",
        "limits",
        "limits-1",
    ]


def test_broken_links_are_found(tmp_path):
    (tmp_path / "other.md").write_text("# There")
    page = tmp_path / "page.md"
    page.write_text("""
# Here
[good](#here) [good](other.md#there) [outside](https://example.org/#x) `[code](gone.md)`
[bad](#there) ![bad](gone.png)

| Table |
|---|
| [bad](other.md#here) |
""")
    assert broken_links(page) == ["#there", "gone.png", "other.md#here"]


def test_missing_source_paths_are_found():
    page = "`tests/test_docs.py` `test_docs.py` `docs/` `docs.py` `app/test_docs.py` `ocs/` `a.b`"
    assert missing_paths(page) == ["docs.py", "app/test_docs.py", "ocs/"]


def test_the_tutorials_story_is_true(checkout):
    (edit,) = blocks(ROOT / "docs" / "tutorial.md", "diff")
    fault, fix = (line[1:] for line in edit.splitlines())
    source = (checkout / "examples" / "my_mcts.py").read_text()
    assert source.count(fault) == 1
    tickscope("play", "manor", "--agent", "examples/my_mcts.py", "--save", "lost.json")
    lost = load_recording("lost.json")
    assert (lost.outcome, lost.ticks, lost.actions[11].name) == ("loss", 12, "LEFT")

    (checkout / "fixed.py").write_text(source.replace(fault, fix))
    answer = tickscope(
        "replay", "lost.json", "--tick=11", "--pdb", "--agent=fixed.py", input="continue\n"
    )
    assert "it plays DOWN" in answer.stdout
