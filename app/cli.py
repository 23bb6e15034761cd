"""The `tickscope` command."""

import sys

import typer

from tickscope.app.commands import games
from tickscope.app.commands.agents import agents
from tickscope.app.commands.check import check
from tickscope.app.commands.examples import examples
from tickscope.app.commands.experiment import experiment
from tickscope.app.commands.export import export
from tickscope.app.commands.inspect import inspect
from tickscope.app.commands.play import play
from tickscope.app.commands.replay import replay
from tickscope.app.commands.review import review
from tickscope.app.commands.serve import serve
from tickscope.app.commands.tune import tune
from tickscope.arena.shells import VERBATIM
from tickscope.arena.streams import print_any_text

app = typer.Typer(
    help="A visual debugger for game-playing agents. With no command, it opens the debugger.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command()(play)
app.command()(replay)
app.command()(inspect)
app.command()(review)
app.command()(export)
app.command()(check)
app.command()(experiment)
app.command()(tune)
app.command()(agents)
app.command()(examples)
app.add_typer(games.app, name="games")


def with_default_command(arguments: list[str]) -> list[str]:
    names_none = not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")
    )
    return ["serve", *arguments] if names_none else arguments


def main() -> None:
    print_any_text()
    arguments = [word for word in sys.argv[1:] if word != VERBATIM]
    try:
        app(with_default_command(arguments), prog_name="tickscope")
    except ValueError as error:
        from tickscope.engine import InputError

        if not isinstance(error, InputError):
            raise
        sys.exit(str(error))
