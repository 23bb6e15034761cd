"""The evidence that `explain()` can return. Panels draw these, whichever agent they come from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from tickscope.engine import Action

Cell = tuple[float, float]
"""A column and a row. Fractions lie between cells."""

Tone = Literal["accent", "good", "bad", "neutral"]
Lead = Literal["most visits", "highest value", "lowest value", "first of the plan"]


@dataclass(slots=True)
class ActionValue:
    """An action's figures. `marked` says that it is known to risk an immediate loss."""

    action: Action
    value: float | None = None
    visits: int | None = None
    marked: bool = False
    note: str = ""


@dataclass(slots=True)
class ActionValues:
    """The decision: each action's figures, and one line on why the chosen one won.

    `overruled` says that a mark changed the choice. `lead` says which action is ahead at any moment: by
    default the most visited, or with no visits the highest value. `plan` is drawn on the board as it
    was simulated in this decision, or else in a sample. `route` replaces that drawing: a cell an action.
    """

    values: Sequence[ActionValue] | Mapping[Action, float]
    reason: str = ""
    plan: Sequence[Action] = ()
    overruled: bool = False
    value_name: str = "value"
    visits_name: str = "visits"
    lead: Lead | None = None
    route: Sequence[Cell] | None = None


@dataclass(slots=True)
class Reply:
    """A move of the opponent's at a node of a tree. `value` is its mean for the opponent."""

    action: Action
    visits: int
    value: float | None = None


@dataclass(slots=True)
class TreeNode:
    """A node of a search tree.

    `value` is its mean, if it has one. `quality`, from 0 to 1, sets its fill; by default values are
    scaled among siblings. `terms` are the parts of its selection score, which the panel adds up.
    `replies` are what the opponent played from here, in the same tick as the children's actions.
    """

    action: Action | None
    visits: int
    value: float | None
    children: Iterable[Any] = ()
    quality: float | None = None
    terms: Mapping[str, float] | None = None
    wins: int = 0
    deaths: int = 0
    marked: bool = False
    replies: Iterable[Reply] = ()


@dataclass(slots=True)
class Tree:
    """A search tree. `describe` turns one of the agent's own nodes into a `TreeNode`, as needed.

    `path` is the branch of the current iteration. `heeds_marks` says whether marks affect the choice.
    `predicts_replies` is False if the nodes' replies were only drawn at random.
    """

    root: Any
    describe: Callable[[Any], TreeNode] = lambda node: node
    path: Sequence[Action] = ()
    heeds_marks: bool | None = None
    note: str = ""
    title: str = "Tree"
    predicts_replies: bool = True


@dataclass(slots=True)
class OpenEntry:
    """A node of a search. Only "open" ones are still waiting. What it does not have is None."""

    path: Sequence[Action] | None
    g: float | None = None
    h: float | None = None
    cell: Cell | None = None
    status: Literal["open", "expanded", "goal", "halved", "unsafe", "lost"] = "open"
    f: float | None = None  # What it is ordered by, if not g + h.
    fresh: bool = False  # Made or dropped by the latest expansion.


@dataclass(slots=True)
class OpenList:
    """A best-first search. List the open entries in the order in which they will be taken."""

    entries: Sequence[OpenEntry]
    closed: Iterable[Cell] = ()
    target: Cell | None = None
    best: Sequence[Action] = ()
    note: str = ""
    title: str = "Open list"
    iteration_name: str = "expansion"  # What the page calls one turn of the budget's loop.
    taken: int | None = None  # How many entries it has taken.
    waiting: int | None = None  # How many are open, if only the first are listed.
    # How the open ones are listed: as they will be taken, as they are stored, or as a recursion's calls.
    order: Literal["taken", "stored", "calls"] = "taken"
    is_simulated: bool = True  # Otherwise its paths are steps on a grid of the agent's own.
    is_f_the_sum: bool = True  # Whether an entry that gives no f is ordered by g + h.


@dataclass(slots=True)
class Individual:
    """A plan. `changed` lists the genes that are not its first parent's; `refused`, an unsafe opening."""

    genes: Sequence[Action]
    fitness: float | None
    origin: str = ""
    parents: Sequence[Sequence[Action]] = ()
    changed: Sequence[int] = ()
    elite: bool = False
    refused: bool = False
    chosen: bool = False
    id: int | None = None  # Tells it from others with the same genes, in every generation.
    parent_ids: Sequence[int] = ()
    birth: str = ""  # How and when it came from its parents: "crossed in generation 3".


@dataclass(slots=True)
class Population:
    """A generation, best first. `history` has the best and the mean fitness of each one so far."""

    individuals: Sequence[Individual]
    history: Sequence[tuple[float, float]] = ()
    note: str = ""
    title: str = "Population"
    iteration_name: str = "generation"


@dataclass(slots=True)
class Marks:
    """Drawings on the board: cells shaded by a strength from 0 to 1, lines through cells, and labels.

    With `dots` a cell's strength is the size of a dot, which leaves the heat map under it legible.
    With a `scale` the labels are figures, and the strengths 0 and 1 stand for those two numbers.
    """

    title: str
    cells: Mapping[Cell, float] | Iterable[Cell] = ()
    lines: Iterable[Iterable[Cell]] = ()
    labels: Mapping[Cell, object] = field(default_factory=dict)
    tone: Tone = "accent"
    dots: bool = False
    scale: tuple[float, float] | None = None


@dataclass(slots=True)
class Picture:
    """A PNG that is stretched over the whole board. The game shows through where it is clear.

    `png` may be a function, which is called only if the picture is to be shown. None shows nothing.
    """

    title: str
    png: bytes | Callable[[], bytes | None] | None


@dataclass(slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Iterable[Iterable[object]]
    note: str = ""


@dataclass(slots=True)
class Numbers:
    """The agent's own figures, each charted over the ticks."""

    values: Mapping[str, float]


View = ActionValues | Tree | OpenList | Population | Marks | Picture | Table | Numbers
