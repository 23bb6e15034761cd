"""A tape: all that a page needs to show a run with no server. static/offline/link.js plays it."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tickscope.app.export.asking import Asker, NoEvidenceError
from tickscope.app.export.inside import InsideLimits, moments_json, paths_in
from tickscope.app.roster import Roster
from tickscope.app.runs.command_handler import has_preparation
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import RunRuntime
from tickscope.app.runs.view import RunView
from tickscope.app.screen.agents import agent_json
from tickscope.app.screen.board import preview_json
from tickscope.app.screen.frames import bookmarks_json, encode, frame_json
from tickscope.app.screen.images import images_json
from tickscope.app.screen.scene import scene_json
from tickscope.app.screen.timeline import Timeline
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import BRIEF, FULL, unpack
from tickscope.arena.history import Bookmark, Branch
from tickscope.arena.recording import Recording
from tickscope.arena.workers.worker import Worker
from tickscope.engine import Action


@dataclass(frozen=True)
class Tape:
    json: str
    remarks: list[str]  # On what had to be left out, for whoever exports it.


def snapshot(run: Run) -> Run:
    """The branch in view as a run of its own, which stays as it is while the original plays on."""
    recording = run.recording
    still = Recording(recording.game, recording.level, recording.seed)
    still.branch = Branch(list(run.branch.moves), run.branch.controller)
    still.branches = [still.branch]
    still.bookmarks = [
        Bookmark(still.branch, mark["tick"], mark["note"])
        for mark in bookmarks_json(recording, run.branch)
        if mark["here"]
    ]
    document = RunDocument(still, run.document.game_id, run.document.level_number)
    return Run(document, RunView(run.view.cursor), RunRuntime(run.runtime.entry))


def record_tape(
    run: Run,
    roster: Roster,
    limits: InsideLimits | None = None,
    on_tick: Callable[[int], None] = lambda tick: None,
) -> Tape:
    """The current branch. It opens at the run's cursor, and its bookmarks can be stepped through."""
    worker = Worker()
    try:
        recorder = _Recorder(snapshot(run), Asker(roster, worker), limits or InsideLimits())
        ticks = []
        for tick in range(last_tick(run.recording) + 1):
            on_tick(tick)
            ticks.append(recorder.tick_text(tick))
    finally:
        worker.stop()
    head = encode(_head_json(run, roster))
    return Tape(f'{head[:-1]},"ticks":[{",".join(ticks)}]}}', list(recorder.remarks))


def last_tick(recording: Recording) -> int:
    """An unfinished run ends on its last decision."""
    return recording.ticks if recording.outcome else max(0, recording.ticks - 1)


def _head_json(run: Run, roster: Roster) -> Json:
    recording = run.recording
    playing = {move.controller.agent for move in run.branch.moves if move.controller}
    return {
        "run": {
            "type": "run",
            "id": "",
            "channel": "",
            "can_steer": False,
            "offline": True,
            "game": None,
            "level": run.document.level_number,
            "levels": [],
            "scene": scene_json(recording),
            "images": images_json(recording.game, run.runtime.entry.path)
            if run.runtime.entry
            else {},
        },
        "agents": [agent_json(info) for info in roster.agents.values() if info.id in playing],
        "timeline": Timeline().update_json(recording, run.branch)["entries"],
        "start": min(run.tick, last_tick(recording)),
    }


class _Recorder:
    """Takes a run's cursor from tick to tick, and writes down what the live page would be sent."""

    def __init__(self, run: Run, asker: Asker, limits: InsideLimits) -> None:
        self.remarks: dict[str, None] = {}  # An ordered set.
        self._run = run
        self._asker = asker
        self._limits = limits
        marked = sorted({mark.tick for mark in run.recording.bookmarks})
        self._inside = marked[: limits.decisions]
        if len(marked) > limits.decisions:
            self.remarks[f"Only the first {limits.decisions} bookmarks can be stepped through."] = (
                None
            )

    def tick_text(self, tick: int) -> str:
        """Text, since that takes far less memory than the objects of 2,000 ticks."""
        run = self._run
        preparation = None
        if has_preparation(run, tick):
            run.go_to(tick, preparing=True)
            preparation = self._frame()
        run.go_to(tick)
        frame = self._frame()
        paths: list[tuple[Action, ...]] = [(action,) for action in (Action.NIL, *run.state.actions)]
        moments: list[Json] = []
        if frame["is_whole"]:
            paths += paths_in(frame["evidence"])
            moments = self._moments(frame)
        return encode(
            {
                "frame": frame,
                "preparation": preparation,
                "previews": self._previews(dict.fromkeys(paths)),
                "moments": moments,
            }
        )

    def _frame(self) -> Json:
        run, decision = self._run, self._run.decision
        is_whole = bool(decision) and run.tick in self._inside and not run.view.cursor.preparing
        packed, remark = decision.evidence if decision else b"", ""
        if decision and (is_whole or not packed):
            try:
                packed = self._asker.evidence(run, FULL if is_whole else BRIEF)
            except NoEvidenceError as error:
                is_whole, remark = False, str(error)
                self.remarks[remark] = None
        evidence = json.loads(unpack(packed))
        if evidence:
            evidence.pop("error", None)  # A traceback, with the exporter's folders in it.
        if evidence and not is_whole:
            evidence.pop("development", None)
        extras = {"is_whole": is_whole, "detail_remark": remark, "evidence": evidence}
        return frame_json(run) | extras | _NOTHING_LIVE

    def _moments(self, frame: Json) -> list[Json]:
        steps = frame["decision"]["iterations"] or frame["evidence"]["simulations"]
        room = self._limits.compressed_bytes // len(self._inside)
        return moments_json(self._asker, self._run, steps, self._limits, room) if steps else []

    def _previews(self, paths: Iterable[tuple[Action, ...]]) -> list[Json]:
        state, game = self._run.state, self._run.recording.game
        return [] if state.outcome else [preview_json(state, game, path) for path in paths]


_NOTHING_LIVE = {
    "thinking": False,
    "rival_timeline": None,
    "adviser_evidence": None,
    "rival_evidence": None,
}
