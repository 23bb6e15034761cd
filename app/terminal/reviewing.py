"""`tickscope review`: its progress, and what it prints."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping

import msgspec
from rich.console import Console
from rich.progress import Progress

from tickscope.app.roster import Roster
from tickscope.app.runs.reviewing import reviewer_for
from tickscope.app.runs.run import Run
from tickscope.arena.failures import AgentError
from tickscope.arena.review.models import Finding, Review
from tickscope.arena.shells import command_line
from tickscope.engine import Action

_MAX_WIDTH = 100
_FEW_DECISIONS = 10


def review_with_progress(run: Run, roster: Roster) -> Review:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reviewing", total=1)
        try:
            return reviewer_for(run, roster).review(
                lambda so_far: progress.update(task, completed=so_far.progress)
            )
        except AgentError as error:
            sys.exit(error.failure.text)


def print_review(
    review: Review, seat: int | None, arguments: list[str], *, is_won: bool, as_json: bool
) -> None:
    """`seat` is None in a game for one. `arguments` open the same game with the same agents."""
    for remark in review.remarks:
        print(remark, file=sys.stderr)
    if as_json:
        whole = _plain(review)
        assert isinstance(whole, dict)
        del whole["progress"]
        print(json.dumps(whole if seat is None else whole | {"seat": seat}))
    else:
        print("\n".join(_lines(review, seat, arguments, is_won)))


def _plain(part: object) -> object:
    """With every key, and actions by name. The page gets a shorter form."""
    if isinstance(part, msgspec.Struct):
        return {name: _plain(value) for name, value in msgspec.structs.asdict(part).items()}
    if isinstance(part, list | tuple):
        return [_plain(item) for item in part]
    return part.name if isinstance(part, Action) else part


def _lines(review: Review, seat: int | None, arguments: list[str], is_won: bool) -> Iterator[str]:
    yield _wrapped(review.verdict, indent=0)
    if review.mistakes:
        yield "\nWhere it could have played better" if is_won else "\nWhere it went wrong"
    for mistake in review.mistakes:
        yield _wrapped(f"Tick {mistake.tick}: {mistake.text} {mistake.awareness_text}", indent=2)

    if review.examined:
        yield "\nWhat is wrong with the search"
    if review.examined and not review.findings:
        yield _wrapped(_no_fault(review.examined), indent=2)
    has_several_agents = len({finding.agent for finding in review.findings}) > 1
    for finding in review.findings:
        place = _place_of(finding, seat)
        whose = f" in {finding.agent}" if has_several_agents else ""
        yield f"  {finding.kind}{whose}, at {' '.join(place)}"
        yield _wrapped(finding.text, indent=4)
        yield _wrapped(f"The usual cause: {finding.cause}", indent=4)
        yield f"    To see it: {command_line(['tickscope', 'inspect', *arguments, *place])}"

    if review.notes:
        yield "\nNotes"
    for note in review.notes:
        yield _wrapped(note.text, indent=2)


def _no_fault(examined: int) -> str:
    if examined < _FEW_DECISIONS:
        return "No fault was found, but so few decisions may not show one. Review a longer game."
    return "No fault was found. The agent made some decisions again, and its search was checked."


def _place_of(finding: Finding, seat: int | None) -> list[str]:
    """In the words of `tickscope inspect`, which shows it."""
    tick = "prepare" if finding.preparing else finding.tick
    options = {"seat": seat, "tick": tick, "step": finding.step}
    return option_words(options)


def option_words(options: Mapping[str, object]) -> list[str]:
    """As typed on a command line. A list repeats its option, and None leaves it out."""
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None:
                words += [f"--{name}", str(value)]
    return words


def _wrapped(text: str, indent: int) -> str:
    width = min(_MAX_WIDTH, shutil.get_terminal_size().columns)
    return textwrap.fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * indent)
