"""A lesson as one page that works offline: its script, and a tape of each run that it shows."""

import json
from dataclasses import asdict, replace

from tickscope.app.export.page import page_html
from tickscope.app.lessons.cues import Cue
from tickscope.app.lessons.lesson import Lesson
from tickscope.app.lessons.rehearsal import Rehearsal
from tickscope.app.lessons.script import script_json
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import RunRuntime
from tickscope.app.screen.board import preview_json
from tickscope.app.screen.frames import encode, evidence_of, frame_json
from tickscope.app.screen.scene import scene_json
from tickscope.app.screen.timeline import Timeline
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import unpack


def handout_html(lesson: Lesson, rehearsal: Rehearsal) -> str:
    cues = {_tape_name(cue): cue for cue in lesson.cues}
    data = {
        "script": script_json(lesson),
        "readings": [[asdict(reading) for reading in step] for step in rehearsal.readings],
        "tapes": {name: _tape_json(cue, rehearsal) for name, cue in cues.items()},
    }
    return page_html(
        {name: json.dumps(part, separators=(",", ":")) for name, part in data.items()},
        title=lesson.file.title,
        entry="lessons/handout.js",
        styles="lessons/handout.css",
        template="lesson-handout.html",
    )


def _tape_name(cue: Cue) -> str:
    """A tape can go inside its ticks only. So a preparation has its own, where it stands in for one."""
    return f"{cue.run_key} preparing" if cue.seek.preparing else cue.run_key


def _tape_json(cue: Cue, rehearsal: Rehearsal) -> Json:
    """In the form that app/export/tape.py writes, and with the rival's part as well."""
    played = rehearsal.runs[cue.run_key]
    run = replace(played, view=replace(played.view), runtime=RunRuntime())
    recording = run.recording
    last = max(len(each.moves) - (not recording.has_ended(each)) for each in run.branches_in_view)
    ticks = []
    for tick in range(last + 1):
        run.go_to(tick, preparing=cue.seek.preparing and tick == cue.seek.tick)
        ticks.append(_tick_json(run, _moments_json(_tape_name(cue), tick, rehearsal)))
    timelines = [
        Timeline().update_json(recording, each)["entries"] for each in run.branches_in_view
    ]
    return {
        "run": {**_NO_SERVER, "scene": scene_json(recording)},
        "agents": [],
        "timeline": timelines[0],
        "rival_timeline": timelines[1] if run.view.rival else [],
        "start": 0,
        "ticks": ticks,
    }


def _tick_json(run: Run, moments: list[Json]) -> Json:
    frame = json.loads(encode(frame_json(run), **evidence_of(run)))
    state, game = run.state, run.recording.game
    actions = () if state.outcome else state.actions
    return {
        "frame": frame | {"thinking": False, "rival_timeline": None},
        "preparation": None,
        "previews": [preview_json(state, game, (action,)) for action in actions],
        "moments": moments,
    }


def _moments_json(tape_name: str, tick: int, rehearsal: Rehearsal) -> list[Json]:
    """In order of time, where a step as a whole comes after its phases."""
    kept = {
        (cue.inside.step, cue.inside.phase): evidence
        for cue, evidence in rehearsal.moments
        if cue.inside and _tape_name(cue) == tape_name and cue.seek.tick == tick
    }
    moments = [
        {"step": step, "phase": phase, "evidence": json.loads(unpack(evidence))}
        for (step, phase), evidence in kept.items()
    ]
    return sorted(moments, key=lambda each: (each["step"], each["phase"] is None, each["phase"]))


_NO_SERVER: Json = {
    "type": "run",
    "id": "",
    "can_steer": False,
    "offline": True,
    "game": None,
    "level": None,
    "levels": [],
    "images": {},
}
