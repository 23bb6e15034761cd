"""An experiment's report as a page: the same for the debugger and for report.html."""

import math
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader

from tickscope.arena.experiments.experiment import AgentConfig, Experiment
from tickscope.arena.experiments.outputs import write_report_file
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.naming import file_argument, short_path
from tickscope.arena.shells import command_line
from tickscope.arena.specs import write_spec

if TYPE_CHECKING:
    from tickscope.arena.experiments.report.report import Report

PAGE_FILE = "report.html"
MAX_LINKED_RUNS = 30_000  # Runs that get a link of their own on the page.
GROUP_PAGE_SIZE = 500  # Runs or pairs.

_STYLE_SHEETS = ("styles/tokens.css", "report.css")


def styles() -> str:
    static = files("tickscope.static")
    return "\n".join(static.joinpath(name).read_text("utf-8") for name in _STYLE_SHEETS)


def page_context(report: "Report", experiment_id: str | None) -> dict[str, object]:
    """Without an id the page stands alone, and its games are no links."""
    runs: dict[tuple[str, str, int], list[Row]] = defaultdict(list)
    for row in report.results.solo.rows[:MAX_LINKED_RUNS]:
        runs[row.game, row.agent, row.level].append(row)
    return {
        "styles": styles(),
        "report": report,
        "experiment": report.store.experiment,
        "experiment_id": experiment_id,
        "runs": dict(runs),
        "agent_options": {
            config.name: _agent_option(report.store.experiment, config)
            for config in report.store.experiment.configs
        },
        "max_badges": MAX_LINKED_RUNS,
        "command": debugger_command(report.store),
    }


def group_context(report: "Report", experiment_id: str, key: str, page: int) -> dict[str, object]:
    """One page of the runs that a cell of the report counts."""
    group = report.group(key)
    pages = math.ceil(len(group.entries) / GROUP_PAGE_SIZE)
    page = min(max(1, page), pages)
    entries = group.entries[(page - 1) * GROUP_PAGE_SIZE : page * GROUP_PAGE_SIZE]
    return {
        "styles": styles(),
        "experiment": report.store.experiment,
        "experiment_id": experiment_id,
        "group": group,
        "entries": [[report.results.by_number[row] for row in entry] for entry in entries],
        "losses": report.results.losses,
        "page": page,
        "pages": pages,
        "command": debugger_command(report.store),
    }


def save_page(report: "Report") -> None:
    page = render_alone("report.html", page_context(report, None))
    write_report_file(report.store.folder / PAGE_FILE, page)


def render_alone(template: str, context: dict[str, object]) -> bytes:
    """A page for a file, with no server behind it."""
    return _templates().get_template(template).render(context).encode()


@cache
def _templates() -> Environment:
    return Environment(loader=FileSystemLoader(str(files("tickscope.templates"))), autoescape=True)


def debugger_command(store: Store) -> str:
    """The command that serves these results, with the users' agents that played in them.

    Not with submissions, which it would run outside the container that they were marked in.
    """
    configs = [config for config in store.experiment.configs if not config.is_submission]
    agents = [file_argument(config.file, config.spec.name) for config in configs if config.file]
    words = ["tickscope"]
    for agent in dict.fromkeys(agents):
        words += ["--agent", agent]
    return command_line([*words, "--results", short_path(store.folder)])


def _agent_option(experiment: Experiment, config: AgentConfig) -> str:
    """What to write after `--agent`. The class of a submission that does not load is unknown."""
    file = experiment.file_of(config)
    if file is None:
        return command_line([config.written])
    agent = f"{short_path(file)}:{config.spec.name}" if config.file else short_path(file)
    return command_line([write_spec(agent, config.parameters)])
