"""A decision's evidence as the page gets it: the agent's views, cut to a bounded size."""

import zlib
from collections.abc import Callable
from typing import Literal

import msgspec

from tickscope.engine import Action, Outcome

Figure = float | Literal["NaN", "Infinity", "-Infinity"] | None
"""JSON lacks those three, so they travel as text that JavaScript's `Number` reads."""

Cell = tuple[float, float]

TRIED_ID = "tried"


class Model(msgspec.Struct, omit_defaults=True):
    """Data for the page. A field that is at its default is left out of the JSON."""


class ShownValue(Model):
    action: Action
    value: Figure
    visits: int | None
    marked: bool
    note: str


class ShownChoice(Model):
    values: list[ShownValue]
    value_name: str
    visits_name: str
    plan: list[Action]
    route: list[Cell]


class ViewBase(Model, tag_field="kind"):
    id: str  # The same from tick to tick, so that its tab stays open.
    title: str
    note: str


class ShownReply(Model):
    action: Action
    visits: int
    value: Figure  # For the opponent.


class Expectation(Model):
    """What an agent expected the opponent to play in this tick."""

    replies: list[ShownReply]  # The most visited first.
    is_prediction: bool  # Otherwise it favoured none, and their order means nothing.
    is_own: bool  # From the agent's own tree. Otherwise counted in its simulations, with no values.


class ShownNode(Model):
    parent: int  # An index in the tree's nodes, or -1 for the root.
    action: Action
    visits: int
    value: Figure
    cell: Cell | None
    quality: Figure = None
    terms: dict[str, Figure] = {}
    wins: int = 0
    deaths: int = 0
    marked: bool = False
    folded: bool = False  # It has children that were not sent.
    replies: list[ShownReply] = []  # In the tick of its children. The most visited first.


class ShownTree(ViewBase, tag="tree"):
    nodes: list[ShownNode]
    path: list[Action]
    heeds_marks: bool | None  # None if that is not known.
    predicts_replies: bool = True


class ShownOpenEntry(Model):
    path: list[Action] | None
    f: Figure
    g: Figure
    h: Figure
    cell: Cell | None
    status: str
    fresh: bool


class ShownOpenList(ViewBase, tag="open_list"):
    entries: list[ShownOpenEntry]
    totals: dict[str, int]  # By status, counting the entries that were not sent too.
    closed: list[Cell]
    target: Cell | None
    best: list[Action]
    route: list[Cell]
    taken: int | None = None
    order: Literal["taken", "stored", "calls"] = "taken"
    is_simulated: bool = True


class ShownIndividual(Model):
    genes: list[Action]
    fitness: Figure
    origin: str
    parents: list[list[Action]]
    changed: list[int]
    elite: bool
    refused: bool
    chosen: bool
    route: list[Cell] | None = None
    id: int | None = None
    parent_ids: list[int] = []
    birth: str = ""


class ShownPopulation(ViewBase, tag="population"):
    individuals: list[ShownIndividual]
    size: int
    history: list[tuple[int, Figure, Figure]]  # A generation, its best and its mean.


class ActionCell(Model):
    action: Action


TableCell = str | float | bool | ActionCell | None


class ShownTable(ViewBase, tag="table"):
    columns: list[str]
    rows: list[list[TableCell]]
    cut: bool


ShownView = ShownTree | ShownOpenList | ShownPopulation | ShownTable


class ShownMarks(Model):
    title: str
    tone: str
    dots: bool
    cells: list[tuple[float, float, float]]  # A column, a row and a strength.
    lines: list[list[Cell]]
    labels: list[tuple[float, float, str]]
    scale: tuple[Figure, Figure] | None = None


class ShownPicture(Model):
    title: str
    png: bytes  # In JSON, as Base64.


class ProgressSample(Model):
    step: int
    values: list[ShownValue]
    leaders: list[Action]
    is_tried: bool = False  # The figures are those of Tried, and not the agent's own.


class ShownIteration(Model):
    share: str
    phases: list[str]


class ShownSimulation(Model):
    actions: list[Action]
    route: list[Cell]
    outcome: Outcome | None


Luck = list[tuple[int, int, int, int]]
"""Each time that a simulation got fresh luck: after how many actions, and the game's two generators."""


class PathFutures(Model, array_like=True):
    """The simulations of one path."""

    lucks: list[Luck]  # Of some of them. The lost ones come last.
    count: int  # 0 if none got to its end. A luck is then that of the one that got furthest.
    lost: int


class ShownRole(Model):
    key: str
    name: str
    chosen: str
    choices: list[str]
    is_sure: bool
    is_corrected: bool  # By the user.


class FoundView(Model):
    """How a view, or some marks, was found in the agent's own variables."""

    id: str  # That of the view, or the title of the marks.
    roles: list[ShownRole]


class Advice(Model):
    """How the agent's author could have it show something."""

    text: str
    code: str


class OwnSteps(Model):
    """The steps of a search that was found. The decision is stepped through by those."""

    count: int
    name: str


class ShownSource(Model):
    """Where in its own source the agent stands."""

    file: str  # Its name alone.
    function: str
    line: int
    first_line: int
    lines: list[str]  # Empty if there is no source, as for a jar.
    has_returned: bool = False  # The last step may end only with the decision.


class Evidence(Model):
    views: list[ShownView]
    marks: list[ShownMarks]
    heat: list[tuple[int, int, int, int]]  # A column, a row, and the steps and the deaths there.
    pictures: list[ShownPicture] = []
    choice: ShownChoice | None = None
    expected: Expectation | None = None  # Only in a game for two.
    error: str = ""  # From explain().
    iteration_name: str = ""  # If it has a better one, such as "expansion".
    simulations: int = 0  # Of an agent with no budget loop, which is stepped through by those.
    progress: list[ProgressSample] | None = None  # Only once a decision has been made again.
    iteration: ShownIteration | None = None  # Only inside a decision, as are the next two.
    source: ShownSource | None = None
    simulation: ShownSimulation | None = None
    omissions: list[str] = []
    found: list[FoundView] = []
    found_leaders: list[Action] | None = None  # Only if `choice` has a found search's figures.
    advice: Advice | None = None  # If a user's agent shows nothing, and nothing was found.
    own_steps: OwnSteps | None = None  # Only once a decision has been made again.
    signature: str = ""  # Of all that must be the same when it is.
    futures: dict[str, PathFutures] = {}  # By `key_of` a path. See `without_futures`.

    def step_count(self, iterations: int) -> int:
        """Of a whole decision that had so many iterations of its budget."""
        return self.own_steps.count if self.own_steps else iterations or self.simulations

    def was_found(self, view_id: str) -> bool:
        """Whether a view was found in the agent's variables, rather than given by the agent."""
        return any(each.id == view_id for each in self.found)

    def roles_in(self, view_id: str) -> list[ShownRole]:
        """An agent's own view has none."""
        return [role for each in self.found if each.id == view_id for role in each.roles]

    def __reduce__(self) -> tuple[Callable[[bytes], "Evidence"], tuple[bytes]]:
        """It leaves the worker as JSON, which is several times quicker than a pickle of its parts."""
        return _from_json, (msgspec.json.encode(self),)


def without_futures(evidence: Evidence) -> Evidence:
    """For the page, which has no engine to play them with."""
    return msgspec.structs.replace(evidence, futures={})


def compress(evidence: Evidence) -> bytes:
    """Every tick of a run keeps its evidence, in a twentieth of the memory this way."""
    return zlib.compress(msgspec.json.encode(evidence), 1)


def decompress(compressed: bytes) -> Evidence | None:
    return _from_json(zlib.decompress(compressed)) if compressed else None


def _from_json(text: bytes) -> Evidence:
    return msgspec.json.decode(text, type=Evidence)
