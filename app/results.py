"""The Results pages: the experiments under a folder, their reports, and the runs that they count.

Only the host sees them. Any experiment may hold marks, or a model solution's games on hidden levels.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import Response
from fastapi.templating import Jinja2Templates

from tickscope.app.report_page import group_context, page_context, styles
from tickscope.app.users import is_host
from tickscope.arena.experiments.store import EXPERIMENT_FILE, ROWS_FILE, Store
from tickscope.arena.shells import command_line
from tickscope.engine import InputError
from tickscope.engine.errors import quote

if TYPE_CHECKING:
    from tickscope.arena.experiments.report.report import Report

HOST_ONLY = "Only the host can see the results of experiments."

_MAX_DEPTH = 4  # Of folders below the given one.
_MAX_ID = 80


@dataclass(frozen=True)
class ExperimentSummary:
    id: str
    store: Store | None = None
    done: int = 0
    problem: str = ""


def results_router(folder: Path, templates: Jinja2Templates) -> APIRouter:
    router = APIRouter(prefix="/results", dependencies=[Depends(_refuse_guests)])

    def list_page(request: Request, problem: str = "", status: int = 200) -> Response:
        summaries = [_summary(*found) for found in find_experiments(folder).items()]
        out = command_line(["--out", str(folder / "first")])
        context = {"styles": styles(), "summaries": summaries, "folder": folder}
        context |= {"out_option": out, "problem": problem}
        return templates.TemplateResponse(request, "report-list.html", context, status)

    @router.get("")
    def experiments(request: Request) -> Response:
        return list_page(request)

    @router.get("/{experiment_id}")
    def report(request: Request, experiment_id: str) -> Response:
        try:
            own_folder = _folder_of(folder, experiment_id)
            context = page_context(_report(own_folder, _stamp(own_folder)), experiment_id)
        except InputError as error:
            return list_page(request, str(error), 404)
        return templates.TemplateResponse(request, "report.html", context)

    @router.get("/{experiment_id}/{key}")
    def group(request: Request, experiment_id: str, key: str, page: int = 1) -> Response:
        try:
            own_folder = _folder_of(folder, experiment_id)
            report = _report(own_folder, _stamp(own_folder))
            context = group_context(report, experiment_id, key, page)
        except InputError as error:
            return list_page(request, str(error), 404)
        return templates.TemplateResponse(request, "report-group.html", context)

    return router


def _refuse_guests(request: Request) -> None:
    if not is_host(request):
        raise HTTPException(403, HOST_ONLY)


def open_experiment(folder: Path, experiment_id: str) -> Store:
    return Store.open(_folder_of(folder, experiment_id))


def find_experiments(folder: Path) -> dict[str, Path]:
    """By id. A request names one of these, and never a path."""
    found: dict[str, Path] = {}
    for each in _experiment_folders(folder):
        name = "-".join(each.relative_to(folder).parts) or folder.resolve().name
        experiment_id = stem = re.sub(r"[^\w-]+", "-", name)[:_MAX_ID].strip("-") or "experiment"
        number = 1
        while experiment_id in found:
            number += 1
            experiment_id = f"{stem}-{number}"
        found[experiment_id] = each
    return found


def _experiment_folders(folder: Path) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        if EXPERIMENT_FILE in names:
            yield Path(parent)
        is_deepest = len(Path(parent).relative_to(folder).parts) == _MAX_DEPTH
        skipped = {"runs"} if EXPERIMENT_FILE in names else set()
        visible = (name for name in subfolders if not name.startswith("."))
        subfolders[:] = [] if is_deepest else sorted(set(visible) - skipped)


def _folder_of(folder: Path, experiment_id: str) -> Path:
    found = find_experiments(folder)
    if experiment_id not in found:
        raise InputError(f"There is no experiment {quote(experiment_id)} among the results.")
    return found[experiment_id]


def _summary(experiment_id: str, folder: Path) -> ExperimentSummary:
    try:
        store = Store.open(folder)
        return ExperimentSummary(experiment_id, store, len(store.rows()))
    except InputError as error:
        return ExperimentSummary(experiment_id, problem=str(error))


def _stamp(folder: Path) -> tuple[tuple[int, int], ...]:
    """Changes whenever a running experiment adds a row."""
    paths = (folder / EXPERIMENT_FILE, folder / ROWS_FILE)
    stats = (path.stat() for path in paths if path.exists())
    return tuple((stat.st_mtime_ns, stat.st_size) for stat in stats)


@lru_cache(maxsize=4)
def _report(folder: Path, _stamp: object) -> "Report":
    from tickscope.arena.experiments.report.report import Report  # Slow: pandas, SciPy, matplotlib.

    return Report.of(Store.open(folder))
