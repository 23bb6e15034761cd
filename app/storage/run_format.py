"""The JSON of a kept run: a recording in its usual format, and what the debugger adds to it.

Users have runs in this format. Give a new field a default, so that those still open.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from tickscope.app.protocol.commands import Breakpoint
from tickscope.app.runs.view import Cursor
from tickscope.arena.recording_format import StoredController, StoredDecision, StoredRecording
from tickscope.arena.rescue import Rescue
from tickscope.engine import Action

EVIDENCE_VERSION = 4
"""Raise it when the evidence's JSON changes. Older evidence is then left unread, and made again."""

ADVISER_BRANCH = -1  # The number under which an adviser's moves are stored.


class _Part(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")


class StoredBreakHit(_Part):
    branch: int
    tick: int
    reason: str


class StoredSuperseded(_Part):
    controller: int
    tick: int
    decision: StoredDecision


class StoredDocument(_Part):
    recording: StoredRecording  # With no moves, and with branch 0 as its current one.
    game_id: str | None
    level_number: int | None
    remarks: list[str]
    breaks: list[Breakpoint]
    break_hits: list[StoredBreakHit]
    superseded: list[StoredSuperseded]
    pins: list[str] = []
    is_private: bool = False


class StoredAdviser(_Part):
    controller: StoredController
    actions_before: list[Action]  # Those of every seat, tick by tick, before it joined.


class StoredInquiry(_Part):
    kind: Literal["luck", "rescue"]
    branch: int
    tick: int
    seat: int = 0
    is_open: bool
    problem: str
    chosen: list[Action | None]
    rescue: Rescue | None


class StoredView(_Part):
    branch: int
    seat: int = 0
    cursor: Cursor
    speed: float | None
    stopped_by: str
    rival: int | None
    adviser: StoredAdviser | None
    inquiry: StoredInquiry | None
