"""What a lesson's file may hold. docs/lessons.md describes the same for teachers."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, NonNegativeInt

from tickscope.app.protocol.commands import AgentChoice
from tickscope.arena.seeds import MAX_SEED
from tickscope.engine.limits import MAX_ACTIONS, MAX_PLAYERS

Name = Annotated[str, Field(max_length=500)]
Value = bool | int | FiniteFloat | Name
Line = Annotated[str, Field(min_length=1, max_length=200)]
Prose = Annotated[str, Field(max_length=2000)]
Place = Literal[
    "board",
    "decision",
    "expectation",
    "panel",
    "timeline",
    "pseudocode",
    "UP",
    "LEFT",
    "DOWN",
    "RIGHT",
    "USE",
]
Overlay = Literal["heat", "plan", "search", "route", "grid"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TinyGame(Part):
    level: str
    rules: str = ""
    like: Name = ""  # Another of the lesson's games, whose rules this one shares.


class LessonAgent(Part):
    agent: Name
    parameters: dict[Name, Value] = {}
    budget: Name | None = None

    @property
    def choice(self) -> AgentChoice:
        return AgentChoice(self.agent, self.parameters, self.budget)


class LessonScene(LessonAgent):
    """A run, and one place in it."""

    game: Name
    seed: Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED)] = 1
    agent: Name = "mcts"
    moves: Annotated[str, Field(pattern=r"^[ULDR*.]*$", max_length=500)] = ""
    rival: LessonAgent | None = None
    seat: Annotated[int, Field(ge=0, lt=MAX_PLAYERS)] = 0
    opponent: LessonAgent | None = None
    tick: Annotated[int, Field(ge=0, le=MAX_ACTIONS)] | Literal["end"] | None = (
        None  # None for the tick after the moves.
    )
    preparing: bool = False
    iteration: NonNegativeInt | None = None
    phase: Name | None = None


class Control(Part):
    """Something that the reader can change. The choices are few, so a handout can hold them all."""

    label: Line
    sets: Name  # A key of the scene, with dots to go deeper: "parameters.depth".
    values: Annotated[list[Value], Field(min_length=2, max_length=40)]
    labels: list[Line] = []
    start: Value | None = None  # None for the first.
    # Whether Next goes through the values before it leaves the step, or through which of them.
    paced: bool | Annotated[list[Value], Field(min_length=1)] | None = None


class Remark(Part):
    """Shown only while its condition holds, so it cannot be wrong about the run."""

    when: Line
    text: Prose


class Answer(Part):
    label: Line
    when: Annotated[str, Field(max_length=200)] = ""  # What makes it the right one.
    right: bool = False  # For a question about several runs, which only claims can settle.


class Prediction(Part):
    question: Prose
    answers: Annotated[list[Answer], Field(min_length=2, max_length=6)]
    explanation: Prose
    before: dict[str, Any] | None = None  # What to show meanwhile. None hides the search.


class LessonStep(Part):
    title: Line
    text: Prose
    point: Place = "board"
    tab: Name = ""
    wide: bool = False  # Give the board the room of the panels too.
    overlays: dict[Overlay, bool] = {}
    line: Name = ""  # Of the pseudocode, lit unless the view is inside a decision.
    scene: dict[str, Any] = {}  # What differs from the lesson's.
    controls: Annotated[list[Control], Field(max_length=2)] = []
    predict: Prediction | None = None
    remarks: list[Remark] = []
    claims: list[Line] = []


class LessonFile(Part):
    title: Line
    summary: Line
    pseudocode: dict[Name, Line] = {}
    scene: dict[str, Any] = {}
    games: Annotated[dict[Line, TinyGame], Field(min_length=1, max_length=20)]
    steps: Annotated[list[LessonStep], Field(min_length=1, max_length=40)]
