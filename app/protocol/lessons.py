"""A lesson as the page gets it."""

from tickscope.app.protocol.commands import Compare, Force, Open
from tickscope.arena.evidence.models import Model
from tickscope.arena.evidence.watchers import Moment
from tickscope.engine import Action


class Piece(Model):
    """Of a paragraph. It has words, an action or a fact."""

    words: str = ""
    action: Action | None = None
    fact: str = ""
    strong: bool = False


Prose = list[list[Piece]]


class ShownCue(Model):
    """A place in a run."""

    run: str
    tick: int
    preparing: bool
    plays_out: bool
    moment: Moment | None


class ShownVariant(Model):
    cue: ShownCue
    before: ShownCue | None


class ShownControl(Model):
    label: str
    labels: list[str]
    is_slider: bool


class ShownPrediction(Model):
    question: Prose
    answers: list[list[Piece]]
    explanation: Prose
    hides: bool


class ScriptStep(Model):
    title: str
    text: Prose
    point: str
    tab: str
    wide: bool
    overlays: dict[str, bool]
    line: str
    remarks: list[Prose]
    controls: list[ShownControl]
    stops: list[list[int]]  # The choices that Next goes through. The step starts at the first.
    paced: list[int]  # The controls that Next moves.
    predict: ShownPrediction | None
    variants: list[ShownVariant]  # The last control's value changes fastest.


class Script(Model):
    id: str
    title: str
    pseudocode: list[tuple[str, str]]
    runs: dict[str, list[Open | Force | Compare]]  # The commands that set each one up.
    steps: list[ScriptStep]


class LessonListing(Model):
    id: str
    title: str
    is_own: bool
    summary: str = ""
    problem: str = ""
