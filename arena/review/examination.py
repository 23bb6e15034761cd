"""Showing one decision to the detectors, and drawing findings from many."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.detectors import DETECTORS
from tickscope.arena.review.horizons import Horizon, horizon_of
from tickscope.arena.review.models import Finding

EXAMINED = Depth(nodes=5000, rows=5000, always_tried=False, individuals=1000)

_OF_SELECTION = ("no-exploration", "no-exploitation")
_OF_CHOICE = ("loss-preferred", "choice-against-search")

# These rest on figures that the first fault has made meaningless, and are dropped.
_RULES_OUT = {
    "state-not-copied": (
        "action-never-tried",
        "visits-do-not-add-up",
        *_OF_SELECTION,
        *_OF_CHOICE,
    ),
}
# These may be faults of their own, and come after the one that would explain them.
_MAY_EXPLAIN = {
    "state-not-copied": ("population-collapsed", "repeated-expansion", "heuristic-overestimates"),
    "action-never-tried": ("heuristic-overestimates", *_OF_CHOICE),
    "visits-do-not-add-up": (*_OF_SELECTION, *_OF_CHOICE),
    "no-exploitation": _OF_CHOICE,
}


@dataclass(frozen=True)
class Examination:
    tick: int
    preparing: bool
    repeated: bool  # Whether the agent decided as recorded.
    seen: Sequence[object]  # By each detector in turn.
    remarks: Sequence[str]  # On faults of the finders and the detectors themselves.
    horizon: Horizon | None


def examine(subject: Subject, omissions: Sequence[str], *, repeated: bool) -> Examination:
    """An agent's data may have any shape, and one detector's fault must not silence the others."""
    seen, remarks = [], list(omissions)
    for detector in DETECTORS:
        try:
            seen.append(detector.observe(subject))
        except Exception as error:
            seen.append(None)
            fault = plain.text(f"{type(detector).__name__}: {error!r}")
            remarks.append(f"Tickscope failed to check one thing ({fault}).")
    preparing = subject.decision.action is None
    horizon = None if preparing else horizon_of(subject.simulations, subject.state)
    return Examination(subject.state.tick, preparing, repeated, seen, remarks, horizon)


def findings_from(examinations: Sequence[Examination]) -> list[Finding]:
    """Of one agent, the surest first."""
    in_order = sorted(examinations, key=lambda each: (each.tick, not each.preparing))
    findings: list[Finding] = []
    for index, detector in enumerate(DETECTORS):
        observations = [
            Observation(each.tick, each.preparing, each.seen[index])
            for each in in_order
            if each.seen[index] is not None
        ]
        if observations:
            findings += map(_with_finite_figures, detector.conclude(observations))
    return sorted(_causes_first(findings), key=lambda finding: -finding.sureness)


def _with_finite_figures(finding: Finding) -> Finding:
    """JSON has no infinity, so a review that held one could not be read back."""
    figures = {name: each for name, each in finding.figures.items() if math.isfinite(each)}
    return msgspec.structs.replace(finding, figures=figures)


def _causes_first(findings: Sequence[Finding]) -> Iterator[Finding]:
    for finding in findings:
        if any(finding.kind in _RULES_OUT.get(other.kind, ()) for other in findings):
            continue
        causes = [each for each in findings if finding.kind in _MAY_EXPLAIN.get(each.kind, ())]
        sureness = min([finding.sureness, *(0.9 * cause.sureness for cause in causes)])
        yield msgspec.structs.replace(finding, sureness=sureness)
