"""The inside of a bookmarked decision: as many of its moments as there is room for."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass

from tickscope.app.export.asking import Asker, NoEvidenceError
from tickscope.app.runs.run import Run
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import BRIEF, Depth, unpack
from tickscope.arena.evidence.watchers import Moment
from tickscope.engine import Action

_MAX_PATHS = 150


@dataclass(frozen=True)
class InsideLimits:
    """A step is an iteration, an expansion or a generation."""

    decisions: int = 20
    first_steps: int = 20  # Every one of these is kept,
    phased_steps: int = 10  # the first of them phase by phase,
    later_steps: int = 40  # and this many of the rest, evenly spread.
    compressed_bytes: int = 2_000_000  # For the moments of all the decisions together.
    depth: Depth = BRIEF


def moments_json(asker: Asker, run: Run, steps: int, limits: InsideLimits, room: int) -> list[Json]:
    """In order of time. They stop where `room` bytes are used up, or where the agent fails."""
    kept: list[Json] = []

    def keep(moment: Moment) -> Json:
        nonlocal room
        packed = asker.evidence(run, limits.depth, moment)
        room -= len(packed)
        evidence: Json = json.loads(unpack(packed))
        evidence.pop("error", None)  # A traceback, with the exporter's folders in it.
        kept.append(asdict(moment) | {"evidence": evidence})
        return evidence

    with suppress(NoEvidenceError):
        for step in _steps_by_worth(steps, limits):
            phases = keep(Moment(step))["moment"]["phases"]
            for phase in range(len(phases) if 0 < step <= limits.phased_steps else 0):
                if room > 0:
                    keep(Moment(step, phase))
            if room <= 0:
                break
    return sorted(kept, key=lambda each: (each["step"], each["phase"] is None, each["phase"]))


def _steps_by_worth(steps: int, limits: InsideLimits) -> list[int]:
    """The last, the first ones, and the rest from coarse to fine: any start of it is a fair sample."""
    first = min(steps, limits.first_steps)
    # `n & -n` is the greatest power of two that divides n.
    parts = sorted(range(1, limits.later_steps), key=lambda part: part & -part, reverse=True)
    later = [first + (steps - first) * part // limits.later_steps for part in parts]
    return list(dict.fromkeys([steps, *range(first + 1), *later]))


def paths_in(evidence: Json) -> list[tuple[Action, ...]]:
    """The nodes, entries and individuals that a reader is likeliest to click on."""
    paths = (path for panel in evidence["panels"] for path in _paths_of(panel))
    distinct = list(dict.fromkeys(tuple(map(Action, path)) for path in paths if path))
    return distinct[:_MAX_PATHS]


def _paths_of(panel: Json) -> Iterator[list[int]]:
    yield from (entry["path"] for entry in panel.get("entries", []))
    yield from (individual["genes"] for individual in panel.get("individuals", []))
    ways: list[list[int]] = []
    for node in panel.get("nodes", []):  # The most visited come first.
        ways.append([*ways[node["parent"]], node["action"]] if ways else [])
    yield from ways
