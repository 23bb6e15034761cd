"""The way that Next, or a clicker's Page Down, takes through the values of a step's controls."""

from tickscope.app.lessons.format import Control, LessonStep

Stop = tuple[int, ...]  # For each control, the index of its value.


def stops_of(step: LessonStep) -> list[Stop]:
    """Each paced control goes through its values in turn, and then stays at its last."""
    current = [_start(control) for control in step.controls]
    stops = [tuple(current)]
    for index in paced_controls(step):
        for choice in _onward(step.controls[index]):
            current[index] = choice
            stops.append(tuple(current))
    return stops


def paced_controls(step: LessonStep) -> list[int]:
    """Those that ask for it, or else the first that does not decline."""
    asking = [index for index, control in enumerate(step.controls) if control.paced]
    silent = [index for index, control in enumerate(step.controls) if control.paced is None]
    return asking or silent[:1]


def _start(control: Control) -> int:
    if control.start is not None:
        return control.values.index(control.start)
    return control.values.index(control.paced[0]) if isinstance(control.paced, list) else 0


def _onward(control: Control) -> list[int]:
    start = _start(control)
    if not isinstance(control.paced, list):
        return list(range(start + 1, len(control.values)))
    listed = dict.fromkeys(map(control.values.index, control.paced))
    return [choice for choice in listed if choice != start]
