"""Showing one decision to the detectors, and drawing findings from many."""

from collections.abc import Sequence
from dataclasses import dataclass

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.detectors.detectors import DETECTORS
from tickscope.arena.review.horizons import Horizon, horizon_of
from tickscope.arena.review.models import Finding

EXAMINED = Depth(nodes=5000, rows=5000, always_tried=False, individuals=1000)


@dataclass(frozen=True)
class Examination:
    tick: int
    preparing: bool
    repeated: bool  # Whether the agent decided as recorded.
    seen: Sequence[object]  # By each detector in turn.
    faults: Sequence[str]  # Of the detectors themselves.
    horizon: Horizon | None


def examine(subject: Subject, *, repeated: bool) -> Examination:
    """An agent's data may have any shape, and one detector's fault must not silence the others."""
    seen, faults = [], []
    for detector in DETECTORS:
        try:
            seen.append(detector.observe(subject))
        except Exception as error:
            seen.append(None)
            faults.append(plain.text(f"{type(detector).__name__}: {error!r}"))
    preparing = subject.decision.action is None
    horizon = None if preparing else horizon_of(subject.simulations, subject.state)
    return Examination(subject.state.tick, preparing, repeated, seen, faults, horizon)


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
            findings += detector.conclude(observations)
    return sorted(findings, key=lambda finding: -finding.sureness)
