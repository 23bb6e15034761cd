"""A lesson as the page gets it. static/lessons/types.js is the other side."""

from tickscope.app.lessons.cues import LAST_TICK, Cue
from tickscope.app.lessons.format import Control, Prediction, Step, Value
from tickscope.app.lessons.language import paragraphs, pieces
from tickscope.app.lessons.lesson import Lesson, Variant
from tickscope.arena.evidence.plain import Json

_MOST_BUTTONS = 5  # More values than this make a slider.


def script_json(lesson: Lesson) -> Json:
    file = lesson.file
    steps = zip(file.steps, lesson.variants, strict=True)
    return {
        "id": lesson.id,
        "title": file.title,
        "pseudocode": list(file.pseudocode.items()),
        "runs": {cue.run_key: _commands_json(cue) for cue in lesson.cues},
        "steps": [_step_json(step, variants) for step, variants in steps],
    }


def _step_json(step: Step, variants: list[Variant]) -> Json:
    return {
        **step.model_dump(include={"title", "point", "tab", "wide", "overlays", "line"}),
        "text": paragraphs(step.text),
        "remarks": [paragraphs(remark.text) for remark in step.remarks],
        "controls": [_control_json(control) for control in step.controls],
        "predict": _prediction_json(step.predict) if step.predict else None,
        "variants": [
            {"cue": _cue_json(each.cue), "before": each.cue_before and _cue_json(each.cue_before)}
            for each in variants
        ],
    }


def _control_json(control: Control) -> Json:
    return {
        "label": control.label,
        "labels": control.labels or [_label(value) for value in control.values],
        "start": 0 if control.start is None else control.values.index(control.start),
        "is_slider": len(control.values) > _MOST_BUTTONS,
        "paced": control.paced,
    }


def _label(value: Value) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else str(value)


def _prediction_json(prediction: Prediction) -> Json:
    return {
        "question": paragraphs(prediction.question),
        "answers": [pieces(answer.label) for answer in prediction.answers],
        "explanation": paragraphs(prediction.explanation),
        "hides": prediction.before is None,
    }


def _commands_json(cue: Cue) -> list[Json]:
    return [command.model_dump(mode="json") for command in (cue.opening, *cue.setup)]


def _cue_json(cue: Cue) -> Json:
    return {
        "run": cue.run_key,
        "tick": cue.seek.tick,
        "preparing": cue.seek.preparing,
        "plays_out": cue.seek.tick == LAST_TICK,
        "moment": cue.inside.model_dump(exclude={"type"}) if cue.inside else None,
    }
