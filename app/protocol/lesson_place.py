"""Where a page is in a lesson. The page says so, and the server passes it on to its watchers."""

from typing import Annotated

from msgspec import Meta

from tickscope.arena.evidence.models import Model

Text = Annotated[str, Meta(max_length=2000)]
Indices = Annotated[list[int], Meta(max_length=200)]
Fact = bool | int | float | Text | None
Facts = dict[Text, Fact]


class Reading(Model):
    """What a run makes of a step's words."""

    facts: Annotated[Facts, Meta(max_length=400)]
    remarks: Indices
    right_answers: Indices
    faults: Annotated[list[Text], Meta(max_length=200)]  # Whatever the step says that is not so.


class LessonPlace(Model):
    lesson: Text
    step: int
    choices: Indices
    is_asking: bool
    answer: int | None
    reading: Reading | None
