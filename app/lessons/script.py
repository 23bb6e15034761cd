"""From a lesson to the script that the page plays."""

from tickscope.app.lessons.cues import Cue
from tickscope.app.lessons.format import Control, LessonStep, Prediction, Value
from tickscope.app.lessons.language import paragraphs, pieces
from tickscope.app.lessons.lesson import Lesson, Variant
from tickscope.app.lessons.pacing import paced_controls, stops_of
from tickscope.app.protocol import lessons as shown
from tickscope.engine.limits import MAX_ACTIONS

_MOST_BUTTONS = 5  # More values than this make a slider.


def show_script(lesson: Lesson) -> shown.Script:
    file = lesson.file
    return shown.Script(
        id=lesson.id,
        title=file.title,
        pseudocode=list(file.pseudocode.items()),
        runs={cue.run_key: [cue.opening, *cue.setup] for cue in lesson.cues},
        steps=list(map(_show_step, file.steps, lesson.variants)),
    )


def _show_step(step: LessonStep, variants: list[Variant]) -> shown.ScriptStep:
    return shown.ScriptStep(
        **step.model_dump(include={"title", "point", "tab", "wide", "overlays", "line"}),
        text=paragraphs(step.text),
        remarks=[paragraphs(remark.text) for remark in step.remarks],
        controls=[_show_control(control) for control in step.controls],
        stops=[list(stop) for stop in stops_of(step)],
        paced=paced_controls(step),
        predict=_show_prediction(step.predict) if step.predict else None,
        variants=[_show_variant(variant) for variant in variants],
    )


def _show_control(control: Control) -> shown.ShownControl:
    return shown.ShownControl(
        label=control.label,
        labels=control.labels or [_label(value) for value in control.values],
        is_slider=len(control.values) > _MOST_BUTTONS,
    )


def _label(value: Value) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else str(value)


def _show_prediction(prediction: Prediction) -> shown.ShownPrediction:
    return shown.ShownPrediction(
        question=paragraphs(prediction.question),
        answers=[pieces(answer.label) for answer in prediction.answers],
        explanation=paragraphs(prediction.explanation),
        hides=prediction.before is None,
    )


def _show_variant(variant: Variant) -> shown.ShownVariant:
    before = variant.cue_before
    return shown.ShownVariant(_show_cue(variant.cue), _show_cue(before) if before else None)


def _show_cue(cue: Cue) -> shown.ShownCue:
    return shown.ShownCue(cue.run_key, cue.tick, cue.preparing, cue.tick == MAX_ACTIONS, cue.moment)
