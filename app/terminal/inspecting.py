"""`tickscope inspect`: making one decision again, and printing its views."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from tickscope.app.roster import Roster
from tickscope.app.runs.requests import request_in_view
from tickscope.app.runs.run import Run
from tickscope.app.terminal.absent_agents import how_to_add
from tickscope.arena.evidence.models import Evidence
from tickscope.arena.evidence.plain_views import plain_views
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.failures import AgentError
from tickscope.arena.workers.worker import Worker
from tickscope.engine import InputError
from tickscope.engine.errors import quote

_EVERYTHING = Depth(nodes=20_000, rows=20_000, always_tried=False, individuals=5000)
_MAX_LINES = 12  # Of a list in the terminal, and of each level of a tree.


def evidence_at(run: Run, roster: Roster, tick: str, step: int | None) -> Evidence:
    _go_to(run, tick)
    controller, decision = run.controller, run.decision
    if controller is None or decision is None or controller.preparation is None:
        raise InputError("No agent made that move, so it has no search to show.")
    if roster.agent_of(controller) is None:
        raise InputError(how_to_add(controller))

    worker, request = Worker(), request_in_view(run, roster)
    try:
        inspection = worker.inspect(request, decision, _EVERYTHING, None)
        if not inspection.repeated:
            cause = (
                "It has changed since."
                if roster.has_changed(controller)
                else "Does it read the clock?"
            )
            raise InputError(f"Asked again, the agent decides differently. {cause}")
        evidence = inspection.evidence
        if step is None:
            return evidence
        steps = evidence.step_count(decision.iterations)
        if step > steps:
            raise InputError(f"That decision has {steps:,} steps, not {step:,}.")
        return worker.inspect(request, decision, _EVERYTHING, Moment(step, None)).evidence
    except AgentError as error:
        sys.exit(error.failure.text)
    finally:
        worker.close()


def _go_to(run: Run, tick: str) -> None:
    last = run.recording.ticks - 1
    if tick.strip().lower() == "prepare":
        run.go_to(0, preparing=True)
    elif re.fullmatch(r"\s*[0-9]{1,9}\s*", tick) and int(tick) <= last:
        run.go_to(int(tick))
    else:
        raise InputError(f"--tick takes a number from 0 to {last}, or prepare, not {quote(tick)}.")


def print_views(evidence: Evidence, *, as_json: bool) -> None:
    views = plain_views(evidence)
    for remark in filter(None, (evidence.error, *evidence.omissions)):
        print(remark, file=sys.stderr)
    if evidence.advice:
        print(f"{evidence.advice.text}\n\n{evidence.advice.code}\n", file=sys.stderr)
    if as_json:
        print(json.dumps({"views": views}))
        return
    for view in views:
        print(f"{view['title']}" + (f": {view['note']}" if view.get("note") else ""))
        for name, role in view.get("found", {}).items():
            doubt = "" if role["is_sure"] else f" (not sure: {', '.join(role['choices'])})"
            print(f"  {name}: {role['chosen']}{doubt}")
        for line in _lines_of(view):
            print(f"  {line}")
        print()


def _lines_of(view: dict[str, Any]) -> Iterator[str]:
    match view["kind"]:
        case "tree" | "tried":
            yield from _tree_lines(view["root"], depth=0)
        case "open_list":
            yield f"{view['taken']} taken, {view['size']:,} waiting"
            yield from _rows(view["entries"], ("cell", "f", "g", "h"))
        case "population":
            yield from _rows(view["individuals"], ("fitness", "genes"))
        case "table":
            rows = [dict(zip(view["columns"], row, strict=False)) for row in view["rows"]]
            yield from _rows(rows, view["columns"])
        case "expected":
            yield "a prediction" if view["is_prediction"] else "no prediction: it favoured no reply"
            yield from _rows(view["replies"], ("action", "visits", "value"))
        case "marks":
            yield f"{len(view['cells']):,} cells and {len(view['labels']):,} labels on the board"


def _tree_lines(node: dict[str, Any], depth: int) -> Iterator[str]:
    name = "  " * depth + node.get("action", "root")
    unit = "visit" if node["visits"] == 1 else "visits"
    yield (
        f"{name:<10}{node['visits']:>9,} {unit:<6}  {_text(node['value']):>12}"
        + "  lost" * node["marked"]
    )
    for child in node["children"][:_MAX_LINES] if depth < 2 else ():
        yield from _tree_lines(child, depth + 1)


def _rows(rows: list[dict[str, Any]], columns: Any) -> Iterator[str]:
    for row in rows[:_MAX_LINES]:
        yield "  ".join(
            f"{name} {_text(row[name])}" for name in columns if row.get(name) is not None
        )
    if len(rows) > _MAX_LINES:
        yield f"and {len(rows) - _MAX_LINES:,} more, which --json gives"


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_text, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
