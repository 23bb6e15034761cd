"""What is put into pages that work with no server."""

from tickscope.app.protocol.game import Backdrop, Board
from tickscope.app.protocol.lesson_place import Reading
from tickscope.app.protocol.lessons import Script
from tickscope.app.protocol.messages import (
    Frame,
    Preview,
    ShownAgent,
    ShownReview,
    ShownRun,
    TimelineEntry,
)
from tickscope.arena.evidence.models import Evidence, Model


class KeptMoment(Model):
    step: int
    phase: int | None
    evidence: Evidence


class OfflineTick(Model):
    frame: Frame
    previews: list[Preview]
    moments: list[KeptMoment]  # In order of time.
    preparation: "OfflineTick | None" = None  # It stands before its tick.


class OfflineSeat(Model):
    """A run as it is seen from one seat."""

    seat: int
    timeline: list[TimelineEntry]
    rival_timeline: list[TimelineEntry]
    ticks: list[OfflineTick]
    review: ShownReview | None


class OfflineRun(OfflineSeat):
    """It opens on its own seat."""

    run: ShownRun
    agents: list[ShownAgent]
    start: int
    other_seats: list[OfflineSeat]


class Handout(Model):
    script: Script
    readings: list[list[Reading]]  # Of each variant of each step.
    runs: dict[str, OfflineRun]  # By their cues' `run`.


class OfflineState(Model):
    scene: Backdrop
    board: Board
